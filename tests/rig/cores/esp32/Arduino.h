// The original ESP32, after arduino-esp32. It has no A1.
#define ARDUINO_ARCH_ESP32
#define ARDUINO_ESP32_DEV
#define CONFIG_IDF_TARGET_ESP32 1
const unsigned char A0 = 36;

namespace core {
const int BITS = 12, CONVERSION_US = 100, STARTS_AT_US = 300000;
const bool KEEPS_PULL_UP = false;  // esp32-hal-adc.c takes the pin away from the digital side
const bool NATIVE_USB = false;
const int SEND_BUFFER = 128;
const bool TONES_QUEUE = true, TONE_LEAKS = false;  // the task in Tone.cpp sleeps through each
const char BOOT_TEXT[] =  // what its ROM says after every reset
    "ets Jun  8 2016 00:22:57\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"
    "configsip: 0, SPIWP:0xee\r\nmode:DIO, clock div:1\r\nload:0x3fff0030,len:1344\r\n"
    "load:0x40078000,len:13964\r\nload:0x40080400,len:3600\r\nentry 0x400805f0\r\n";

// 1 and 3 are the serial port, 6 to 11 the flash, 16 and 17 extra memory; 0, 2, 5, 12 and 15
// decide how it boots.
bool is_free(int pin) {
  const int pins[] = {4, 13, 14, 18, 19, 21, 22, 23, 25, 26, 27, 32, 33, 34, 35, 36, 39};
  for (int each : pins)
    if (pin == each) return true;
  return false;
}
bool is_analog(int pin) { return pin >= 32 && pin <= 39; }  // the radio shares the others
bool has_pull_up(int pin) { return pin < 34; }
}  // namespace core

#include "../board.h"
