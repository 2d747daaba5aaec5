// The Raspberry Pi Pico, after arduino-pico.
#define ARDUINO_ARCH_RP2040
#define ARDUINO_RASPBERRY_PI_PICO
const unsigned char A0 = 26, A1 = 27;

namespace core {
const int BITS = 10, CONVERSION_US = 5, STARTS_AT_US = 100000;
const bool KEEPS_PULL_UP = false;  // wiring_analog.cpp calls adc_gpio_init, which ends both pulls
const bool NATIVE_USB = true;
const int SEND_BUFFER = 64;  // SerialUSB.cpp tells the room; at least one USB packet
const bool TONES_QUEUE = false, TONE_LEAKS = false;
const char BOOT_TEXT[] = "";
bool is_free(int pin) { return pin < 23 || (pin >= 26 && pin <= 28); }
bool is_analog(int pin) { return pin >= 26 && pin <= 28; }
bool has_pull_up(int) { return true; }
}  // namespace core

#include "../board.h"
