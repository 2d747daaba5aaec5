"""The command line."""

import argparse
import gc
import io
import os
import signal
import sys
from pathlib import Path
from random import randrange

from pong import __version__
from pong.bots.bot import LADDER, find_bot
from pong.bots.programs import watch_programs
from pong.cli.new import HOW_TO_USE, write_example
from pong.decoding.formats import FORMATS
from pong.game.computer import LEVELS
from pong.options.live import LiveOptions
from pong.options.reader import OptionsError, parse_setting
from pong.options.schema import PlayerOptions, Setting, Values
from pong.options.writer import report
from pong.play.modes import DEFAULT_MODE, MODES, load_rules, mode_names, setup_from
from pong.support.asset_folders import COURTS
from pong.support.files import PongError, misnamed_file_warnings
from pong.support.text import normalize_text

# Flags that stand in for a setting, in this run only.
FLAGS = {
    "--port": (Setting("controller", "port"), "DEVICE", "the controller's port, or sim"),
    "--baud": (Setting("controller", "baud"), "RATE", "its baud rate"),
    "--format": (Setting("controller", "format"), "FORMAT", ", ".join(FORMATS)),
    "--request": (Setting("controller", "request"), "TEXT", "send it this for each reading"),
    "--computer": (Setting("computer", "side"), "SIDE", "let it play left, right, both or none"),
    "--level": (Setting("computer", "level"), "LEVEL", ", ".join(LEVELS)),
}
PLAYERS = f"a .py file, or {', '.join([*LEVELS, *LADDER])}"


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a file's would have few letters
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv, argparse.Namespace(mode=None, seed=None))
    try:
        arguments.run(arguments)
    except KeyboardInterrupt:
        pass
    except BrokenPipeError:  # as in: pong options | head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except PongError as error:
        print(f"pong: {error}", file=sys.stderr)
        return 2 if isinstance(error, OptionsError) else 1
    return 0


def _parser() -> argparse.ArgumentParser:
    # SUPPRESS lets a flag come before or after the command.
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--options", type=Path, metavar="FILE", help="use this options file")
    for flag, (_, metavar, help) in FLAGS.items():
        shared.add_argument(flag, metavar=metavar, help=help)
    shared.add_argument("--fullscreen", action="store_true", help="fill the display")

    for_a_match = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    listed = "the game: " + ", ".join(mode_names()).replace("%", "%%")
    for_a_match.add_argument("--mode", type=_mode, metavar="M", help=listed)
    for_a_match.add_argument("--seed", type=int, metavar="N", help="the same match every time")

    both = [shared, for_a_match]
    parser = argparse.ArgumentParser("pong", description="Pong, with real knobs.", parents=both)
    parser.add_argument("--exhibit", action="store_true", help="run unattended, in full screen")
    for side in ("left", "right"):
        parser.add_argument(f"--{side}", metavar="PLAYER", help=f"on the {side}: {PLAYERS}")
    parser.add_argument("--version", action="version", version=f"knob-pong {__version__}")
    parser.set_defaults(run=_play)

    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    options = commands.add_parser("options", parents=[shared], help="print the settings in force")
    options.set_defaults(run=_print_options)
    duel = commands.add_parser("duel", parents=both, help="let computer players play each other")
    duel.add_argument("players", nargs="+", metavar="PLAYER", help=f"2 to 30, each {PLAYERS}")
    duel.add_argument("--matches", type=int, metavar="N", help="for each pair: 10, or 2 in a crowd")
    duel.set_defaults(run=_duel)
    new = commands.add_parser("new", help="write an example to make your own")
    new.add_argument("kind", choices=HOW_TO_USE)
    new.add_argument("name", metavar="NAME")
    new.set_defaults(run=lambda given: print(write_example(given.kind, given.name)))
    controller = commands.add_parser("controller", help="list boards, without opening them")
    controller.set_defaults(run=_controller)
    jobs = controller.add_subparsers(metavar="COMMAND", dest="job")
    jobs.add_parser("watch", parents=[shared], help="show what a board sends")
    jobs.add_parser("check", parents=[shared], help="try a board, and print a report")
    sketch = jobs.add_parser("sketch", help="write the Arduino sketches into a folder")
    sketch.add_argument("folder", type=Path, metavar="DIR")
    return parser


