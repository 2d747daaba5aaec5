// Runs a compiled sketch on a simulated AVR board, with its serial port on a file descriptor.
//
//   uno BOARD SKETCH.elf FD
//
// Commands on stdin:   knob N COUNTS (-1: not wired)   noise SIGMA   button N DOWN
//                      hum COUNTS (how far a pin that is not wired wanders, either way)
//                      run MICROSECONDS (as fast as possible)   live (keep to the wall clock)
// Reports on stdout, each with the board's time in microseconds:
//                      pin TIME NUMBER LEVEL   line TIME (a line end left the board)   done TIME
// While live it reports nothing: nobody is reading, and a full pipe would stop the board.
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/avr_usb.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

#define MHZ 16
#define SLICE_US 250
#define BYTE_US 85 // ten bits at the 117,647 baud that a 16 MHz Uno makes of 115,200

// Where the board's sockets lead on its chip, after each variant's pins_arduino.h.
static const struct board {
  const char *name, *chip;
  int knob_port, knob_bits[2];  // the address of PORTx; a bit's number is also its ADC channel
  const char *pins[11];         // by Arduino's number
  int native_usb;
} BOARDS[] = {
    {"uno", "atmega328p", 0x28, {0, 1}, {[2] = "D2", "D3", "D4", "D5", [10] = "B2"}},
    {"nano", "atmega328p", 0x28, {0, 1}, {[2] = "D2", "D3", "D4", "D5", [10] = "B2"}},
    {"mega", "atmega2560", 0x31, {0, 1}, {[2] = "E4", "E5", "G5", "E3", [10] = "B4"}},
    {"leonardo", "atmega32u4", 0x31, {7, 6}, {[2] = "D1", "D0", "D4", "C6", [10] = "B6"}, 1},
}, *board;

static avr_t *avr;
static int port, live, uart_ready, usb_ready;
static double knobs[2] = {-1, -1}, sigma, hum, last_counts;

static unsigned long board_us(void) { return avr->cycle / MHZ; }

static long wall_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

// A 10k pot, the chip's 35k pull-up, and an open pin that keeps the last pin's charge.
static void on_conversion(avr_irq_t *irq, uint32_t value, void *unused) {
  union { avr_adc_mux_t mux; uint32_t value; } request = {.value = value};
  int pin = request.mux.src, pulled_up = avr->data[board->knob_port] >> pin & 1;
  double counts = pin == board->knob_bits[0] ? knobs[0] : pin == board->knob_bits[1] ? knobs[1] : -1;
  double turn = counts / 1023, ohms = 10e3 * turn * (1 - turn);
  int is_open = counts < 0;
  if (is_open) counts = pulled_up ? 1023 : last_counts;
  else if (pulled_up) counts += (1023 - counts) * ohms / (ohms + 35e3);
  last_counts = counts;
  if (is_open && !pulled_up && hum) {  // it picks up the mains, and drifts
    double seconds = board_us() / 1e6;
    counts = 400 + hum * (sin(2 * M_PI * 50.02 * seconds) / 3 + sin(2.3 * seconds) * 2 / 3);
  }
  counts += sigma * sqrt(-2 * log(1 - drand48())) * cos(2 * M_PI * drand48());
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + pin),
                fmin(5000, fmax(0, counts + 0.5) * 5000 / 1023));
}

static void deliver(char byte) {
  if (write(port, &byte, 1) == 1 && byte == '\n' && !live) printf("line %lu\n", board_us());
}

// simavr hands a byte over as it starts to leave; the wire has it one byte's time later.
static avr_cycle_count_t on_byte_arrived(avr_t *chip, avr_cycle_count_t when, void *value) {
  deliver((size_t)value);
  return 0;
}

static void on_byte(avr_irq_t *irq, uint32_t value, void *unused) {
  static size_t serial;  // simavr would take two equal bytes for one timer
  avr_cycle_timer_register_usec(avr, BYTE_US, on_byte_arrived, (void *)(++serial << 8 | value));
}

static void on_flow(avr_irq_t *irq, uint32_t value, void *ready) { uart_ready = ready != NULL; }

static void on_pin(avr_irq_t *irq, uint32_t level, void *number) {
  if (!live && (level & 1) != (irq->value & 1))
    printf("pin %lu %zu %u\n", board_us(), (size_t)number, level & 1);
}

static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static avr_irq_t *pin(int number) {
  const char *name = board->pins[number];
  return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(name[0]), name[1] - '0');
}

// ---- The computer's end of a Leonardo's USB ----

enum { CONTROL = 0, TO_BOARD = 2, FROM_BOARD = 3 };  // endpoints
enum { UDINT = 0xE1, SOFI = 2, USB_GEN_VECT = 10 };  // from the chip's datasheet

