"""Direct tests of the names that are shown for USB serial devices."""

from types import SimpleNamespace

import pytest

from pong.input.controller.names import device_name, usb_id_of


def make_port(usb_id, product=None, manufacturer=None, description="n/a"):
    """Return a port as pyserial lists it. `usb_id` is vendor:product, in hexadecimal."""
    vendor_id, product_id = usb_id.split(":")
    return SimpleNamespace(
        vid=int(vendor_id, 16),
        pid=int(product_id, 16),
        product=product,
        manufacturer=manufacturer,
        description=description,
    )


def test_the_make_is_two_hexadecimal_numbers_of_four_digits():
    assert usb_id_of(SimpleNamespace(vid=0xD28, pid=0x2A)) == "0d28:002a"
    assert usb_id_of(SimpleNamespace(vid=0x2341, pid=None)) == "2341:0000"


@pytest.mark.parametrize(
    ("product", "name"),
    [
        ("Original Prusa i3 MK3", "Original Prusa i3 MK3"),
        (" My\x00 board\n", "My board"),
        ("x" * 41, "x" * 40),
    ],
)
def test_a_devices_own_name_is_cleaned_up_and_comes_first(product, name):
    assert device_name(make_port("2c99:0002", product, "Prusa Research")) == name


@pytest.mark.parametrize("product", [None, "", "n/a", "IOUSBHostDevice", "IOUSBDevice"])
def test_a_placeholder_is_not_taken_for_a_name(product):
    assert device_name(make_port("2341:0043", product, "Arduino (www.arduino.cc)")) == "Arduino Uno"


@pytest.mark.parametrize(
    ("usb_id", "name"),
    [
        ("2341:0001", "Arduino Uno"),
        ("2341:0243", "Arduino Uno"),
        ("2341:0010", "Arduino Mega"),
        ("2341:0042", "Arduino Mega"),
        ("2341:0058", "Arduino Nano Every"),
        ("2341:0069", "Arduino Uno R4 Minima"),
        ("2341:8036", "Arduino Leonardo"),
        ("2341:8037", "Arduino Micro"),
        ("2341:ffff", "Arduino"),
        ("2a03:0043", "Arduino"),
        ("0d28:0204", "micro:bit or Mbed board"),
        ("1a86:7523", "CH340 adapter"),
        ("239a:8014", "Adafruit board"),
        ("2e8a:000a", "Raspberry Pi Pico or similar"),
        ("303a:1001", "ESP32 board"),
        ("1d50:614e", "Klipper 3D printer"),
    ],
)
def test_a_device_without_a_name_is_looked_up_by_its_usb_numbers(usb_id, name):
    assert device_name(make_port(usb_id)) == name


@pytest.mark.parametrize(
    ("manufacturer", "shown"),
    [("Acme", "Acme"), ("x" * 41, "x" * 40), (None, "USB device"), ("n/a", "USB device")],
)
def test_an_unknown_device_is_named_after_its_manufacturer(manufacturer, shown):
    assert (
        device_name(make_port("1234:5678", "IOUSBHostDevice", manufacturer)) == f"{shown} 1234:5678"
    )


@pytest.mark.parametrize(
    ("usb_id", "driver", "manufacturer", "name"),
    [
        ("2341:0042", "Arduino Mega 2560", "Arduino LLC (www.arduino.cc)", "Arduino Mega 2560"),
        ("1a86:7523", "USB-SERIAL CH340", "wch.cn", "USB-SERIAL CH340"),
        ("2341:0043", "USB Serial Device", "Microsoft", "Arduino Uno"),
        ("2341:1002", "Serielles USB-Gerät", "Microsoft", "Arduino Uno R4 WiFi"),
        ("2c99:0002", "USB Serial Device", "Microsoft", "Prusa 3D printer"),
        ("1d50:6029", "USB Serial Device", "Microsoft", "Marlin 3D printer"),
        ("0483:5740", "USB Serial Device", "Microsoft", "USB device 0483:5740"),
    ],
)
def test_on_windows_the_drivers_name_is_used_unless_the_driver_is_microsofts(
    usb_id, driver, manufacturer, name
):
    port = make_port(usb_id, manufacturer=manufacturer, description=f"{driver} (COM12)")
    assert device_name(port) == name
