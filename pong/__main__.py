"""Starts the program when you run `python -m pong`. The commands are in cli/main.py."""

import gc
import os
import sys

# Python looks for modules in the current folder first. Users write their own computer players as
# Python files, and one named random.py would hide the standard `random` module. So take the current
# folder off the search path, and put the folder that contains `pong` at the end.
project_folder = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
sys.path[:] = [folder for folder in sys.path if folder not in ("", os.getcwd())]
sys.path.append(project_folder)

from pong.support.requirements import find_problem  # noqa: E402

problem = find_problem()
if problem:
    if not os.path.exists(os.path.join(project_folder, "make_venv.py")):  # it was installed by pip
        sys.exit(f"{problem} Install the game again.")
    import make_venv

    if make_venv.is_ready():
        sys.exit(make_venv.run_game(sys.argv[1:]))
    sys.exit(
        f"{problem}\nThis command sets it up, and starts it:\n\n    {make_venv.play_command()}"
    )

gc.disable()  # importing makes many objects but no garbage, so looking for some would waste time
from pong.cli.main import main  # noqa: E402

gc.enable()

if __name__ == "__main__":
    sys.exit(main())
