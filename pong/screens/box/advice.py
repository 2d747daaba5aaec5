"""What the player should know or decide about the boards, as prompts for the notices."""

from collections.abc import Callable
from functools import partial

from pong.input.box.link import Link
from pong.input.box.ports import Board
from pong.screens.notices import SHOW_BRIEFLY, Prompt
from pong.screens.screen import Context
from pong.sketches.numbers import NUMBERS
from pong.sketches.problems import Cause, Problem


def advice(context: Context) -> list[Prompt]:
    return ([] if context.hub.released else _trouble(context)) + offer(context)


def offer(context: Context) -> list[Prompt]:
    """A stray key must not reset a printer, so there are times when Y is no answer."""
    hub, keys, offers = context.hub, context.options.now.keys, context.hub.offers
    if hub.released:
        return [_take_back(context)]
    if not offers or (hub.working and context.exhibit):
        return []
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
    hub, key = context.hub, context.options.now.keys.release
    ports = " and ".join(board.device for board in hub.released)
    words = f"{ports} is free: upload now. Then press {_release_key(context)} to take it back."
    return Prompt(words, {key: hub.take_back}, lasting=True)


def _release_key(context: Context) -> str:
    """If the user has given that key to something else, the controller screen can do its job."""
    return context.key("release" if context.options.now.keys.release else "controller")


def upload_hint(context: Context) -> str:
    """For wherever the game says to flash a sketch: on some systems, an open port blocks that."""
    key = _release_key(context)
    return f" Before an upload, press {key} to free the port." if context.hub.holds_a_port else ""


def _accept(context: Context, board: Board) -> None:
    if not (context.hub.working or context.screens.ball_in_flight):  # since the offer was drawn
        context.hub.accept(board)


def greet(context: Context, link: Link) -> None:
    if link.style.name == NUMBERS and not context.exhibit:
        teach = f"If the paddle does not go from wall to wall, press {context.key('next_format')}."
        context.notices.say_next(f"Connected: {link.board}. {teach}", 2 * SHOW_BRIEFLY)
    else:
        context.notices.say_next(f"Connected: {link.board}.", SHOW_BRIEFLY)


def _trouble(context: Context) -> list[Prompt]:
    hub = context.hub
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
