// What the stand-in cores share: pins with knobs on them, a clock, a serial line, and a main()
// that takes the commands of ../uno.c. Each Arduino.h beside it first states its core's quirks.
// The compiler is told where the parts are wired: KNOBS and BUTTONS.
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LOW, HIGH };
enum PinMode { INPUT, OUTPUT, INPUT_PULLUP };
#define bitRead(value, bit) (((value) >> (bit)) & 1)

namespace rig {
const int knob_pins[] = {KNOBS}, button_pins[] = {BUTTONS};
const int BYTE_US = 87;
struct { PinMode mode; bool analog, grounded, level; } pins[64];
double knobs[2] = {-1, -1}, noise, last_turn;  // a turn is from 0 to 1; -1 is not wired
unsigned long now = core::STARTS_AT_US, line_free_at;
int port;
int tone_pin, lost_objects;
unsigned long tone_ends_at;  // 0: it has been given no end
void (*interrupt)();         // called between two passes of loop()

void require(bool right, const char *fault, int pin) {
  if (!right) fprintf(stderr, "pin %d %s\n", pin, fault), exit(3);
}

// As a share of the supply: a 10k pot, a 35k pull-up, and an open pin that copies the last one.
double voltage(int pin) {
  bool pulled_up = pins[pin].mode == INPUT_PULLUP && core::has_pull_up(pin);
  double turn = pin == knob_pins[0] ? knobs[0] : pin == knob_pins[1] ? knobs[1] : -1;
  if (pins[pin].grounded) return 0;
  if (turn < 0) return pulled_up ? 1 : last_turn;
  double ohms = 10e3 * turn * (1 - turn);
  return turn + pulled_up * (1 - turn) * ohms / (ohms + 35e3);
}
}  // namespace rig

unsigned long micros() { return rig::now; }
unsigned long millis() { return rig::now / 1000; }
void delay(unsigned long milliseconds) { rig::now += 1000 * milliseconds; }

void pinMode(uint8_t pin, PinMode mode) {
  rig::require(core::is_free(pin), "is missing, or the board needs it", pin);
  rig::pins[pin].mode = mode;
  rig::pins[pin].analog = false;
}

int analogRead(uint8_t pin) {
  rig::require(core::is_analog(pin), "is not analog", pin);
  if (!core::KEEPS_PULL_UP) rig::pins[pin].mode = INPUT, rig::pins[pin].analog = true;
  rig::now += core::CONVERSION_US;
  rig::last_turn = rig::voltage(pin);
  int top = (1 << core::BITS) - 1;
  int counts = (rig::last_turn + rig::noise * (2 * drand48() - 1)) * top + 0.5;
  return counts < 0 ? 0 : counts > top ? top : counts;
}

// A pin is sure to read low only well below half of the supply, and never once it is analog.
int digitalRead(uint8_t pin) {
  rig::require(!rig::pins[pin].analog, "is no longer digital", pin);
  return rig::voltage(pin) > 0.2;
}

void digitalWrite(uint8_t pin, int level) {
  rig::require(rig::pins[pin].mode == OUTPUT, "is no output", pin);
  if (rig::pins[pin].level != level) printf("pin %lu %d %d\n", rig::now, pin, level);
  rig::pins[pin].level = level;
}

// Reported as one long pulse. In a queue, a tone that was given a length holds up every later call.
void tone(uint8_t pin, unsigned int, unsigned long milliseconds = 0) {
  using namespace rig;
  lost_objects += core::TONE_LEAKS;
  require(lost_objects < 100, "has used up the memory with its tones", pin);  // a small heap
  pinMode(tone_pin = pin, OUTPUT);
  digitalWrite(pin, HIGH);
  if (core::TONES_QUEUE && tone_ends_at) tone_ends_at += 1000 * milliseconds;
  else tone_ends_at = milliseconds ? now + 1000 * milliseconds : 0;
}

void noTone(uint8_t pin) {
  if (!(core::TONES_QUEUE && rig::tone_ends_at)) digitalWrite(pin, LOW), rig::tone_ends_at = 0;
}

struct {
  void begin(unsigned long) {}

  int read() {
    unsigned char byte;
    return ::read(rig::port, &byte, 1) == 1 ? byte : -1;
  }

  int availableForWrite() {
    long queued = rig::line_free_at > rig::now ? (rig::line_free_at - rig::now) / rig::BYTE_US : 0;
    return queued < core::SEND_BUFFER ? core::SEND_BUFFER - queued : 0;
  }

  // It returns once the rest fits into the buffer.
  size_t write(const char *text, size_t length) {
    if (rig::line_free_at < rig::now) rig::line_free_at = rig::now;
    rig::line_free_at += core::NATIVE_USB ? 0 : length * rig::BYTE_US;
    unsigned long buffered = core::SEND_BUFFER * rig::BYTE_US;
    if (rig::line_free_at > rig::now + buffered) rig::now = rig::line_free_at - buffered;
    return ::write(rig::port, text, length);
  }

  void println(int number) {
    char text[16];
    write(text, sprintf(text, "%d\r\n", number));
  }
} Serial;

void setup();
void loop();

int main(int, char **argv) {
  using namespace rig;
  port = atoi(argv[1]);
  fcntl(port, F_SETFL, O_NONBLOCK);
  if (write(port, core::BOOT_TEXT, strlen(core::BOOT_TEXT)) < 0) return 2;
  setup();
  unsigned long end = now;
  for (char line[80]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    int n;
    double value;
    if (sscanf(line, "knob %d %lf", &n, &value) == 2) knobs[n] = value / 1023;
    if (sscanf(line, "noise %lf", &value) == 1) noise = value / 1023;
    if (sscanf(line, "button %d %lf", &n, &value) == 2) pins[button_pins[n]].grounded = value;
    if (sscanf(line, "run %d", &n) == 1) {
      for (end += n; now < end; now += 20) {
        loop();
        if (interrupt) interrupt();
        if (tone_ends_at && now >= tone_ends_at) tone_ends_at = 0, noTone(tone_pin);
      }
      printf("done %lu\n", now);
    }
  }
}
