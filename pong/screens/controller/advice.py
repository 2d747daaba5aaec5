"""Chooses the notices about boards and knobs, and handles the keys that open their screens.

In every frame, the app asks `controller_advice` what to show at the bottom of the window. That may
be an offer, a board's problem, or a reminder to turn a knob.

The full sketch takes a pin to be empty until its knob is turned down once. Until then, that knob
is *unnoticed*.
"""

from collections.abc import Callable
from functools import partial

from pong.decoding.formats import OWN_PROTOCOL
from pong.input.controller.controller import Controller
from pong.input.controller.messages import describe
from pong.input.controller.ports import Board
from pong.screens.hints import ROLE_NAMES
from pong.screens.notices import BRIEF_NOTICE_SECONDS, NOTICE_SECONDS, Prompt
from pong.screens.screen import Context


def handle_controller_key(context: Context, key: str) -> bool:
    """Handle a keyboard key that works on every screen. Return whether it did anything.

    There are three: for the controller screen, for the wizard, and for releasing the ports.
    """
    keys = context.options.current.keys
    screens = context.screens
    if key == keys.controller:
        screens.open_controller_screen()
    elif key == keys.set_up and context.controllers.can_open_wizard:
        screens.open_wizard()
    elif key == keys.release and context.port_manager.holds_a_port and not screens.ball_in_flight:
        context.port_manager.release()
        context.notices.clear()
    else:
        return False
    return True


def controller_advice(context: Context) -> list[Prompt]:
    """Return what the player should know or decide about the boards in this frame."""
    port_manager = context.port_manager
    if not (
        context.controllers.sources or port_manager.unopened_boards or port_manager.released_boards
    ):
        return []
    if port_manager.released_boards:
        return [_upload_prompt(context)]
    if context.screens.is_wizard_open:  # its pages explain any problems themselves
        return [] if port_manager.has_working_board else _offer(context)
    knobs = _knobs_playing(context) if context.screens.is_at_title else []
    if context.is_exhibit and (port_manager.has_working_board or context.screens.has_played):
        return _advice_for_visitors(context) + knobs
    for controller in context.controllers.take_newly_connected():
        _announce(context, controller)
    _warn_if_out_of_range(context)
    if context.screens.is_at_title:
        problems = _connection_problems(context) + _unnoticed_knob(context)
        return _offer(context) + problems + _unused_boards(context) + knobs
    return (_connection_problems(context) or _unnoticed_knob(context))[:1] + _offer(context)


def advice_while_waiting(context: Context) -> list[Prompt]:
    """Return the advice for a rally that is frozen because a knob stopped giving readings."""
    if context.port_manager.released_boards:
        return [_upload_prompt(context)]

    cause = "Turn the knob to both ends."
    how_to_continue = f"To go on with the keys, press {context.key_label('serve')}."
    for controller in context.controllers.in_use:
        source = controller.source
        if source.problem:
            cause = source.problem_summary
            plug_in = f"Plug it in again, and press {context.key_label('accept')} if asked."
            how_to_continue = f"{plug_in} {how_to_continue}"
            break
    return [Prompt(cause, how_to_continue), *_offer(context)]


def _advice_for_visitors(context: Context) -> list[Prompt]:
    """Return what an exhibit's visitors can fix, or report to the staff. It has no offers."""
    controllers = context.controllers
    if any(controller.is_unnoticed(knob) for controller, knob in controllers.by_role.values()):
        return [Prompt("Turn each knob to both ends.")]
    expects_knobs = controllers.in_use or (
        context.screens.is_at_title and context.port_manager.offers
    )
    if expects_knobs and not any(source.is_live for source in controllers.sources):
        return [Prompt("The knobs are not connected.", is_lasting=True)]
    return []


def _knobs_playing(context: Context) -> list[Prompt]:
    """Return the title's line that says which knobs work, if any controller is giving readings."""
    controllers = context.controllers
    boards = [each.source.board for each in controllers.in_use if each.source.is_live]
    if not boards:
        return []
    names = [
        ROLE_NAMES[role].lower()
        for role, (controller, knob) in controllers.by_role.items()
        if controller.is_playing(knob)
    ]
    if len(names) > 1:
        headline = f"The {', '.join(names[:-1])} and {names[-1]} knobs are playing."
    else:
        headline = f"Only the {names[0]} knob is playing." if names else "No knob is playing."
    if context.is_exhibit:  # the key for the wizard does not work there
        return [Prompt(headline)]
    connected = f"Connected: {' and '.join(map(str, boards))}."
    return [
        Prompt(headline, f"{connected} Press {context.key_label('set_up')} to set up the knobs.")
    ]


def _unused_boards(context: Context) -> list[Prompt]:
    """Return a line for each board that gives readings, but has not been set up or has no room."""
    prompts = []
    for connection in context.port_manager.connections:
        if connection.is_live and not context.controllers.controller_of(connection):
            prompts.append(
                Prompt(f"{connection.board} is not used: only two controllers can play.")
            )
        elif connection.is_live and connection.needs_wizard:
            key = context.key_label("set_up")
            prompts.append(Prompt(f"{connection.board} is not set up. Press {key} to set it up."))
    return prompts


