"""From a board's bytes to readings, and Teach's reasoning. Nothing here opens a port or a file."""
