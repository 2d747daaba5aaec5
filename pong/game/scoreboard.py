"""Keeps the score and decides who has won. pong/view/digits.py draws the numbers."""

from pong.game.objects import LEFT, RIGHT, opposite_side


class Scoreboard:
    """The score of each side, and the result once the match is over.

    With two sides, the scores are [left, right]. A one-player game has one score, and lives.
    """

    def __init__(self, scores: tuple[int, ...], lives: int = 0) -> None:
        self.scores = list(scores)
        self.lives = lives
        self.winner: int | None = None  # LEFT or RIGHT; a player who runs out of lives leaves None
        self.is_final = False  # whether the match is over, with or without a winner

    def add(self, side: int, points: int) -> None:
        """Add points to a side's score, without checking whether it has won."""
        self.scores[side] += points

    def lose_rally(self, loser: int, winning_score: int, min_lead: int) -> None:
        """Give a point to the loser's opponent or, in a one-player game, take away a life.

        A side wins when it has at least `winning_score` points and is `min_lead` or more ahead.
        """
        if len(self.scores) == 1:
            self.lives -= 1
            self.is_final = self.lives == 0
            return
        self.add(opposite_side(loser), 1)
        left, right = self.scores
        if max(left, right) >= winning_score and abs(left - right) >= min_lead:
            self.declare_winner(LEFT if left > right else RIGHT)

    def declare_winner(self, side: int) -> None:
        """End the match with this side as the winner."""
        self.winner = side
        self.is_final = True
