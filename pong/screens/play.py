"""Shows a match. It passes input to the referee, and draws and sounds what happens.

The `Referee` runs the match, and returns the events of each tick. The `CourtView` draws the court,
and `Banners` announces things such as "Match point". Lengths are in court units.
"""

from math import copysign

from pong.game.match import Match
from pong.game.objects import (
    LEFT,
    RIGHT,
    TICK_SECONDS,
    EventKind,
    Role,
    clamp,
    direction_of,
    opposite_side,
)
from pong.input.events import Action, InputEvent
from pong.input.gestures import GESTURE_DELAY
from pong.options.schema import Options
from pong.play.modes import DOUBLES_MODE
from pong.play.referee import MatchPlan, Referee
from pong.saved.party import Guest, options_for_guests
from pong.saved.records import Records
from pong.screens.banners import Banners
from pong.screens.controller.advice import advice_while_waiting
from pong.screens.hints import (
    draw_floor_hint,
    draw_hint,
    draw_paddle_hint,
    has_knobs_but_no_button,
    how_to_move_paddle,
    prompt_to,
    role_has_device,
)
from pong.screens.notices import BRIEF_NOTICE_SECONDS
from pong.screens.screen import Context, Screen
from pong.view.canvas import Canvas
from pong.view.court_view import CourtView, text_colour
from pong.view.digits import score_layout
from pong.view.sound import COUNTDOWN_TONE, PARTNER_JOINED_TONE, PARTNER_LEFT_TONE

# One button both serves and pauses. A player may press it to serve just after the ball has been
# served anyway. So for this long after a serve, the button does not pause.
LATE_SERVE_SECONDS = 0.3
TAKE_OVER_HINT_POINTS = 3  # after this many, the player seems happy to play the computer

# Where the hints go. Each x is a distance to the left or to the right of the centre.
PADDLE_HINT_Y = 74
PADDLE_HINT_X = 116
PARTNERS_HINT_Y = 176  # on a court with partners, below the extra paddles and any goals
BACK_PADDLE_HINT_X = 266  # in doubles, where the partner's paddle is nearer to the net
TAKE_OVER_HINT_X = 190
FLOOR_HINT_Y = 138  # for a paddle that slides along the bottom, as in Breakout
SERVE_HINT_Y = 149
ONE_PLAYER_SERVE_HINT_Y = 182  # lower, to leave room for the hint at FLOOR_HINT_Y
PARTNERS_SERVE_HINT_Y = 250
NO_RECORD_HINT_Y = 284

# "Partner joined" is shown this far behind the paddle, so that it does not cover a banner.
PARTNER_MESSAGE_OFFSET = 60
MAX_PARTNER_MESSAGE_X = 350  # these two keep it inside the court
MAX_PARTNER_MESSAGE_Y = 270


