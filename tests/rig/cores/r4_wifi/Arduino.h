// The Uno R4 WiFi, after ArduinoCore-renesas.
#define ARDUINO_ARCH_RENESAS
#define ARDUINO_UNOR4_WIFI
const unsigned char A0 = 14, A1 = 15;

namespace core {
const int BITS = 10, CONVERSION_US = 25, STARTS_AT_US = 100000;
const bool KEEPS_PULL_UP = false;  // analog.cpp sets the pin up anew for every reading
const bool NATIVE_USB = false;     // a second chip does the USB
const int SEND_BUFFER = 0;  // Serial.cpp waits for each byte, and availableForWrite() is always 0
const bool TONES_QUEUE = false, TONE_LEAKS = false;
const char BOOT_TEXT[] = "";
bool is_free(int pin) { return pin < 20; }
bool is_analog(int pin) { return pin >= A0 && pin < 20; }
bool has_pull_up(int) { return true; }
}  // namespace core

#include "../board.h"