// Each millisecond begins a frame, at which the core sends what it has. simavr makes no frames.
static avr_cycle_count_t on_usb_frame(avr_t *chip, avr_cycle_count_t when, void *unused) {
  static uint8_t set_configuration[8] = {0x00, 0x09, 1}, raise_dtr_and_rts[8] = {0x21, 0x22, 3};
  static int frame;
  if (++frame == 3) avr_ioctl(avr, AVR_IOCTL_USB_RESET, NULL);
  if (frame == 5 || frame == 7) {
    struct avr_io_usb setup = {CONTROL, 8, frame == 5 ? set_configuration : raise_dtr_and_rts};
    avr_ioctl(avr, AVR_IOCTL_USB_SETUP, &setup);
  }
  if (frame > 8) {
    usb_ready = 1;
    avr->data[UDINT] |= 1 << SOFI;
    for (int i = 0; i < avr->interrupts.vector_count; i++)
      if (avr->interrupts.vector[i]->vector == USB_GEN_VECT)
        avr_raise_interrupt(avr, avr->interrupts.vector[i]);
  }
  return when + 1000 * MHZ;
}

static void exchange_usb_packets(void) {
  static uint8_t in[64], out[64];
  static ssize_t waiting;  // bytes of `out` that the board has yet to accept
  if (waiting <= 0) waiting = read(port, out, sizeof out);
  struct avr_io_usb to = {TO_BOARD, waiting, out}, from = {FROM_BOARD, sizeof in, in};
  if (waiting > 0 && avr_ioctl(avr, AVR_IOCTL_USB_WRITE, &to) == AVR_IOCTL_USB_OK) waiting = 0;
  if (avr_ioctl(avr, AVR_IOCTL_USB_READ, &from) == AVR_IOCTL_USB_OK)
    for (uint32_t i = 0; i < from.sz; i++) deliver(in[i]);
}

// ---- Running ----

static void run(unsigned long microseconds) {
  for (unsigned long end = board_us() + microseconds; board_us() < end;) {
    unsigned char byte;
    if (usb_ready) exchange_usb_packets();
    while (uart_ready && read(port, &byte, 1) == 1) avr_raise_irq(uart(UART_IRQ_INPUT), byte);
    for (unsigned long slice = fmin(end, board_us() + SLICE_US); board_us() < slice;)
      if (avr_run(avr) >= cpu_Done) exit(3);
  }
}

int main(int argc, char **argv) {
  elf_firmware_t firmware = {0};
  if (argc != 4 || elf_read_firmware(argv[2], &firmware)) return 2;
  for (size_t i = 0; i < sizeof BOARDS / sizeof *BOARDS; i++)
    if (!strcmp(BOARDS[i].name, argv[1])) board = &BOARDS[i];
  if (!board) return 2;
  port = atoi(argv[3]);
  fcntl(port, F_SETFL, O_NONBLOCK);
  setvbuf(stdin, NULL, _IONBF, 0);
  avr = avr_make_mcu_by_name(board->chip);
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr->run_cycle_limit = 10 * MHZ;  // look at the clock every 10 us, not after each instruction
  avr->frequency = MHZ * 1000000;
  avr->vcc = avr->avcc = avr->aref = 5000;
  if (board->native_usb) {
    avr_cycle_timer_register_usec(avr, 1000, on_usb_frame, NULL);
  } else {
    uint32_t no_console_and_no_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console_and_no_sleep);
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_byte, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_flow, avr);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_flow, NULL);
    uart_ready = 1;
  }
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER),
                          on_conversion, NULL);
  size_t outputs[] = {4, 5, 10};
  for (int i = 0; i < 3; i++) avr_irq_register_notify(pin(outputs[i]), on_pin, (void *)outputs[i]);

  long wall_at_zero = 0;
  int buttons_down = 0;
  for (struct pollfd input = {0, POLLIN};; fflush(stdout)) {
    if (live && !poll(&input, 1, 0)) {
      long ahead = wall_at_zero + board_us() - wall_us();
      if (ahead < -50000) wall_at_zero -= ahead;  // a starved board skips time, not sprints
      if (ahead > 0) usleep(ahead);
      run(SLICE_US);
      continue;
    }
    char line[80];
    int n;
    double value;
    if (!fgets(line, sizeof line, stdin)) return 0;
    if (sscanf(line, "knob %d %lf", &n, &value) == 2) knobs[n] = value;
    sscanf(line, "noise %lf", &sigma);
    sscanf(line, "hum %lf", &hum);
    if (sscanf(line, "button %d %lf", &n, &value) == 2) {
      // Held from outside, or the next write to the port would let the pull-up win.
      const char *name = board->pins[2 + n];  // both buttons are on one port
      int bit = 1 << (name[1] - '0');
      buttons_down = value ? buttons_down | bit : buttons_down & ~bit;
      avr_ioport_external_t grounded = {.name = name[0], .mask = buttons_down, .value = 0};
      avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(name[0]), &grounded);
      avr_raise_irq(pin(2 + n), !value);
    }
    if (sscanf(line, "run %d", &n) == 1) run(n), printf("done %lu\n", board_us());
    if (!strcmp(line, "live\n")) live = 1, wall_at_zero = wall_us() - board_us();
  }
}
