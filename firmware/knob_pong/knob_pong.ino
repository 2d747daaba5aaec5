// Knob Pong controller: two knobs, two buttons, two LEDs and a piezo.
// Everything but one knob is optional.
//
// The controller reports, every few milliseconds:   P1|2046|----|0|0576
//   P1     version 1 of the protocol
//   2046   knob 1, the sum of four readings: 0 to 4092
//   ----   knob 2, which is not wired
//   0      the buttons that are down: 1 for the first, 2 for the second, 3 for both
//   0576   a checksum of everything before it, so that the game can skip a damaged line
//
// The game commands:   L|1|checksum           light these LEDs, counted like the buttons
//                      T|0492|0016|checksum   play 492 Hz for 16 ms

// ---- What differs from board to board ----

struct Board {
  uint8_t knobPins[2];    // the middle legs; the outer legs go to GND and 5V (Pico, ESP32: 3.3V!)
  uint8_t buttonPins[2];  // the other leg goes to GND
  uint8_t ledPins[2];
  uint8_t piezoPin;
  unsigned long reportEveryUs;  // 6000 if its USB chip may be an FTDI, which hoards faster lines
  uint8_t bits;                 // in what analogRead() gives
  bool keepsPullUp;             // analogRead() leaves the pin's pull-up on
  bool knowsRoom;               // Serial.availableForWrite() can be trusted
};

// The compiler keeps the first row that fits the board that you chose under Tools.
//                        knobs     buttons   LEDs      piezo every bits pull-up room
#if defined(ARDUINO_AVR_UNO) || defined(ARDUINO_AVR_MEGA2560) || \
    defined(ARDUINO_AVR_LEONARDO) || defined(ARDUINO_AVR_NANO_EVERY)
const Board THIS_BOARD = {{A0, A1}, {2, 3},   {4, 5},   10,   2000, 10,  true,   true};
#elif defined(ARDUINO_AVR_NANO) || defined(ARDUINO_AVR_MICRO) || defined(ARDUINO_AVR_PROMICRO) || \
    defined(ARDUINO_AVR_PRO) || defined(ARDUINO_AVR_DUEMILANOVE)
const Board THIS_BOARD = {{A0, A1}, {2, 3},   {4, 5},   10,   6000, 10,  true,   true};
#elif defined(ARDUINO_UNOR4_MINIMA)  // and the Nano R4
const Board THIS_BOARD = {{A0, A1}, {2, 3},   {4, 5},   10,   2000, 10,  false,  true};
#elif defined(ARDUINO_UNOR4_WIFI)  // it can do nothing else while a line is leaving
const Board THIS_BOARD = {{A0, A1}, {2, 3},   {4, 5},   10,   4000, 10,  false,  false};
#elif defined(ARDUINO_RASPBERRY_PI_PICO) || defined(ARDUINO_RASPBERRY_PI_PICO_W) || \
    defined(ARDUINO_RASPBERRY_PI_PICO_2) || defined(ARDUINO_RASPBERRY_PI_PICO_2W)
const Board THIS_BOARD = {{26, 27}, {2, 3},   {4, 5},   10,   2000, 10,  false,  false};
#elif defined(ARDUINO_ESP32_DEV)
const Board THIS_BOARD = {{32, 33}, {25, 26}, {18, 19}, 23,   6000, 12,  false,  false};
#elif defined(ARDUINO_ESP32S3_DEV)
const Board THIS_BOARD = {{1, 2},   {4, 5},   {6, 7},   10,   6000, 12,  false,  false};
#elif defined(ARDUINO_ESP32C3_DEV)
const Board THIS_BOARD = {{0, 1},   {4, 5},   {6, 7},   10,   6000, 12,  false,  false};
#else
#error "This board has no row in the table. Add one: 6000, false, false are safe on any board."
#endif

// ---- What is the same on all of them ----

