"""From a USB socket to readings: finding boards, holding their ports, and parsing their bytes."""
