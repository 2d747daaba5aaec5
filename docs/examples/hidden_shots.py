"""Plays Power-ups with one new power. Run it with `python docs/examples/hidden_shots.py`."""

from pong.cli.main import main
from pong.game.state import MatchState
from pong.game.variants.powers import POWERS, Power


class HiddenShots(Power):
    """Hides the winner's returns while they are near the net."""

    name = "Hidden shots"

    def tick(self, match: MatchState) -> None:
        for ball in match.balls:
            is_hidden = ball.last_hitter == self.side and abs(ball.x) < 120
            ball.visible = not is_hidden


if __name__ == "__main__":
    POWERS[:] = [HiddenShots]  # only this one, so that it comes in every rally
    main(["--mode", "power-ups"])