const unsigned long BAUD = 115200;
const unsigned long DEBOUNCE_MS = 20;       // a button's contacts rattle for less than this
const unsigned long LEDS_OFF_AFTER_MS = 2500;  // the game repeats its LED command each second
const uint8_t SAMPLES = 4;                  // summed, which halves the noise
const unsigned int WIRED_BELOW = 3900;      // a pin with only its pull-up reads 4092
const uint8_t WIRED_AFTER = 10;             // times pulled down in a row: one could be a spark
const unsigned int LOWEST_TONE_HZ = 31;     // the least that tone() can play

// Where each part of a line begins, counting its characters from 0.
const uint8_t KNOB_AT[2] = {3, 8}, BUTTONS_AT = 13, CHECKSUM_AT = 15, REPORT_LENGTH = 20;
const uint8_t LEDS_AT = 2, LEDS_CHECKSUM_AT = 4;
const uint8_t HERTZ_AT = 2, MILLISECONDS_AT = 7, TONE_CHECKSUM_AT = 12;
const uint8_t DIGITS = 4;  // in every number, and in the checksum

uint8_t timesPulledDown[2];
bool buttonDown[2];
unsigned long buttonChangedAt[2];
unsigned long ledsSetAt;
unsigned long toneStartedAt;
unsigned int toneLastsMs;  // 0 while the piezo is silent
unsigned long reportedAt;
char command[TONE_CHECKSUM_AT + DIGITS + 1];  // 1 spare, so that a line too long matches nothing
uint8_t commandLength;

// ---- Text ----

// It counts off thousands, hundreds, tens and ones, because an Uno is slow at dividing.
void writeNumber(char *text, unsigned int number) {
  static const unsigned int WORTH[DIGITS] = {1000, 100, 10, 1};
  for (uint8_t place = 0; place < DIGITS; place++) {
    char digit = '0';
    while (number >= WORTH[place]) {
      number -= WORTH[place];
      digit++;
    }
    text[place] = digit;
  }
}

// A CRC-16: it stirs in each character, so that nearly any damage changes the result.
void writeChecksum(char *checksum, const char *text, uint8_t length) {
  uint16_t crc = 0xFFFF;
  for (uint8_t i = 0; i < length; i++) {
    uint8_t stirred = (crc >> 8) ^ text[i];
    stirred ^= stirred >> 4;
    uint8_t high = crc ^ (stirred << 4) ^ (stirred >> 3);
    uint8_t low = stirred ^ (stirred << 5);
    crc = high * 256U + low;
  }
  for (int8_t place = DIGITS - 1; place >= 0; place--) {
    checksum[place] = "0123456789ABCDEF"[crc % 16];
    crc /= 16;
  }
}

// ---- From the controller to the game ----

unsigned int readKnob(uint8_t pin) {
  analogRead(pin);  // thrown away: it still holds some of the other knob's charge
  unsigned int sum = 0;
  for (uint8_t i = 0; i < SAMPLES; i++) {
    sum += analogRead(pin) >> (THIS_BOARD.bits - 10);  // 0 to 1023 on every board
  }
  return sum;
}

bool isPulledDown(uint8_t pin) {
  if (THIS_BOARD.keepsPullUp) {
    return readKnob(pin) < WIRED_BELOW;
  }
  return digitalRead(pin) == LOW;  // coarser: the knob must be turned most of the way down
}

// A pin with nothing on it floats, and copies its neighbour. So each pin starts with its
// pull-up on, and counts as wired only once a knob has pulled it down.
void reportKnob(char *text, uint8_t knob) {
  uint8_t pin = THIS_BOARD.knobPins[knob];
  if (timesPulledDown[knob] == WIRED_AFTER) {
    writeNumber(text, readKnob(pin));
  } else if (!isPulledDown(pin)) {
    timesPulledDown[knob] = 0;
  } else if (++timesPulledDown[knob] == WIRED_AFTER) {
    pinMode(pin, INPUT);  // the pull-up would bend the readings
  }
}

// A change counts at once; the rattle that follows it does not.
bool readButton(uint8_t button) {
  bool down = digitalRead(THIS_BOARD.buttonPins[button]) == LOW;
  if (down != buttonDown[button] && millis() - buttonChangedAt[button] >= DEBOUNCE_MS) {
    buttonDown[button] = down;
    buttonChangedAt[button] = millis();
  }
  return buttonDown[button];
}

