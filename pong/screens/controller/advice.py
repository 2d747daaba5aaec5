"""What the player should know or decide about the boards, in two lines at most."""

from collections.abc import Callable
from functools import partial

from pong.decoding.lines import P1
from pong.decoding.sketch_calibration import TAUGHT
from pong.game.objects import PARTNER
from pong.input.controller.connection import SerialConnection
from pong.input.controller.controller import Controller
from pong.input.controller.ports import Board
from pong.input.knob import Knob
from pong.screens.hints import SIDES
from pong.screens.notices import SHOW_BRIEFLY, Prompt
from pong.screens.screen import Context


def shortcut(context: Context, key: str) -> bool:
    """The controller's keys work on every screen. Says whether this was one of them."""
    keys, port_manager, screens = (
        context.options.now.keys,
        context.controllers.port_manager,
        context.screens,
    )
    if key == keys.controller:
        screens.open_controller()
    elif key == keys.next_format and context.controllers.can_be_taught:
        screens.open_teach()
    elif key == keys.release and port_manager.holds_a_port and not screens.ball_in_flight:
        port_manager.release()
        context.notices.clear()
    else:
        return False
    return True


def advice(context: Context) -> list[Prompt]:
    """Once a frame."""
    if not (
        context.controllers.sources
        or context.controllers.port_manager.unused
        or context.controllers.port_manager.released
    ):
        return []
    if context.exhibit and (context.controllers.port_manager.working or context.screens.has_played):
        return _for_visitors(context)
    for controller in context.controllers.take_news():
        one_heard = controller.style is P1 and not all(controller.wired)
        more = " If it has another knob, turn that to both ends." if one_heard else ""
        context.notices.say_next(
            f"Connected: {controller.source.board}.{more}", SHOW_BRIEFLY * (1 + one_heard)
        )
    if context.controllers.port_manager.released:
        return _offer(context)
    return _with_offer(context, _trouble(context) or _unproved(context))


def _for_visitors(context: Context) -> list[Prompt]:
    """Only what they can do, or tell someone. They open no ports."""
    controllers = context.controllers
    if any(controller.is_unheard(knob) for controller, knob in controllers.places):
        return [Prompt("Turn each knob to both ends.")]
    gone = controllers.in_use and not any(
        controller.source.live for controller in controllers.in_use
    )
    return [Prompt("The knobs are not connected.", lasting=True)] if gone else []


def while_waiting(context: Context) -> list[Prompt]:
    """For a rally that stands still, because a knob has gone."""
    troubles = [controller.source.trouble for controller in context.controllers.in_use]
    cause = _first_sentence(next(filter(None, troubles), "Turn the knob to both ends."))
    way_on = f"Play resumes when it is back. To go on with the keys, press {context.key('serve')}."
    return _with_offer(context, [Prompt(f"{cause} {way_on}")])


def _with_offer(context: Context, prompts: list[Prompt]) -> list[Prompt]:
    if offer := _offer(context):
        return [each._replace(words=_first_sentence(each.words)) for each in prompts] + offer
    return prompts


# ---- Boards that the game asks about ----


def _offer(context: Context) -> list[Prompt]:
    """A stray key must not reset a printer, so there are times when Y is no answer."""
    port_manager, keys = context.controllers.port_manager, context.options.now.keys
    if port_manager.released:
        return [_take_back(context)]
    offers = port_manager.offers
    if not offers:
        return []
    if context.exhibit:  # it has no controller screen, so it asks about one board at a time
        offers = offers[:1]
    several = len(offers) > 1
    words = f"Found {len(offers)} boards." if several else f"Found {offers[0]}."
    answers: dict[str, Callable[[], object]] = {}
    if port_manager.working:
        words += f" To add a second box, press {context.key('controller')}."
    elif context.screens.ball_in_flight:
        words += f" To connect, pause first: {context.key('pause')}."
    elif several:
        words += f" Press {context.key('accept')} to pick your controller."
        answers[keys.accept] = context.screens.open_controller
    else:
        words += f" Press {context.key('accept')} if it is your controller (this resets it)."
        answers[keys.accept] = partial(_accept, context, offers[0])
    if keys.decline:
        words += f" If not, press {context.key('decline')}."
        answers[keys.decline] = partial(port_manager.decline, offers)
    return [Prompt(words, answers)]


