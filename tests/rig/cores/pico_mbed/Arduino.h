// The Raspberry Pi Pico, after ArduinoCore-mbed.
#define ARDUINO_ARCH_MBED
#define ARDUINO_ARCH_RP2040
#define ARDUINO_RASPBERRY_PI_PICO
const unsigned char A0 = 26, A1 = 27;

namespace core {
const int BITS = 10, CONVERSION_US = 5, STARTS_AT_US = 100000;
const bool KEEPS_PULL_UP = false;
const bool NATIVE_USB = true;
const int SEND_BUFFER = 0;
// In Tone.cpp, stop() zeroes the pointer to the pin's object, which is then never deleted.
const bool TONES_QUEUE = false, TONE_LEAKS = true;
const char BOOT_TEXT[] = "";
bool is_free(int pin) { return pin < 23 || (pin >= 26 && pin <= 28); }
bool is_analog(int pin) { return pin >= 26 && pin <= 28; }
bool has_pull_up(int) { return true; }
}  // namespace core

#include "../board.h"
