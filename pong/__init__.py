"""Pong, played with real knobs on an Arduino. docs/architecture.md is the map."""

__version__ = "1.0.0"
