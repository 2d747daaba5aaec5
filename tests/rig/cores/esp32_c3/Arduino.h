// The ESP32-C3, after arduino-esp32 and ESP-IDF's table of pins, with USB CDC On Boot.
#define ARDUINO_ARCH_ESP32
#define ARDUINO_ESP32C3_DEV
#define CONFIG_IDF_TARGET_ESP32C3 1
const unsigned char A0 = 0, A1 = 1;

namespace core {
const int BITS = 12, CONVERSION_US = 100, STARTS_AT_US = 300000;
const bool KEEPS_PULL_UP = false;  // as on the original ESP32
const bool NATIVE_USB = true;
const int SEND_BUFFER = 64;  // at least one USB packet
const bool TONES_QUEUE = true, TONE_LEAKS = false;
const char BOOT_TEXT[] = "ESP-ROM:esp32c3-api1-20210207\r\n";

// 2, 8 and 9 decide how it boots; 11 to 17 are the flash, 18 and 19 the USB, 20 and 21 the
// serial port.
bool is_free(int pin) { return (pin <= 7 && pin != 2) || pin == 10; }
bool is_analog(int pin) { return pin <= 4; }  // the radio shares the others
bool has_pull_up(int) { return true; }
}  // namespace core

#include "../board.h"
