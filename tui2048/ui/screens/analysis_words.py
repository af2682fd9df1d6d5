"""What the analysis board says, longest first."""

from tui2048.engines.sentences import chance_lines, hint_lines
from tui2048.play.analysis import Analysis
from tui2048.render.captions import Caption
from tui2048.ui.coach import Coach
from tui2048.ui.screens.analysis_editor import Phase


def advice_caption(analysis: Analysis, coach: Coach) -> Caption:
    if analysis.ending:
        return Caption((analysis.ending,), strong=True)
    hint = coach.advice
    if slide := analysis.slide:
        advised = f". The advice was {hint.move}" if hint else ""
        if hint and hint.move is slide.direction:
            advised = ", as advised"
        return Caption((f"You went {slide.direction}{advised}.",))
    if hint is None:
        return Caption(("There is no advice for this position." if coach.failed else "Thinking…",))
    lines = hint_lines(hint)
    both = (f"{line} {chances}" for line in lines for chances in chance_lines(hint))
    return Caption((*both, *lines), strong=True)


def prompt(analysis: Analysis, phase: Phase, new_value: int) -> Caption:
    if phase is Phase.EDITING:
        by_mouse = "Click a cell, then its tile."
        by_key = "Or use the arrows and type numbers. Or paste a position."
        return Caption((f"{by_mouse} {by_key}", f"{by_mouse} Or paste.", by_mouse))
    if phase is Phase.PLACING:
        by_mouse = f"Click where the new {new_value} lands."
        by_key = "Or use the arrows, then 2 or 4. Space leaves it to chance."
        return Caption((f"{by_mouse} {by_key}", by_mouse))
    if tile := analysis.last_tile:
        return Caption((f"Click the new {tile.value} to make it a {6 - tile.value}.",))
    return Caption(("Undo steps back." if analysis.ending else "Try a move, or paste a position.",))
