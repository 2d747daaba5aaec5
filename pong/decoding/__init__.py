"""Turns the bytes that a board sends into knob readings.

Nothing here opens a port or a file: bytes and the time go in, and readings come out. Start with
protocol.py, which is what our own sketch sends. lines.py reads that and other sketches' lines,
and baud_search.py finds the baud rate at which a board makes sense.

Other sketches need a calibration (sketch_calibration.py), which says which of their numbers are
knobs. splitters.py cuts their bytes into rows of numbers, and calibrated.py picks the knobs out.
"""