void report() {
  char line[] = "P1|----|----|0|0000\n";
  reportKnob(line + KNOB_AT[0], 0);
  reportKnob(line + KNOB_AT[1], 1);
  line[BUTTONS_AT] = '0' + readButton(0) + 2 * readButton(1);
  writeChecksum(line + CHECKSUM_AT, line, CHECKSUM_AT);

  // Skip a line rather than wait: a Leonardo's buffer fills when nobody is listening.
  if (!THIS_BOARD.knowsRoom || Serial.availableForWrite() >= REPORT_LENGTH) {
    Serial.write(line, REPORT_LENGTH);
  }
}

// ---- From the game to the controller ----

void setLeds(uint8_t lit) {
  digitalWrite(THIS_BOARD.ledPins[0], bitRead(lit, 0));
  digitalWrite(THIS_BOARD.ledPins[1], bitRead(lit, 1));
  ledsSetAt = millis();
}

// tone() is never told how long to play: loop() ends each note. Left to do that themselves,
// an Uno can crash when one note ends as the next begins, and an ESP32 makes the next one wait.
#if !defined(ARDUINO_ARCH_MBED)
void startTone(unsigned int hertz) { tone(THIS_BOARD.piezoPin, hertz); }
void stopTone() { noTone(THIS_BOARD.piezoPin); }
#else  // Mbed's tone() loses some memory at every call, so there a timer flips the pin
#include <mbed.h>
mbed::Ticker ticker;
bool piezoHigh;
void flipPiezo() { digitalWrite(THIS_BOARD.piezoPin, piezoHigh = !piezoHigh); }
void startTone(unsigned int hertz) {
  ticker.attach(flipPiezo, std::chrono::microseconds(500000 / hertz));
}
void stopTone() {
  ticker.detach();
  digitalWrite(THIS_BOARD.piezoPin, LOW);
}
#endif

bool commandIs(char letter, uint8_t length) {
  if (command[0] != letter || commandLength != length + DIGITS) {
    return false;
  }
  char expected[DIGITS];
  writeChecksum(expected, command, length);
  return memcmp(expected, command + length, DIGITS) == 0;
}

void obeyCommand() {
  if (commandIs('L', LEDS_CHECKSUM_AT)) {
    setLeds(command[LEDS_AT] - '0');
  } else if (commandIs('T', TONE_CHECKSUM_AT)) {
    unsigned int hertz = atoi(command + HERTZ_AT);
    unsigned int milliseconds = atoi(command + MILLISECONDS_AT);
    if (hertz >= LOWEST_TONE_HZ && milliseconds > 0) {
      startTone(hertz);  // plays while the loop goes on
      toneStartedAt = millis();
      toneLastsMs = milliseconds;
    }
  }
}

// One byte for each pass of the loop, so that a flood cannot hold up the reports.
void readCommand() {
  int received = Serial.read();
  if (received == '\n' || received == '\r') {
    obeyCommand();
    commandLength = 0;
  } else if (received >= 0 && commandLength < sizeof command) {
    command[commandLength++] = received;
  }
}

// ---- The program ----

void setup() {
  for (uint8_t player = 0; player < 2; player++) {
    pinMode(THIS_BOARD.knobPins[player], INPUT_PULLUP);
    pinMode(THIS_BOARD.buttonPins[player], INPUT_PULLUP);
    pinMode(THIS_BOARD.ledPins[player], OUTPUT);
  }
  pinMode(THIS_BOARD.piezoPin, OUTPUT);
  Serial.begin(BAUD);
}

void loop() {
  // Only whole periods are added, so that small delays do not add up. Missed ones are skipped.
  unsigned long waited = micros() - reportedAt;
  if (waited >= THIS_BOARD.reportEveryUs) {
    reportedAt += waited - waited % THIS_BOARD.reportEveryUs;
    report();
  }
  readCommand();
  if (toneLastsMs > 0 && millis() - toneStartedAt >= toneLastsMs) {
    stopTone();
    toneLastsMs = 0;
  }
  if (millis() - ledsSetAt >= LEDS_OFF_AFTER_MS) {
    setLeds(0);
  }
}
