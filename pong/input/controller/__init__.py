"""Boards, ports and joysticks. The rest of the game uses only `Boxes`, in boxes.py."""
