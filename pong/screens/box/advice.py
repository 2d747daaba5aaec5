"""What the player should know or decide about the boards, as prompts for the notices."""

from collections.abc import Callable
from functools import partial

from pong.input.box.ports import Board
from pong.input.box.source import Source
from pong.screens.notices import SHOW_BRIEFLY, Prompt
from pong.screens.screen import Context
from pong.sketches.numbers import NUMBERS
from pong.sketches.problems import Cause, Problem


def shortcut(context: Context, key: str) -> bool:
    """The controller's keys work on every screen. Says whether this was one of them."""
    keys, hub, screens = context.options.now.keys, context.boxes.hub, context.screens
    if key == keys.controller:
        screens.open_controller()
    elif key == keys.next_format and context.boxes.can_be_taught:
        screens.open_teach()
    elif key == keys.release and hub.holds_a_port and not screens.ball_in_flight:
        hub.release()
        context.notices.clear()
    else:
        return False
    return True


def advice(context: Context) -> list[Prompt]:
    """Once a frame."""
    for source in context.boxes.take_news():
        _greet(context, source)
    return ([] if context.boxes.hub.released else _trouble(context)) + _offer(context)


def while_waiting(context: Context) -> list[Prompt]:
    """For a rally that stands still, because a knob has gone."""
    troubles = [box.source.trouble for box in context.boxes.in_use]
    cause = next(filter(None, troubles), "Waiting for the knob.")
    way_on = f"Play resumes when it is back. To go on with the keys, press {context.key('serve')}."
    return [Prompt(cause), Prompt(way_on), *_offer(context)]


def _offer(context: Context) -> list[Prompt]:
    """A stray key must not reset a printer, so there are times when Y is no answer."""
    hub, keys, offers = context.boxes.hub, context.options.now.keys, context.boxes.hub.offers
    if hub.released:
        return [_take_back(context)]
    if not offers or (context.exhibit and (hub.working or context.screens.has_played)):
        return []  # visitors open no ports
    if context.exhibit:  # it has no controller screen, so it asks about one board at a time
        offers = offers[:1]
    several = len(offers) > 1
    words = f"Found {len(offers)} boards." if several else f"Found {offers[0]}."
    answers: dict[str, Callable[[], object]] = {}
    if hub.working:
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
        answers[keys.decline] = partial(hub.decline, offers)
    return [Prompt(words, answers)]


def _take_back(context: Context) -> Prompt:
    hub, key = context.boxes.hub, context.options.now.keys.release
    ports = " and ".join(board.device for board in hub.released)
    words = f"{ports} is free: upload now. Then press {_release_key(context)} to take it back."
    return Prompt(words, {key: hub.take_back}, lasting=True)


def _release_key(context: Context) -> str:
    """If the user has given that key to something else, the controller screen can do its job."""
    return context.key("release" if context.options.now.keys.release else "controller")


def upload_hint(context: Context) -> str:
    """For wherever the game says to flash a sketch: on some systems, an open port blocks that."""
    key = _release_key(context)
    return (
        f" Before an upload, press {key} to free the port."
        if context.boxes.hub.holds_a_port
        else ""
    )


def _accept(context: Context, board: Board) -> None:
    if not (
        context.boxes.hub.working or context.screens.ball_in_flight
    ):  # since the offer was drawn
        context.boxes.hub.accept(board)


def _greet(context: Context, link: Source) -> None:
    if link.style.name == NUMBERS and not context.exhibit:
        teach = f"If the paddle does not go from wall to wall, press {context.key('next_format')}."
        context.notices.say_next(f"Connected: {link.board}. {teach}", 2 * SHOW_BRIEFLY)
    else:
        context.notices.say_next(f"Connected: {link.board}.", SHOW_BRIEFLY)


def _trouble(context: Context) -> list[Prompt]:
    hub = context.boxes.hub
    for link in reversed(hub.links):  # the newest first
        back = any(board.identity == link.board.identity for board in hub.unused)
        if back and link.problem and link.problem.cause is not Cause.LET_GO:
            continue  # its offer says all that there is to say
        if link.problem and context.exhibit:  # the keys that would cure it do nothing there
            return [Prompt(link.trouble)]
        if link.problem:
            words = link.trouble + _cure(context, link.problem)
            if link.is_open and link.problem.cause is not Cause.RESTING:
                answers = {context.options.now.keys.release: hub.release}
                return [Prompt(words + upload_hint(context), answers)]
            return [Prompt(words)]
        if not link.live:
            return [Prompt(f"Connecting to {link.board}... The keys work meanwhile.")]
    return []


def _cure(context: Context, problem: Problem) -> str:
    teach = f" Press {context.key('next_format')} to teach the game your knob"
    if problem.is_silence:
        return f"{teach}, or {context.key('controller')} to choose a request or Firmata."
    return f"{teach}." if problem.teach_may_help else ""
