"""Parses the command line, and runs the game or one of the subcommands such as `pong duel`."""

import argparse
import gc
import io
import logging
import os
import platform
import signal
import sys
from pathlib import Path
from random import randrange
from typing import NamedTuple

from pong import __version__
from pong.bots.bot import BUILT_IN_PROGRAMS, Bot, find_bot
from pong.cli.crash import report_crash
from pong.cli.new import INSTRUCTIONS_BY_KIND, write_example
from pong.decoding.formats import FORMATS
from pong.game.computer import LEVELS
from pong.game.objects import LEFT, RIGHT
from pong.options.live import LiveOptions
from pong.options.reader import OptionsError, parse_setting
from pong.options.schema import Setting, SettingValues
from pong.options.writer import format_report
from pong.play.modes import DEFAULT_MODE, MODES, load_rules, mode_names, setup_from_options
from pong.support.asset_folders import COURTS
from pong.support.files import PongError, misnamed_file_warnings
from pong.support.log_file import start_logging
from pong.support.text import normalize_text

EXIT_SUCCESS = 0
EXIT_FAILURE = 1
EXIT_BAD_OPTIONS = 2  # the same status that argparse gives for a bad command line
EXIT_INTERRUPTED = 130  # the usual status after Ctrl-C

RANDOM_SEED_LIMIT = 10**9

log = logging.getLogger(__name__)


class SettingFlag(NamedTuple):
    """A flag that overrides one setting of the options file, for this run only."""

    setting: Setting
    metavar: str  # what --help calls the flag's value
    help: str


SETTING_FLAGS = {
    "port": SettingFlag(
        Setting("controller", "port"),
        "DEVICE",
        "the controller's port, such as COM3, or sim to simulate one",
    ),
    "baud": SettingFlag(
        Setting("controller", "baud"), "RATE", "the number in the sketch's Serial.begin"
    ),
    "format": SettingFlag(
        Setting("controller", "format"), "FORMAT", f"what the sketch sends: {', '.join(FORMATS)}"
    ),
    "request": SettingFlag(
        Setting("controller", "request"),
        "TEXT",
        "text to send for each reading, if the sketch waits to be asked",
    ),
    "computer": SettingFlag(
        Setting("computer", "side"),
        "SIDE",
        "the side that the computer plays: left, right, both or none",
    ),
    "level": SettingFlag(
        Setting("computer", "level"), "LEVEL", f"the computer's skill: {', '.join(LEVELS)}"
    ),
}
BOT_HELP = f"a .py file, or {', '.join([*LEVELS, *BUILT_IN_PROGRAMS])}"


