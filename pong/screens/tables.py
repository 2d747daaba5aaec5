"""Builds and draws the tables of results: a top ten, a party's standings, wins and rallies.

Lengths are in court units.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pong.game.collision import Rect
from pong.game.computer import LEVELS, levels_above
from pong.play.modes import MODES
from pong.saved.contents import Score
from pong.saved.party import MAX_GUESTS, Party
from pong.saved.records import Records
from pong.view.canvas import Canvas

DATE_LENGTH = len("2025-12-31")  # `Score.began` is a date and a time; only the date is shown
MIN_ROWS = 5  # a shorter table is spaced as if it had this many
MAX_ROWS_IN_ONE_COLUMN = 8
MAX_TEXT_SIZE = 24
SIDE_MARGIN = 4  # between the frame and the rows
TOP_MARGIN = 6  # and the same at the bottom

# These are multiples of the text size, so that they shrink with it.
MIN_COLUMN_WIDTH = 12
RESULT_WIDTH = 2.6
NOTE_INSET = 2.7  # from the right end of the result to the right end of the note
NOTE_SIZE = 0.7
NOTE_CHARACTER_WIDTH = 0.42  # roughly
WIDTH_BESIDE_NAME = 3.8  # for the result and the margins


class TableRow(NamedTuple):
    """One row of a table."""

    name: str  # at the left
    result: str  # at the right
    note: str = ""  # in small letters, between the two
    is_highlighted: bool = False


def score_rows(scores: Sequence[Score], highlighted_place: int | None = None) -> list[TableRow]:
    """Return a numbered row for each score, with its date. The first place is 1."""
    rows = []
    for place, score in enumerate(scores, start=1):
        name = score.name or "No name"
        date = score.began[:DATE_LENGTH]
        is_highlighted = place == highlighted_place
        rows.append(TableRow(f"{place}. {name}", str(score.points), date, is_highlighted))
    return rows


def party_rows(party: Party) -> list[TableRow]:
    """Return a row of wins and losses for each guest at a party, with the best guest first."""
    rows = []
    # The standings include guests who have left, so there may be more than the table can hold.
    for guest in party.standings[:MAX_GUESTS]:
        is_champion = guest.name == party.champion
        if is_champion:
            note = "champion"
        elif not guest.here:  # they have left the party
            note = "gone"
        else:
            note = ""
        rows.append(TableRow(guest.name, f"{guest.wins}–{guest.losses}", note, is_champion))
    return rows


def computer_level_rows(records: Records) -> list[TableRow]:
    """Return a row of wins for each level of the computer, and highlight the next one to beat."""
    beaten_levels = [level for level in LEVELS if records.wins(level)]
    harder_levels = levels_above(beaten_levels[-1]) if beaten_levels else list(LEVELS)
    next_level = harder_levels[0] if harder_levels else None
    rows = []
    for level in LEVELS:
        is_next = level == next_level
        if is_next:
            note = "next to beat"
        elif level in beaten_levels:
            note = "beaten"
        else:
            note = ""
        rows.append(TableRow(level.capitalize(), str(records.wins(level)), note, is_next))
    return rows


def rally_rows(records: Records) -> list[TableRow]:
    """Return a row for each mode's longest rally, with the longest first."""
    rallies = records.longest_rallies().items()
    return [TableRow(MODES[mode].title, str(returns)) for mode, returns in rallies]


def rivalry_rows(records: Records) -> list[TableRow]:
    """Return a row of wins for each pair of people, with those who played last first."""
    return [
        TableRow(" – ".join(rivalry.names), "–".join(map(str, rivalry.wins)))
        for rivalry in records.rivalries()
    ]


def draw_table(
    canvas: Canvas, rows: Sequence[TableRow], area: Rect, max_rows: int = MAX_ROWS_IN_ONE_COLUMN
) -> None:
    """Draw the rows in a frame that fills `area`. More than `max_rows` go in two columns."""
    column_count = 1 if len(rows) <= max_rows else 2
    rows_per_column = max(MIN_ROWS, ceil(len(rows) / column_count))
    column_width = (area.width - 2 * SIDE_MARGIN) / column_count
    row_height = (area.height - 2 * TOP_MARGIN) / rows_per_column
    canvas.draw_panel(area)
    if column_count == 2:
        divider = Rect(area.x, area.y, 1, area.height)
        # The line does not move, but `draw_rect` could round so thin a shape to a different width.
        canvas.draw_fixed_size_rect(divider, canvas.theme.faint)
    for index, row in enumerate(rows):
        column, position = divmod(index, rows_per_column)
        left = area.x + (column - column_count / 2) * column_width
        y = area.top + TOP_MARGIN + (position + 0.5) * row_height
        _draw_row(canvas, row, left, y, column_width, row_height)


def _draw_row(
    canvas: Canvas, row: TableRow, left: float, y: float, width: float, height: float
) -> None:
    theme = canvas.theme
    size = min(0.66 * height, width / MIN_COLUMN_WIDTH, MAX_TEXT_SIZE)  # of the text
    text_left = left + size / 2
    text_right = text_left + width - size
    colour = theme.text
    note_colour = theme.faint
    if row.is_highlighted:
        canvas.draw_rect(Rect((text_left + text_right) / 2, y, width - 4, height), theme.accent)
        colour = note_colour = theme.panel
    note_width = NOTE_CHARACTER_WIDTH * size * len(row.note)
    name_width = width - WIDTH_BESIDE_NAME * size - note_width
    note_right = text_right - NOTE_INSET * size
    canvas.draw_text(row.name, text_left, y, size, colour, align=0, width=name_width)
    canvas.draw_text(row.note, note_right, y, NOTE_SIZE * size, note_colour, align=1)
    canvas.draw_text(row.result, text_right, y, size, colour, align=1, width=RESULT_WIDTH * size)
