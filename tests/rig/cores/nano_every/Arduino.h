// The Nano Every, after ArduinoCore-megaavr: an AVR, but without ARDUINO_ARCH_AVR.
#define ARDUINO_ARCH_MEGAAVR
#define ARDUINO_AVR_NANO_EVERY
const unsigned char A0 = 14, A1 = 15;

namespace core {
const int BITS = 10, CONVERSION_US = 112, STARTS_AT_US = 0;
const bool KEEPS_PULL_UP = true;  // wiring_analog.c only points the converter at the pin
const bool NATIVE_USB = false;
const int SEND_BUFFER = 63;  // UART.cpp
const bool TONES_QUEUE = false, TONE_LEAKS = false;
const char BOOT_TEXT[] = "";
bool is_free(int pin) { return pin < 22; }
bool is_analog(int pin) { return pin >= A0 && pin < 22; }
bool has_pull_up(int) { return true; }
}  // namespace core

#include "../board.h"
