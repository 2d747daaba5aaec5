// The ESP32-S3, after arduino-esp32 and ESP-IDF's table of pins, with USB CDC On Boot.
#define ARDUINO_ARCH_ESP32
#define ARDUINO_ESP32S3_DEV
#define CONFIG_IDF_TARGET_ESP32S3 1
const unsigned char A0 = 1, A1 = 2;

namespace core {
const int BITS = 12, CONVERSION_US = 100, STARTS_AT_US = 300000;
const bool KEEPS_PULL_UP = false;  // as on the original ESP32
const bool NATIVE_USB = true;
const int SEND_BUFFER = 64;  // at least one USB packet
const bool TONES_QUEUE = true, TONE_LEAKS = false;
const char BOOT_TEXT[] = "ESP-ROM:esp32s3-20210327\r\n";

// 0, 3, 45 and 46 decide how it boots; 19 and 20 are the USB, 26 to 37 flash and extra memory,
// 43 and 44 the serial port.
bool is_free(int pin) { return (pin >= 1 && pin <= 18 && pin != 3) || pin == 21; }
bool is_analog(int pin) { return pin >= 1 && pin <= 10; }  // the radio shares the others
bool has_pull_up(int) { return true; }
}  // namespace core

#include "../board.h"
