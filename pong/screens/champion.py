"""The end of a party: its final, and its champion."""

from functools import partial

from pong.game.collision import Rect
from pong.play.referee import MatchPlan
from pong.saved.party import Party
from pong.screens.celebration import Celebration
from pong.screens.list_screen import HEAD, MenuItem
from pong.screens.menu import Menu
from pong.screens.records import draw_table, party_rows
from pong.screens.screen import Context
from pong.view.canvas import Canvas
from pong.view.sound import CHAMPION


class EndPartyScreen(Menu):
    heading, hold_warning = "End the party", "The standings name the champion"
    width, list_width = 640, 612

    def __init__(self, context: Context, mode: str) -> None:
        super().__init__(context)
        self.mode = mode

    def items(self) -> list[MenuItem]:
        party, items = self.context.store.data.party or Party(), []
        if len(finalists := party.finalists) == 2:
            final = partial(
                self.context.screens.start, MatchPlan(self.mode, party=True, final=True)
            )
            who = " against ".join(guest.name for guest in finalists)
            items.append(MenuItem("Play the final", final, f"{who}\nThe winner is the champion."))
        return [
            *items,
            MenuItem("End with no final", self._end, ends_match=True),
            MenuItem("Back", self.back),
        ]

    def _end(self) -> None:
        with self.context.store.edit() as saved:
            saved.party, saved.last_party = None, saved.party or saved.last_party
        self.context.screens.show_champion()


class ChampionScreen(Menu):
    max_fps = 60
    width, list_width, head, help = 744, 280, HEAD + 356, 0

    def __init__(self, context: Context, party: Party) -> None:
        super().__init__(context)
        self.party = party
        self.heading = "Champion" if len(party.champions) == 1 else "Champions"
        self.celebration = Celebration(context)
        self.celebration.confetti()
        self.celebration.play(CHAMPION)

    def items(self) -> list[MenuItem]:
        return [MenuItem("Done", self.back)]

    def tick(self) -> None:
        self.celebration.tick()

    def draw_extras(self, canvas: Canvas, panel: Rect, alpha: float) -> None:
        self.celebration.draw(canvas)
        names, top = " and ".join(guest.name for guest in self.party.champions), panel.top + HEAD
        canvas.text(names, 0, top + 52, 84, canvas.theme.accent, width=716, block=True)
        width = 340 if len(self.party.guests) <= 8 else 600
        draw_table(canvas, party_rows(self.party), Rect(0, top + 228, width, 224))
