"""What to call a USB serial device, so that a person can tell a controller from a printer."""

import re
from typing import TYPE_CHECKING

from pong.support.text import printable

if TYPE_CHECKING:
    from serial.tools.list_ports_common import ListPortInfo

MAX_NAME_LENGTH = 40  # characters
NO_NAMES = ("", "n/a", "IOUSBHostDevice", "IOUSBDevice")  # from macOS, for a device that has none
WINDOWS_OWN_DRIVER = "Microsoft"  # it calls everything "USB Serial Device", in the user's language

# By the USB numbers of the maker and the product, or of the maker alone.
KNOWN = {
    "2341:0001": "Arduino Uno",
    "2341:0043": "Arduino Uno",
    "2341:0243": "Arduino Uno",
    "2341:0010": "Arduino Mega",
    "2341:0042": "Arduino Mega",
    "2341:0058": "Arduino Nano Every",
    "2341:0069": "Arduino Uno R4 Minima",
    "2341:1002": "Arduino Uno R4 WiFi",
    "2341:8036": "Arduino Leonardo",
    "2341:8037": "Arduino Micro",
    "2341": "Arduino",
    "2a03": "Arduino",
    "0d28:0204": "micro:bit or Mbed board",
    "1a86:7523": "CH340 adapter",
    "239a": "Adafruit board",
    "2e8a": "Raspberry Pi Pico or similar",
    "303a": "ESP32 board",
    "1d50:6029": "Marlin 3D printer",
    "1d50:614e": "Klipper 3D printer",
    "2c99": "Prusa 3D printer",
}


def name_of(port: "ListPortInfo") -> str:
    """Its own name; or else its driver's, the table's, or its maker's with its USB numbers."""
    make = make_of(port)
    product, maker = (printable(text or "").strip() for text in (port.product, port.manufacturer))
    # Windows gives no product. Its description and its maker are those of the driver.
    on_windows = re.fullmatch(r"(.+) \(COM\d+\)", printable(port.description))
    if on_windows and maker != WINDOWS_OWN_DRIVER:
        product = on_windows[1]
    if product not in NO_NAMES:
        return product[:MAX_NAME_LENGTH]
    if maker in (*NO_NAMES, WINDOWS_OWN_DRIVER):
        maker = "USB device"
    return KNOWN.get(make) or KNOWN.get(make[:4]) or f"{maker[:MAX_NAME_LENGTH]} {make}"


def make_of(port: "ListPortInfo") -> str:
    return f"{port.vid:04x}:{port.pid or 0:04x}"