def _accept(context: Context, board: Board) -> None:
    port_manager = context.controllers.port_manager
    if not (port_manager.working or context.screens.ball_in_flight):  # since the offer was drawn
        port_manager.accept(board)


def _take_back(context: Context) -> Prompt:
    """If the user has given that key to something else, the controller screen can do its job."""
    port_manager, key = context.controllers.port_manager, context.options.now.keys.release
    ports = " and ".join(board.device for board in port_manager.released)
    label = context.key("release" if key else "controller")
    words = f"{ports} is free: upload now. Then press {label} to take it back."
    return Prompt(words, {key: port_manager.take_back}, lasting=True)


# ---- Boards that do not work, or not surely ----


def _trouble(context: Context) -> list[Prompt]:
    port_manager, in_a_rally = context.controllers.port_manager, context.screens.ball_in_flight
    for connection in reversed(port_manager.connections):  # the newest first
        back = any(board.identity == connection.board.identity for board in port_manager.unused)
        if back and not (connection.problem and connection.problem.is_no_controller):
            continue  # its offer says all that there is to say
        if connection.problem:
            lasting = connection.is_open and connection.problem.is_no_controller
            return [Prompt(_with_cure(context, connection), {}, lasting and not in_a_rally)]
        if not connection.live:
            return [Prompt(f"Connecting to {connection.board}... The keys work meanwhile.")]
    return []


def _with_cure(context: Context, connection: SerialConnection) -> str:
    if connection.problem and not context.exhibit:  # the keys that would cure it do nothing there
        if connection.problem.is_silence:
            return (
                f"{_first_sentence(connection.trouble)} Press {context.key('controller')} for help."
            )
        if connection.problem.teach_may_help:
            return f"{connection.trouble} Press {context.key('next_format')} to teach it."
    return connection.trouble


def _unproved(context: Context) -> list[Prompt]:
    if context.screens.ball_in_flight:
        return []
    places = context.controllers.places
    for seat, (controller, knob) in enumerate(places):
        if seat >= PARTNER and seat not in context.controls.paddles:
            continue
        several = len(context.controllers.in_use) > 1 or all(controller.wired)
        if words := doubt(context, controller, knob, SIDES[seat].lower(), several):
            return [Prompt(words, lasting=True)]
    return []


def doubt(
    context: Context, controller: Controller, knob: Knob, whose: str, several: bool = True
) -> str:
    """What this knob has yet to bear out, if anything."""
    n, teach = controller.knobs.index(knob), f"press {context.key('next_format')}"
    if (
        n == 1
        and controller.source.live
        and controller.second_knob
        and controller.second_knob.is_likely
    ):
        turn = f"To use a {whose} knob, turn it briskly to both ends and back, by itself."
        return f"{turn} If this stays, {teach} to teach it."
    name, proof = f"the {whose} knob" if several else "the knob", controller.proofs[n]
    if controller.is_unheard(knob):
        return f"Turn {name} to both ends, so that the board notices it. If not, check its wires."
    if not controller.is_unproved(knob):
        return ""
    if controller.style.name == TAUGHT:
        cure = f"If this stays, {teach} again, or upload our sketch."
    elif proof.falls_short(knob.walls):
        went = (
            f"went only from {proof.low:g} to {proof.high:g}, of {knob.ends[0]} to {knob.ends[1]}"
        )
        return f"The number of {name} {went}. If it was at both ends, {teach} to teach it."
    else:
        cure = f"If this stays, {teach} to teach it."
    return f"Turn {name} to both ends, and pause at each. {cure}"


def _first_sentence(words: str) -> str:
    return words.partition(". ")[0].removesuffix(".") + "."
