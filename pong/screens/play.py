"""The screen of a match. It passes presses to the referee, and draws and sounds the result."""

from math import ceil, copysign

from pong.game.match import Match
from pong.game.objects import LEFT, PARTNER, RIGHT, TICK, EventKind, clamp, direction_of
from pong.input.events import Action, InputEvent
from pong.input.gestures import GESTURE_DELAY
from pong.options.schema import Options
from pong.play.modes import DOUBLES
from pong.play.referee import MatchPlan, Referee
from pong.saved.party import options_for
from pong.saved.records import Records
from pong.screens.banners import Banners
from pong.screens.controller.advice import advice_while_waiting
from pong.screens.hints import (
    draw_floor_hint,
    draw_hint,
    draw_paddle_hint,
    for_paddle,
    has_a_device,
    how_to,
    only_knobs,
)
from pong.screens.notices import BRIEF_NOTICE_SECONDS
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas
from pong.view.court import CourtView, text_colour
from pong.view.digits import DIGITS
from pong.view.sound import GONE, JOINED

LATE_SERVE = 0.3  # seconds; a button this soon after the serve was meant to serve, not to pause


class PlayScreen(Screen):
    hides_pointer = follows_knobs = allows_set_up = True

    def __init__(self, context: Context, plan: MatchPlan, seed: int) -> None:
        super().__init__(context)
        party = context.store.data.party if plan.party else None
        self.guests = (party.finalists if plan.final else party.queue[:2]) if party else []
        plan = plan._replace(unattended=context.exhibit)
        seats, records = context.controls.seats, Records(context.store)
        self.referee = Referee(plan, self.options, seats, records, seed, context.launch.bots)
        for problem in self.referee.problems:
            context.notices.enqueue(problem)
        self.match = self.referee.match
        self.view = CourtView(self.match)
        self.banners = Banners(context, self.match, final=plan.final)
        self.since_rally = 0.0  # seconds
        self.partner_news: dict[int, float] = {}  # by seat: for how long it is still shown
        self.configure()

    @property
    def options(self) -> Options:
        options = self.context.options.current
        return options_for(self.guests, options) if self.guests else options

    def configure(self) -> None:
        self.referee.configure(self.options)
        self.view.save_previous_positions()
        self.context.controls.assign_paddles(
            (p for p in self.match.court.paddles if p.side in self.referee.people),
            spread_out=self.referee.mode == DOUBLES,
        )

    def reload(self) -> None:
        if self.referee.reload(self.context.notices.show):
            self.view = CourtView(self.match)
            self.configure()

    def name(self, side: int) -> str:
        """Empty for a person who has given none."""
        options = self.options
        if rival := self.referee.bots.get(side):
            return rival.short_name(beside=self.referee.bots.get(1 - side))
        if self.referee.is_computer(side):
            return f"Computer ({self.referee.level})"
        return (options.left, options.right)[side].name

    # ---- Input ----

    def on_input(self, event: InputEvent) -> None:
        keys, match = self.context.options.current.keys, self.match
        button, click = event.action is Action.BUTTON, event.action is Action.CLICK
        serve = button or event.key == keys.serve
        just_served = match.in_play and match.ticks * TICK < LATE_SERVE
        if event.key == keys.pause or (event.action is Action.BACK and not event.key):
            self.context.screens.open_menu(event.side)
        elif self.referee.waiting_for and serve:
            self.referee.go_on_without_knobs()
        elif event.key == keys.serve_again or (click and match.in_play):
            self.referee.serve_again()
        elif (match.awaits_button and (serve or click)) or (
            event.action is Action.BACK_AND_FORTH and self._a_turn_serves()
        ):
            self.referee.serve()
        elif button and not just_served:
            self.context.screens.open_menu(event.side)

    def _a_turn_serves(self) -> bool:
        waits = self.match.awaits_button and self.match.setup.manual_serve
        return waits and only_knobs(self.context) and self.since_rally > GESTURE_DELAY

    def resume(self) -> None:
        self.referee.count_down()

    def lose_focus(self) -> None:
        if not self.context.exhibit:  # a visitor may have no way out of the menu
            self.context.screens.open_menu()

    # ---- The match ----

    def tick(self) -> None:
        self.view.save_previous_positions()
        if self._is_waiting_for_board():
            return
        events = self.referee.tick()
        self.since_rally = 0 if self.match.in_play else self.since_rally + TICK
        if events is not None:
            self.view.follow(events, self.context.theme)
        self.banners.tick(events or [])
        if self.referee.partners:
            self._follow_partners()
        if events:
            self.context.sound(self.match.rules, events)
            if events[-1].kind is EventKind.END:
                self._note_party_result()
                self.context.screens.finish()

    def _is_waiting_for_board(self) -> bool:
        """Return whether to hold an automatic serve, as controller set-up may be about to open."""
        if self.match.in_play or self.match.setup.manual_serve or self.context.exhibit:
            return False
        return self.context.port_manager.is_connecting

    def _follow_partners(self) -> None:
        news = self.partner_news.items()
        self.partner_news = {seat: left - TICK for seat, left in news if left > 0}
        for seat in {*self.view.joined} ^ {*self.referee.joined}:
            self.partner_news[seat] = BRIEF_NOTICE_SECONDS
            self.context.play_tone(JOINED if seat in self.referee.joined else GONE)
        self.view.joined = self.referee.joined

    def _note_party_result(self) -> None:
        board, names = self.match.scoreboard, [guest.name for guest in self.guests]
        if not names or board.winner is None:
            return
        with self.context.store.edit() as saved:
            if saved.party and self.referee.plan.final:
                saved.party.champion = names[board.winner]
                saved.party, saved.last_party = None, saved.party
            elif saved.party:
                saved.party.note_result(names, board.winner, abs(board.scores[0] - board.scores[1]))

    def serving_side(self) -> int | None:
        match = self.match
        return None if match.in_play or match.over else match.server

    # ---- The picture ----

    def draw(self, canvas: Canvas, alpha: float) -> None:
        self.view.draw(canvas, alpha, self.referee.human_positions(alpha), self._draw_words)

    def draw_behind(self, canvas: Canvas) -> None:
        self.view.draw(canvas, 1, self.referee.human_positions(1), self.draw_names)

    def draw_names(self, canvas: Canvas, match: Match | None = None) -> None:
        """Over this match, or a replay of it."""
        if len(self.match.teams) == 1:
            return
        digits, ink = (
            DIGITS[self.match.court.digits],
            text_colour(match or self.match, canvas.theme),
        )
        for side in (LEFT, RIGHT):
            if name := self.name(side):
                x, y = digits.name_place(side)
                canvas.text(name, x, y, 27, ink, digits.anchors[side][1], 250)

    def _draw_words(self, canvas: Canvas) -> None:
        self.draw_names(canvas)
        if self.referee.waiting_for:
            self.context.notices.draw_in_play(canvas, advice_while_waiting(self.context))
            return
        for seat in self.partner_news:
            if paddle := self.context.controls.paddles.get(seat):
                words = "Partner joined" if seat in self.view.joined else "Partner left"
                x = clamp(paddle.rail + copysign(60, paddle.rail), -350, 350)  # clear of a banner
                y = clamp(paddle.y, -270, 270)
                canvas.paragraph(words, x, y, 19, 90, canvas.theme.accent)
        countdown = ceil(self.referee.countdown / self.referee.beat)
        self.banners.draw(canvas, countdown)
        if not (countdown or self.match.in_play):
            self._draw_serve_hints(canvas)
        self.context.notices.draw_in_play(canvas)

    def _draw_serve_hints(self, canvas: Canvas) -> None:
        context, match = self.context, self.match
        paddles = context.controls.paddles
        people = [seat for seat in paddles if not self.referee.is_computer(seat % PARTNER)]
        for seat in people if match.serves == 0 else ():
            if not paddles[seat].is_vertical:
                draw_floor_hint(canvas, context, y=138)
            elif seat not in self.view.joined:
                behind_a_partner = seat + PARTNER in people
                x = direction_of(seat % PARTNER) * (280 if behind_a_partner else 116)
                draw_paddle_hint(canvas, context, seat, x, y=74)
        if match.serves == 0 and (no_record_reason := self.referee.record_keeper.no_record_reason):
            draw_hint(
                canvas, match.court.net, f"This will not count as a record: {no_record_reason}", 284
            )
        if (empty := self.referee.stand_in.side) is not None and has_a_device(context, empty):
            canvas.paragraph(
                f"{for_paddle(context, empty)}\nto take over",
                direction_of(empty) * 190,
                74,
                21,
                240,
            )
        if match.awaits_button and match.setup.manual_serve:
            y = 149 if len(match.teams) == 2 else 182
            draw_hint(canvas, match.court.net, how_to(context, "serve"), y)