def _mode(typed: str) -> str:
    if normalize_text(typed) not in (modes := mode_names()):
        advice = (
            " ".join(misnamed_file_warnings(COURTS.user_folder))
            or f"Choose from {', '.join(modes)}."
        )
        raise argparse.ArgumentTypeError(f"there is no game called {typed!r}. {advice}")
    return normalize_text(typed)


def _options(arguments: argparse.Namespace) -> LiveOptions:
    given = vars(arguments)
    overrides: Values = {Setting("display", "fullscreen"): True} if "fullscreen" in given else {}
    for flag, (setting, _, _) in FLAGS.items():
        try:
            if flag[2:] in given:
                overrides[setting] = parse_setting(setting, given[flag[2:]])
        except OptionsError as error:
            raise OptionsError(f"{flag}: {error}.") from None
    return LiveOptions(given.get("options"), overrides)


# Each command imports what only it needs: the others need no pygame, and the window opens sooner.


def _play(arguments: argparse.Namespace) -> None:
    options = _options(arguments)
    named = enumerate((arguments.left, arguments.right))
    bots = {side: find_bot(name) for side, name in named if name}
    if bots:
        watch_programs(on_hang=lambda fault: print(f"pong: {fault}", file=sys.stderr, flush=True))
    mode = arguments.mode or (DEFAULT_MODE if bots else None)
    if bots and MODES[mode or DEFAULT_MODE].sides != 2:
        raise PongError(f"--left and --right need a game for two, and {mode} is for one.")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    gc.disable()  # importing makes many objects and no garbage; looking for some takes 7 ms
    from pong.app import App
    from pong.screens.screen import LaunchOptions

    gc.freeze()  # what was imported stays for good, so it need never be looked through
    gc.enable()
    app = App(options, LaunchOptions(mode, _seed(arguments), arguments.exhibit, bots))
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: app.screens.quit())  # the terminal was closed
    try:
        app.run()
    finally:
        lost = app.shut_down()
    if lost:
        raise PongError(" ".join(lost))


def _seed(arguments: argparse.Namespace) -> int:
    return randrange(10**9) if arguments.seed is None else int(arguments.seed)


def _duel(arguments: argparse.Namespace) -> None:
    from pong.bots.tournament import Tournament, cores

    tournament = Tournament(arguments.players, arguments.matches, _seed(arguments))
    mode = arguments.mode or DEFAULT_MODE
    options = _options(arguments).current
    if MODES[mode].sides != 2:
        raise PongError(f"A duel needs a game for two, and {mode} is for one.")
    no_handicaps = options._replace(left=PlayerOptions(), right=PlayerOptions())
    setup = setup_from(no_handicaps, bots_only=True)
    tournament.play(load_rules(mode), setup, options.paddle.speed, cores())
    given = {"--mode": arguments.mode, "--options": vars(arguments).get("options")}
    flags = [word for flag, value in given.items() if value for word in (flag, str(value))]
    print(tournament.report(flags))


def _print_options(arguments: argparse.Namespace) -> None:
    options = _options(arguments)
    for problem in options.ignored_files():
        print(problem, file=sys.stderr)
    found = "" if options.path.exists() else ", which does not exist yet"
    print(f"# The file in force is {os.path.realpath(options.path)!r}{found}")
    print(report(options.current, options.source), flush=True)


def _controller(arguments: argparse.Namespace) -> None:
    from pong.cli import terminal
    from pong.cli.check import Check

    if arguments.job in ("watch", "check"):
        settings = _options(arguments).current.controller
        with terminal.open_port_manager(settings, port_was_typed="port" in arguments) as manager:
            if arguments.job == "watch":
                terminal.watch(manager)
            else:
                Check(manager).run()
    elif arguments.job == "sketch":
        terminal.write_sketches(arguments.folder)
    else:
        terminal.show_boards()
