"""Starts the game with play.py, and ends it once it has begun a match. It works on any system."""

import os
import signal
import subprocess
import sys

command = [sys.executable, "play.py", "--verbose", "--left", "predictor"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as play:
    for line in play.stderr:
        print(ascii(line))
        if "A match of two-player began" in line:
            game_id = int(line.partition("[")[2].partition("]")[0])  # each line of the log has it
            os.kill(game_id, signal.SIGTERM)
            break
    else:
        sys.exit("The game did not start.")
