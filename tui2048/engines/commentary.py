"""A review in a player's words, for the screen and the command alike."""

from tui2048.core.board import Direction
from tui2048.core.variant import Variant
from tui2048.engines.danger import RISK_MOVES, percent
from tui2048.engines.grades import FAULTS, Grade, GradedMove, Review
from tui2048.engines.reasons import drawback, reason
from tui2048.engines.sentences import points
from tui2048.render.graph import Graph


def headline(review: Review) -> str:
    if review.accuracy is None:
        return "No moves of yours"
    if Grade.DIFFERENT in review.counts:
        return f"Agreement {review.accuracy:.0f}%"
    return f"Accuracy {review.accuracy:.0f}%"


def verdict(review: Review) -> str:
    """How the game went, in a sentence."""
    if review.accuracy is None:
        return "Autoplay made every move, so none is graded."
    if luck := review.bad_luck:
        return (
            f"Lost to luck: at move {luck.number:,} the risk of losing within {RISK_MOVES} moves "
            f"was only {percent(luck.risk)}."
        )
    if review.confirmed:
        return f"The move that cost most was {review.worst[0].number:,}."
    return "No single move lost this game." if review.lost else "No mistakes were found."


def comment(move: GradedMove, variant: Variant) -> str:
    """A move's grade and the reason for it."""
    board, played, best = move.position.board, move.played, move.best
    opening = f"Move {move.number:,}, {move.grade}: {played}"
    if move.grade in FAULTS:
        if move.worth:
            fault = f"costs {points(move.worth.cost)} points on average"
        else:
            fault = drawback(board, played, best, variant)
        return f"{opening} {fault}. Better: {best}, which {reason(board, best, variant)}."
    said = f"{opening} {reason(board, played, variant)}."
    return said if best is played else f"{said} The engine plays {best}."


def prospect(move: GradedMove, direction: Direction) -> str:
    """What the move that was played, or the best one, leads to, if that is known."""
    was_played = direction is move.played
    if outcome := move.outcome:
        lost = outcome.lost_after_played if was_played else outcome.lost_after_best
        return f"{lost / outcome.trials:.0%} lost in {outcome.moves} moves"
    if worth := move.worth:
        return f"{points(worth.played if was_played else worth.best)} points to come"
    if move.chance and was_played:
        return f"{percent(move.chance.played)} make {move.chance.target}"
    return ""


def graph(review: Review) -> tuple[str, Graph]:
    """A title and a graph: of the engine's chances if it gives them, and else of the losses."""
    first, marks = review.moves[0].number, tuple(move.index for move in review.worst)
    chances = [move.chance for move in review.moves if move.chance]
    if not chances:
        heights = tuple(min(move.loss / FAULTS[Grade.BLUNDER], 1) for move in review.moves)
        return "What each move cost", Graph(heights, first, marks, "blunder", "best", peaks=True)
    targets = {chance.target for chance in chances}
    tile = targets.pop() if len(targets) == 1 else "the next big tile"
    known = tuple(move.chance and move.chance.played for move in review.moves)
    return f"Chance of {tile}, for {chances[0].player}", Graph(known, first, marks, "100%", "0%")
