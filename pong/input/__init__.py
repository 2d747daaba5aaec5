"""Keys, knobs, gamepads and the mouse, merged into a position for each paddle, and presses."""