def main(argv: list[str] | None = None) -> int:
    """Run the command in `argv`, or else the one in `sys.argv`. Return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        # On Windows, output that goes to a file would use an encoding that lacks most letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    defaults = argparse.Namespace(mode=None, seed=None, verbose=False)
    arguments = _make_parser().parse_args(argv, defaults)
    start_logging(verbose=arguments.verbose)
    # Only the flags' names are logged, because a value may be a person's name, as in ann.py.
    flags = [word.partition("=")[0] for word in argv or sys.argv[1:] if word.startswith("--")]
    log.info("Knob Pong %s started: %s %s.", __version__, arguments.run.__name__, flags)
    system = platform.uname()
    python = platform.python_version()
    log.info("Python %s on %s %s (%s).", python, system.system, system.release, system.machine)
    try:
        arguments.run(arguments)
    except KeyboardInterrupt:
        # Ctrl-C is a normal way to end the game or `controller watch`, but it cuts a duel short.
        return EXIT_INTERRUPTED if arguments.run is _run_duel else EXIT_SUCCESS
    except BrokenPipeError:
        # The program that reads our output has ended, as in `pong options | head`. Send the rest
        # of the output nowhere, or Python would report the same error again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except PongError as error:
        log.info("Stopped by a %s, which the terminal explained.", type(error).__name__)
        print(f"pong: {error}", file=sys.stderr)
        return EXIT_BAD_OPTIONS if isinstance(error, OptionsError) else EXIT_FAILURE
    except Exception as error:
        report_crash(error)
        return EXIT_FAILURE
    log.info("Ended normally.")
    return EXIT_SUCCESS


# ---- Parsing ----


def _make_parser() -> argparse.ArgumentParser:
    """Return the parser. It sets `run` to the function that carries out the chosen command."""
    option_flags = _make_option_flags()
    match_flags = _make_match_flags()

    parser = argparse.ArgumentParser(
        "pong", description="Pong, with real knobs.", parents=[option_flags, match_flags]
    )
    parser.add_argument("--exhibit", action="store_true", help="run unattended, in full screen")
    for side in ("left", "right"):
        parser.add_argument(
            f"--{side}", metavar="PLAYER", help=f"the computer player on the {side}: {BOT_HELP}"
        )
    parser.add_argument("--version", action="version", version=f"knob-pong {__version__}")
    parser.set_defaults(run=_run_game)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    options = commands.add_parser(
        "options", parents=[option_flags], help="print the current settings"
    )
    options.set_defaults(run=_run_options)

    duel = commands.add_parser(
        "duel", parents=[option_flags, match_flags], help="let computer players play each other"
    )
    duel.add_argument(
        "players", nargs="+", metavar="PLAYER", help=f"2 to 30 players, each {BOT_HELP}"
    )
    duel.add_argument(
        "--matches",
        type=int,
        metavar="N",
        help="matches for each pair (default: 10, or 2 if there are more than 6 players)",
    )
    duel.set_defaults(run=_run_duel)

    new = commands.add_parser("new", help="write an example file for you to edit")
    new.add_argument("kind", choices=INSTRUCTIONS_BY_KIND)
    new.add_argument("name", metavar="NAME")
    new.set_defaults(run=_run_new)

    controller = commands.add_parser(
        "controller", help="list the boards that are plugged in, without opening them"
    )
    controller.set_defaults(run=_run_controller)
    actions = controller.add_subparsers(metavar="COMMAND", dest="action")
    actions.add_parser("watch", parents=[option_flags], help="show what a board sends")
    actions.add_parser("check", parents=[option_flags], help="test a board, and print a report")
    sketch = actions.add_parser("sketch", help="write the Arduino sketches into a folder")
    sketch.add_argument("folder", type=Path, metavar="DIR")
    return parser


def _make_flag_group() -> argparse.ArgumentParser:
    """Return an empty parser for flags that several commands share.

    SUPPRESS leaves a flag that was not typed out of the result. Otherwise, a subcommand's
    default would overwrite a flag that was typed before the subcommand's name.
    """
    return argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)


def _make_option_flags() -> argparse.ArgumentParser:
    flags = _make_flag_group()
    flags.add_argument("--options", type=Path, metavar="FILE", help="use this options file")
    for name, flag in SETTING_FLAGS.items():
        flags.add_argument(f"--{name}", metavar=flag.metavar, help=flag.help)
    flags.add_argument("--fullscreen", action="store_true", help="use the whole screen")
    flags.add_argument("--verbose", action="store_true", help="also print the log")
    return flags


def _make_match_flags() -> argparse.ArgumentParser:
    flags = _make_flag_group()
    modes = ", ".join(mode_names()).replace("%", "%%")  # argparse treats % as a placeholder
    flags.add_argument(
        "--mode", type=_parse_mode, metavar="GAME", help=f"the game to play: {modes}"
    )
    flags.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="a number that fixes the random choices, so that a match can be repeated",
    )
    return flags


def _parse_mode(text: str) -> str:
    """Return the mode that the user typed. Raise ArgumentTypeError if there is no such mode."""
    mode = normalize_text(text)
    modes = mode_names()
    if mode in modes:
        return mode
    warnings = misnamed_file_warnings(COURTS.user_folder)
    advice = " ".join(warnings) if warnings else f"Choose from {', '.join(modes)}."
    raise argparse.ArgumentTypeError(f"there is no game called {text!r}. {advice}")


def _load_options(arguments: argparse.Namespace) -> LiveOptions:
    """Read the options file, and apply the flags to it. Raise OptionsError for a bad value."""
    overrides: SettingValues = {}
    if "fullscreen" in arguments:
        overrides[Setting("display", "fullscreen")] = True
    for name, flag in SETTING_FLAGS.items():
        if name in arguments:
            try:
                overrides[flag.setting] = parse_setting(flag.setting, getattr(arguments, name))
            except OptionsError as error:
                raise OptionsError(f"--{name}: {error}.") from None
    return LiveOptions(getattr(arguments, "options", None), overrides)


def _choose_seed(arguments: argparse.Namespace) -> int:
    if arguments.seed is None:
        return randrange(RANDOM_SEED_LIMIT)
    return int(arguments.seed)


def _find_bots(arguments: argparse.Namespace) -> dict[int, Bot]:
    """Return the bots that --left and --right name. The keys are LEFT and RIGHT."""
    names = {LEFT: arguments.left, RIGHT: arguments.right}
    return {side: find_bot(name) for side, name in names.items() if name}


# ---- The commands ----
# A command imports what only it needs. That way the others run without pygame, and the game's
# window opens sooner.


def _run_game(arguments: argparse.Namespace) -> None:
    options = _load_options(arguments)
    mode = arguments.mode  # None starts the game on its title screen
    bots = _find_bots(arguments)
    if bots:
        mode = mode or DEFAULT_MODE
        if MODES[mode].side_count != 2:
            raise PongError(f"--left and --right need a game for two, and {mode} is for one.")

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # As in __main__.py, the garbage collector would only waste time while modules are imported.
    gc.disable()
    from pong.app import App
    from pong.screens.screen import LaunchOptions

    gc.freeze()  # imported objects are never freed, so the collector can skip them from now on
    gc.enable()

    app = App(options, LaunchOptions(mode, _choose_seed(arguments), arguments.exhibit, bots))
    # SIGHUP means that the terminal was closed. Quit properly then, so that everything is saved.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: app.screens.quit())
    try:
        app.run()
    finally:
        save_errors = app.shut_down()
    if save_errors:
        raise PongError(" ".join(save_errors))


def _run_duel(arguments: argparse.Namespace) -> None:
    from pong.bots.schedule import make_schedule
    from pong.bots.tournament import Tournament
    from pong.cli.duel import expand_wildcards, play_and_print

    seed = _choose_seed(arguments)
    names = expand_wildcards(arguments.players)
    schedule = make_schedule(len(names), arguments.matches, seed)
    bots = [find_bot(name) for name in names]
    options = _load_options(arguments).current
    mode = arguments.mode or DEFAULT_MODE
    if MODES[mode].side_count != 2:
        raise PongError(f"A duel needs a game for two, and {mode} is for one.")
    sizes_and_speeds = setup_from_options(options, bots_only=True)
    tournament = Tournament(
        bots, schedule, load_rules(mode), sizes_and_speeds, options.paddle.speed
    )

    # The report ends with a command that shows a match between the best two players again. That
    # command needs the same mode and the same options file.
    flags_for_final = []
    if arguments.mode:
        flags_for_final += ["--mode", arguments.mode]
    if "options" in arguments:
        flags_for_final += ["--options", str(arguments.options)]
    play_and_print(tournament, seed, flags_for_final)


def _run_new(arguments: argparse.Namespace) -> None:
    print(write_example(arguments.kind, arguments.name))


def _run_options(arguments: argparse.Namespace) -> None:
    """Print every setting, with where its value came from, such as the file or a flag."""
    options = _load_options(arguments)
    for warning in options.ignored_file_warnings():
        print(warning, file=sys.stderr)
    note = "" if options.path.exists() else ", which does not exist yet"
    print(f"# The options file is {os.path.realpath(options.path)!r}{note}")
    print(format_report(options.current, options.source_of), flush=True)


def _run_controller(arguments: argparse.Namespace) -> None:
    from pong.cli import terminal
    from pong.cli.check import Check

    if arguments.action in ("watch", "check"):
        settings = _load_options(arguments).current.controller
        with terminal.open_port_manager(settings, port_was_typed="port" in arguments) as manager:
            if arguments.action == "watch":
                terminal.watch(manager)
            else:
                Check(manager).run()
    elif arguments.action == "sketch":
        terminal.write_sketches(arguments.folder)
    else:
        terminal.show_boards()