class PlayScreen(Screen):
    """The screen of one match. Creating it raises `PongError` if the game cannot be loaded."""

    hides_pointer = True
    redraws_when_knob_moves = True
    wizard_may_open = True  # between rallies, if a new controller needs it

    def __init__(self, context: Context, plan: MatchPlan, seed: int) -> None:
        super().__init__(context)
        self.guests = _guests_who_play(context, plan)
        plan = plan._replace(unattended=context.is_exhibit)
        seats = context.controls.seats
        records = Records(context.store)
        self.referee = Referee(plan, self.options, seats, records, seed, context.launch.bots)
        for problem in self.referee.warnings:  # mistakes in a file that describes the game
            context.notices.enqueue(problem)
        self.match = self.referee.match
        self.view = CourtView(self.match)
        self.banners = Banners(context, self.match, is_final=plan.is_final)
        self.seconds_since_rally = 0.0
        self.last_countdown_number = 0  # in the previous tick
        self.serves_with_stand_in = 0
        top_ten = records.top_ten(plan.mode)  # it is empty for a game with two sides
        self.score_to_beat = top_ten[0].points if top_ten else 0
        # By role: for how much longer "Partner joined" or "Partner left" is shown.
        self.partner_message_seconds: dict[Role, float] = {}
        self.apply_options()

    @property
    def options(self) -> Options:
        """The options for this match. In a party they have the guests' names and handicaps."""
        options = self.context.options.current
        return options_for_guests(self.guests, options) if self.guests else options

    def apply_options(self) -> None:
        """Pass the options to the referee, and tell the controls which paddles people move."""
        self.referee.configure(self.options)
        self.view.save_previous_positions()  # the view draws between those and the next positions
        self._assign_paddles()

    def _assign_paddles(self) -> None:
        self.assigned_court = self.match.court
        human_sides = [person.seat.role.side for person in self.referee.people]
        paddles = [paddle for paddle in self.match.court.paddles if paddle.side in human_sides]
        # In doubles, gamepads get the roles that have no knob, so that more people can play.
        is_doubles = self.referee.mode == DOUBLES_MODE
        self.context.controls.assign_paddles(paddles, gamepads_avoid_knobs=is_doubles)

    def reload_game_files(self) -> None:
        """Load the game's files again, because someone has edited one during the match."""
        has_court_changed = self.referee.reload_rules(self.context.notices.show)
        if has_court_changed:
            self.view = CourtView(self.match)
            self.apply_options()

    def player_name(self, side: int) -> str:
        """Return the name to show for a side. It is empty for a person who has given none."""
        bots = self.referee.bots
        if side in bots:
            return bots[side].short_name(opponent=bots.get(opposite_side(side)))
        if self.referee.is_computer(side):
            return f"Computer ({self.referee.level})"
        return self.options.left.name if side == LEFT else self.options.right.name

    # ---- Input ----

    def on_input(self, event: InputEvent) -> None:
        """Serve or pause. Paddles are not moved here, because the referee reads the devices."""
        keys = self.context.options.current.keys
        match = self.match
        is_button = event.action is Action.BUTTON  # on a controller or a gamepad
        is_click = event.action is Action.CLICK
        is_serve_press = is_button or event.key == keys.serve
        # A right click and a gamepad's B or Start arrive as BACK. So does Esc, but the only key
        # that opens the menu is `keys.pause`, which the player may have changed.
        is_menu_button = event.action is Action.BACK and not event.key
        # During a rally (`in_play`), `match.ticks` counts from the serve.
        has_just_served = match.in_play and match.ticks * TICK_SECONDS < LATE_SERVE_SECONDS
        if event.key == keys.pause or is_menu_button:
            self.context.screens.open_menu(event.side)
        elif self.referee.unplugged_seats and is_serve_press:
            # The match has stopped because a knob was unplugged. Go on with the keys instead.
            self.referee.go_on_without_knobs()
        elif event.key == keys.serve_again or (is_click and match.in_play):
            self.referee.serve_again()  # repeats a serve that nobody has returned yet
        elif (match.awaits_button and (is_serve_press or is_click)) or self._is_knob_serve(event):
            self.referee.serve()
        elif is_button and not has_just_served:
            self.context.screens.open_menu(event.side)

    def _is_knob_serve(self, event: InputEvent) -> bool:
        """Return whether a player who has no button turned a knob back and forth to serve.

        A player who has just missed the ball may still be swinging the knob. So a turn does not
        count until `GESTURE_DELAY` seconds after the rally.
        """
        return (
            event.action is Action.BACK_AND_FORTH
            and self._is_waiting_for_manual_serve()
            and has_knobs_but_no_button(self.context)
            and self.seconds_since_rally > GESTURE_DELAY
        )

    def _is_waiting_for_manual_serve(self) -> bool:
        # `awaits_button` means that a button would serve now. It is also true while the match is
        # waiting to serve automatically.
        return self.match.awaits_button and self.match.setup.manual_serve

    def resume(self) -> None:
        """Count "3, 2, 1" after a pause, so that the players can get ready."""
        self.referee.start_countdown()

    def on_focus_lost(self) -> None:
        """Pause by opening the menu, because the player has gone to another window."""
        if not self.context.is_exhibit:  # an exhibit may have no button to close the menu
            self.context.screens.open_menu()

    # ---- The match ----

    def tick(self) -> None:
        """Play one tick of the match, with its effects and sounds. At the end, show the result."""
        self.view.save_previous_positions()
        if self._is_waiting_for_board():
            return
        events = self.referee.tick()  # None if the match stood still, as in a countdown
        if self.match.in_play:
            self.seconds_since_rally = 0
        else:
            self.seconds_since_rally += TICK_SECONDS
        if events is not None:
            self.view.after_tick(events, self.context.theme)
        if self.match.court is not self.assigned_court:  # the rules have had it built anew
            self._assign_paddles()
        self.banners.rally_to_beat = self.referee.rival_keeper.rally_to_beat
        self.banners.tick(events or [])
        self._sound_countdown()
        if self.referee.partners:  # this court has paddles for partners
            self._announce_partners()
        if events:
            self.context.play_event_sounds(self.match.rules, events)
            if events[-1].kind is EventKind.SERVE and self.referee.stand_in.side is not None:
                self.serves_with_stand_in += 1
            if events[-1].kind is EventKind.END:
                self._save_party_result()
                self.context.screens.show_result()

    def serving_side(self) -> int | None:
        """Return the side that is about to serve, or None. The app lights that side's LED."""
        match = self.match
        return None if match.in_play or match.is_over else match.server

    def _is_waiting_for_board(self) -> bool:
        """Return whether to delay an automatic serve, because an Arduino is still connecting.

        That board may need the wizard, which cannot open once a rally has begun.
        """
        if self.match.in_play or self.match.setup.manual_serve or self.context.is_exhibit:
            return False
        return self.context.port_manager.is_connecting

    def _sound_countdown(self) -> None:
        """Beep for each new number of the countdown. The arcade game has only its own sounds."""
        number = self.referee.countdown_number
        if number and number != self.last_countdown_number and not self.match.court.is_arcade:
            self.context.play_tone(COUNTDOWN_TONE)
        self.last_countdown_number = number

    def _announce_partners(self) -> None:
        """Start a message and play a tone for each partner who has just joined or left."""
        for role, seconds_left in list(self.partner_message_seconds.items()):
            if seconds_left > 0:
                self.partner_message_seconds[role] = seconds_left - TICK_SECONDS
            else:
                del self.partner_message_seconds[role]
        roles_before = set(self.view.joined_roles)  # the partners who played in the previous tick
        roles_now = set(self.referee.joined_partner_roles)
        for role in roles_before.symmetric_difference(roles_now):
            self.partner_message_seconds[role] = BRIEF_NOTICE_SECONDS
            self.context.play_tone(PARTNER_JOINED_TONE if role in roles_now else PARTNER_LEFT_TONE)
        self.view.joined_roles = self.referee.joined_partner_roles

    def _save_party_result(self) -> None:
        """Add the result to the party's standings. After the final, end the party."""
        winner = self.match.scoreboard.winner
        if not self.guests or winner is None:
            return
        names = [guest.name for guest in self.guests]
        scores = self.match.scoreboard.scores
        with self.context.store.edit() as saved:
            party = saved.party
            if party and self.referee.plan.is_final:
                party.champion = names[winner]
                saved.last_party = party
                saved.party = None
            elif party:
                margin = abs(scores[LEFT] - scores[RIGHT])
                party.record_result(names, winner, margin)

    # ---- Drawing ----

    def draw(self, canvas: Canvas, tick_fraction: float) -> None:
        """Draw the court, and the text over it."""
        positions = self.referee.human_positions(tick_fraction)  # of the paddles that people move
        self.view.draw(canvas, tick_fraction, positions, overlay=self._draw_text)

    def draw_behind(self, canvas: Canvas) -> None:
        """Draw the court without hints or banners, as the background of a menu."""
        tick_fraction = 1  # the match is paused, so draw it as the latest tick left it
        positions = self.referee.human_positions(tick_fraction)
        self.view.draw(canvas, tick_fraction, positions, overlay=self.draw_names)

    def draw_names(self, canvas: Canvas, replay: Match | None = None) -> None:
        """Draw the players' names under their scores. They are dim during a rally.

        During a replay, pass the copy of the match that is being shown. The names are then dim
        while that copy is in a rally.
        """
        if len(self.match.paddles_by_side) == 1:  # a mode for one player shows no name
            return
        for side in (LEFT, RIGHT):
            name = self.player_name(side)
            if not name:
                continue
            colour = text_colour(replay or self.match, canvas.theme)
            layout = score_layout(self.match.court)
            x, y = layout.name_position(side)
            _, align = layout.anchors[side]  # line the name up with the score
            for line in name.split(maxsplit=layout.name_lines - 1):
                canvas.draw_text(line, x, y, layout.name_size, colour, align, layout.name_width)
                y += layout.name_size

    def _draw_text(self, canvas: Canvas) -> None:
        self.draw_names(canvas)
        if self.score_to_beat:
            self._draw_score_to_beat(canvas)
        if self.referee.unplugged_seats:  # the match has stopped until their knobs are back
            self.context.notices.draw_in_play(canvas, advice_while_waiting(self.context))
            return
        self._draw_partner_messages(canvas)
        countdown = self.referee.countdown_number
        self.banners.draw(canvas, countdown)
        if not (countdown or self.match.in_play):
            self._draw_hints_before_serve(canvas)
        self.context.notices.draw_in_play(canvas)

    def _draw_score_to_beat(self, canvas: Canvas) -> None:
        """Draw the best earlier score beside the score of a game for one player."""
        score = self.match.scoreboard.scores[LEFT]
        is_beaten = score > self.score_to_beat and not self.referee.record_keeper.broken_rule
        text = "New record" if is_beaten else f"Best: {self.score_to_beat}"
        area = score_layout(self.match.court).area(LEFT, score)
        x = area.x + area.width / 2 + 16
        canvas.draw_text(text, x, area.bottom - 9, size=18, colour=canvas.theme.faint, align=0)

    def _draw_partner_messages(self, canvas: Canvas) -> None:
        for role in self.partner_message_seconds:
            paddle = self.context.controls.paddles.get(role)
            if paddle:
                text = "Partner joined" if role in self.view.joined_roles else "Partner left"
                # Go from the paddle's rail away from the net.
                x = paddle.rail + copysign(PARTNER_MESSAGE_OFFSET, paddle.rail)
                x = clamp(x, -MAX_PARTNER_MESSAGE_X, MAX_PARTNER_MESSAGE_X)
                y = clamp(paddle.y, -MAX_PARTNER_MESSAGE_Y, MAX_PARTNER_MESSAGE_Y)
                canvas.draw_paragraph(text, x, y, size=19, width=90, colour=canvas.theme.accent)

    def _draw_hints_before_serve(self, canvas: Canvas) -> None:
        match = self.match
        if match.serve_count == 0:
            self._draw_paddle_hints(canvas)
            reason = self.referee.record_keeper.broken_rule  # such as "you have a head start"
            if reason:
                text = f"This will not count as a record: {reason}"
                draw_hint(canvas, match.court.net, text, NO_RECORD_HINT_Y)
        self._draw_take_over_hint(canvas)
        if self._is_waiting_for_manual_serve():
            self._draw_serve_hint(canvas, prompt_to(self.context, "serve"))
        elif self.referee.waits_for_partners:
            self._draw_serve_hint(canvas, "Partners: move your paddle to join")

    def _draw_serve_hint(self, canvas: Canvas, text: str) -> None:
        """Draw a line of text below the hints that show the keys."""
        if self.referee.partners:
            y = PARTNERS_SERVE_HINT_Y
        elif len(self.match.paddles_by_side) == 1:
            y = ONE_PLAYER_SERVE_HINT_Y
        else:
            y = SERVE_HINT_Y
        draw_hint(canvas, self.match.court.net, text, y)

    def _draw_paddle_hints(self, canvas: Canvas) -> None:
        """Show each person what moves their paddle, except a partner who has already moved it."""
        paddles = self.context.controls.paddles  # by role
        human_roles = [role for role in paddles if not self.referee.is_computer(role.side)]
        for role in human_roles:
            if not paddles[role].is_vertical:
                draw_floor_hint(canvas, self.context, FLOOR_HINT_Y)
            elif role not in self.view.joined_roles:
                is_behind_partner = not role.is_partner and role.teammate in human_roles
                distance = BACK_PADDLE_HINT_X if is_behind_partner else PADDLE_HINT_X
                x = direction_of(role.side) * distance
                y = PARTNERS_HINT_Y if self.referee.partners else PADDLE_HINT_Y
                draw_paddle_hint(canvas, self.context, role, x, y)

    def _draw_take_over_hint(self, canvas: Canvas) -> None:
        """If the computer is standing in for a player who never came, say how to replace it."""
        side = self.referee.stand_in.side  # None if it is not standing in
        is_early = self.serves_with_stand_in < TAKE_OVER_HINT_POINTS
        if side is not None and is_early and role_has_device(self.context, side):
            text = f"{how_to_move_paddle(self.context, side)}\nto take over"
            x = direction_of(side) * TAKE_OVER_HINT_X
            canvas.draw_paragraph(text, x, PADDLE_HINT_Y, size=21, width=240)


def _guests_who_play(context: Context, plan: MatchPlan) -> list[Guest]:
    """Return the left and the right guest, or an empty list if the match is not a party's."""
    party = context.store.data.party
    if not (plan.is_party and party):
        return []
    return party.finalists if plan.is_final else party.queue[:2]  # the first two in line play next
