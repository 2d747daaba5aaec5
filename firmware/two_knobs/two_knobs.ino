// Two knobs for Knob Pong. It prints lines such as "512,300": the left knob, then the right.
// Each knob's outer legs go to 5V and GND. On a Pico or an ESP32, use 3V3 and never 5V.
const int LEFT_KNOB = A0;   // the middle leg; on the original ESP32, use pin 32
const int RIGHT_KNOB = A1;  // on the original ESP32, use pin 33

void setup() {
  Serial.begin(115200);
}

void loop() {
  Serial.print(analogRead(LEFT_KNOB));
  Serial.print(',');
  Serial.println(analogRead(RIGHT_KNOB));
  delay(5);  // about 190 lines per second, so the paddles never lag
}
