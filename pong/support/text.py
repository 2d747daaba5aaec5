"""Text from a file or a device, made safe to show."""


def printable(text: str, instead: str = "") -> str:
    """Any character that shows nothing, or that a terminal would obey, becomes `instead`."""
    return "".join(char if char.isprintable() else instead for char in text)
