// Mbed's Ticker, which calls a function again and again. There can be only one.
#include <chrono>

namespace mbed {
struct Ticker {
  void attach(void (*function)(), std::chrono::microseconds period) {
    static void (*call)();
    static unsigned long every, due_at;
    call = function, every = period.count(), due_at = rig::now + every;
    rig::interrupt = [] {
      if (rig::now >= due_at) due_at += every, call();
    };
  }

  void detach() { rig::interrupt = nullptr; }
};
}  // namespace mbed
