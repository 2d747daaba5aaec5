"""A model of a person who goes through controller set-up by doing what the screen says."""

from random import Random


def go_through_set_up(game, board, knob_count, seed):
    """Go from the moment that set-up opens to its last page, at a person's pace.

    The person turns each knob to one end, waits for a check mark on the screen (`game.ticks`
    counts them), does the same at the other end, and presses Enter.
    """
    random = Random(seed)
    game.until(lambda: game.setting_up)
    for knob in range(knob_count):
        game.run(random.uniform(0.5, 0.9))  # to read the instruction, and reach for the knob
        for check_marks, end in enumerate((1023, 0), start=1):
            fraction_of_turn = abs(end - board.knobs[knob]) / 1023
            game.turn(board, knob, end, seconds=0.2 + fraction_of_turn * random.uniform(0.4, 0.8))
            game.until(lambda expected=check_marks: game.ticks == expected)
            game.run(random.uniform(0.2, 0.35))  # reaction time
        game.tap("enter")
    assert game.set_up_page == "done", game.texts