def _announce(context: Context, controller: Controller) -> None:
    """Tell the player that a controller has just started to work."""
    board = controller.source.board
    text = f"Connected: {board}."
    seconds = BRIEF_NOTICE_SECONDS
    if controller.source.format is OWN_PROTOCOL and not all(controller.is_knob_wired):
        # It runs the game's own sketch, so a second knob may be there but still unnoticed.
        text += " If it has another knob, turn that to both ends."
        seconds += BRIEF_NOTICE_SECONDS
    if not context.screens.is_at_title:  # the title says it already
        context.notices.enqueue(text, seconds)
    # The game cannot recognise a board that has no USB serial number, so it asks in every run.
    if context.port_manager.must_ask_each_time(board):
        key = context.key_label("controller")
        tip = f"To connect without being asked, press {key} and choose Always use this port."
        context.notices.show_once(tip, NOTICE_SECONDS)


def _warn_if_out_of_range(context: Context) -> None:
    if context.controllers.has_knob_out_of_range:
        key = context.key_label("set_up")
        text = f"A knob is turning far past the end of its range. Press {key} to set it up."
        context.notices.show_once(text, NOTICE_SECONDS)


# ---- Boards that the game asks about ----


def _offer(context: Context) -> list[Prompt]:
    """Return a list with the prompt that offers a board, or an empty list if there is none.

    The accept key, usually Y, is left out of the answers during a rally, or if a controller already
    works. A press is then likely to be an accident, and it could restart someone's printer.
    """
    port_manager = context.port_manager
    # An exhibit has no controller screen to pick from, so it offers one board at a time.
    boards = port_manager.offers[:1] if context.is_exhibit else port_manager.offers
    if not boards:
        return []
    keys = context.options.current.keys
    accept_key = context.key_label("accept")
    found = f"Found {len(boards)} boards." if len(boards) > 1 else f"Found {boards[0]}."
    answers: dict[str, Callable[[], object]] = {}
    detail = ""
    if port_manager.has_working_board:
        action = f"To add a second controller, press {context.key_label('controller')}."
    elif context.screens.ball_in_flight:
        action = f"To connect, pause first: {context.key_label('pause')}."
    elif len(boards) > 1:
        action = f"Press {accept_key} to pick your controller."
        answers[keys.accept] = context.screens.open_controller_screen
    else:
        action = f"Is it your controller? Press {accept_key} to connect."
        detail = "That restarts the board, but keeps its sketch."
        answers[keys.accept] = partial(_accept, context, boards[0])
    if keys.decline:
        noun = "boards" if len(boards) > 1 else "board"
        detail += f" To leave the {noun} alone, press {context.key_label('decline')}."
        answers[keys.decline] = partial(port_manager.decline, boards)
    return [Prompt(f"{found} {action}", detail.strip(), answers)]


def _accept(context: Context, board: Board) -> None:
    # Check again: since the offer was drawn, a board may have begun to work, or a rally started.
    if not (context.port_manager.has_working_board or context.screens.ball_in_flight):
        context.port_manager.accept(board)


def _upload_prompt(context: Context) -> Prompt:
    """Return the prompt that says how to open the released ports again after an upload."""
    port_manager = context.port_manager
    key = context.options.current.keys.release
    # `key` is empty if the player uses it for something else. Then name the key of the controller
    # screen, which has a row that connects again.
    label = context.key_label("release" if key else "controller")
    ports = " or ".join(board.device for board in port_manager.released_boards)
    text = f"Upload your sketch to {ports} now. Then press {label} to connect again."
    return Prompt(text, answers={key: port_manager.reopen_released_ports}, is_lasting=True)


# ---- Boards and knobs that do not work ----


def _connection_problems(context: Context) -> list[Prompt]:
    """Return a prompt for each board that has a problem or is still connecting, newest first."""
    port_manager = context.port_manager
    unopened = {board.identity for board in port_manager.unopened_boards}
    plugged_in = {board.identity for board in port_manager.boards}
    prompts = []
    for connection in reversed(port_manager.connections):
        board, problem = connection.board, connection.problem
        # Failing means that the port opened, but the board did not act like a controller.
        has_failed = problem is not None and problem.may_be_another_device
        is_declined = port_manager.permissions.is_declined(board)
        if board.identity in unopened and (is_declined or not has_failed):
            continue  # the offer to connect it is shown instead, or else nothing
        if board.identity not in plugged_in and context.screens.is_at_title:
            continue
        if problem:
            summary, advice = describe(problem, board.device)
            if problem.wizard_may_help and not context.is_exhibit:
                advice += f" Press {context.key_label('set_up')} to set it up."
            is_lasting = has_failed and connection.is_open and not context.screens.ball_in_flight
            prompts.append(Prompt(summary, advice.strip(), {}, is_lasting))
        elif not connection.is_live:
            prompts.append(Prompt(f"Connecting to {board}...", "The keys work meanwhile."))
    return prompts


def _unnoticed_knob(context: Context) -> list[Prompt]:
    """Return a reminder to turn an unnoticed knob, if a player needs that knob."""
    if context.screens.ball_in_flight:
        return []
    controllers = context.controllers
    for role, (controller, knob) in controllers.by_role.items():
        # A partner has a paddle only on some courts.
        is_playing = not role.is_partner or role in context.controls.paddles
        if is_playing and controller.is_unnoticed(knob):
            has_several = len(controllers.in_use) > 1 or all(controller.is_knob_wired)
            name = f"the {ROLE_NAMES[role].lower()} knob" if has_several else "the knob"
            headline = f"Turn {name} to both ends, so that the board notices it."
            return [Prompt(headline, "If it does not, check its wires.", is_lasting=True)]
    return []
