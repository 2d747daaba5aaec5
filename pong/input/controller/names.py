"""Chooses a name for a USB serial device, so that a person can tell a controller from a printer.

Every USB device reports a vendor ID and a product ID. Together they are its *USB ID*, which is
written in hexadecimal: an Arduino Uno is 2341:0043.
"""

import re
from typing import TYPE_CHECKING

from pong.support.text import make_printable

if TYPE_CHECKING:
    from serial.tools.list_ports_common import ListPortInfo

MAX_NAME_LENGTH = 40  # characters
# What is reported for a device that has no name. The last two come from macOS.
PLACEHOLDER_NAMES = ("", "n/a", "IOUSBHostDevice", "IOUSBDevice")
# Windows' built-in driver calls every device "USB Serial Device", in the user's language.
GENERIC_DRIVER_MAKER = "Microsoft"
WINDOWS_DESCRIPTION = re.compile(r"(.+) \(COM\d+\)")  # such as USB-SERIAL CH340 (COM3)

# The keys are whole USB IDs, or vendor IDs alone.
KNOWN_DEVICES = {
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


def device_name(port: "ListPortInfo") -> str:
    """Return the best name for the device on a port that pyserial has listed.

    The first choice is the name that the device gives itself, or on Windows its driver's name.
    The second is its name in `KNOWN_DEVICES`. The last is its manufacturer and its USB ID.
    """
    product = make_printable(port.product or "").strip()
    manufacturer = make_printable(port.manufacturer or "").strip()
    # Windows reports no product name. Its description and manufacturer are those of the driver.
    description = WINDOWS_DESCRIPTION.fullmatch(make_printable(port.description))
    if description and manufacturer != GENERIC_DRIVER_MAKER:
        product = description[1]
    if product not in PLACEHOLDER_NAMES:
        return product[:MAX_NAME_LENGTH]

    full_id = usb_id_of(port)
    vendor_id, _ = full_id.split(":")
    if full_id in KNOWN_DEVICES:
        return KNOWN_DEVICES[full_id]
    if vendor_id in KNOWN_DEVICES:
        return KNOWN_DEVICES[vendor_id]

    if manufacturer in PLACEHOLDER_NAMES or manufacturer == GENERIC_DRIVER_MAKER:
        manufacturer = "USB device"
    return f"{manufacturer[:MAX_NAME_LENGTH]} {full_id}"


def usb_id_of(port: "ListPortInfo") -> str:
    """Return the vendor ID and the product ID of the device on a port, such as "2341:0043"."""
    return f"{port.vid:04x}:{port.pid or 0:04x}"
