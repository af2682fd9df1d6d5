"""What the game screen's status line says. Each thing has several forms, longest first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui2048.core.board import DIRECTIONS
from tui2048.play.aids import waiting_lines
from tui2048.play.daily import daily_result
from tui2048.play.seat import Seat
from tui2048.play.session import Session
from tui2048.play.words import describe_speed, plural
from tui2048.render.board import Ending
from tui2048.render.captions import Caption
from tui2048.ui.moment import Moment

if TYPE_CHECKING:
    from tui2048.engines.counsel import Counsel


def ending_of(seat: Seat) -> Ending | None:
    state = seat.state
    if not state.halted:
        return None
    return "won" if state.position.won and not state.continued else "over"


def status_line(
    session: Session, seat: Seat, moment: Moment, hint: tuple[str, ...]
) -> Caption | None:
    state, position = seat.state, seat.state.position
    news = _news_lines(session.watchers.news())
    if moment.autoplaying:
        speed = describe_speed(seat.preferences.settings.autoplay_speed)
        return Caption((f"Autoplay at {speed}. Any key stops it.", f"Autoplay: {speed}"))
    if moment.said:
        return Caption(_beside((moment.said, moment.said.partition(". ")[0]), news))
    if hint:
        return Caption(_beside(hint, news), strong=True)
    if moment.thinking:
        return Caption(("Thinking…",))
    if news:
        return Caption(news, strong=True)
    if state.halted:
        verdict = "You win! Game over." if state.over else "You win!"
        if ending_of(seat) == "over":
            verdict = "Game over, but you won." if position.won else "Game over."
        tile = f"{verdict} Top tile {position.board.top_tile}"
        lines = f"{tile} in {plural(position.moves, 'move')}.", f"{tile}.", verdict
        if state.offers_keep_playing and (key := session.keymap.controls["continue"].key):
            onward = f"Press {key} to keep playing."
            lines = f"{lines[0]} {onward}", f"{verdict} {onward}", verdict
        result = daily_result(state)
        return Caption((result, *lines) if result else lines, strong=True)
    if waiting := waiting_lines(seat.preferences.settings, state):
        return Caption(waiting)
    if state.reached == 1 and not position.moves:
        keys = [session.keymap.controls[name].key for name in DIRECTIONS]
        by_key = "arrow keys" if keys == list(DIRECTIONS) else " ".join(keys)
        goal = f"Make {seat.variant.goal}. " * (position.board.top_tile < seat.variant.goal)
        long = f"{goal}Move with the {by_key}, click the pad, or drag the board."
        short = f"{by_key}, click the pad, or drag"
        return Caption((long, f"{goal}Use {short}.", f"Use {short}.", short[0].upper() + short[1:]))
    return None


def _news_lines(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Ways to say what observers have said. A wordy one must not crowd out the others."""
    brief = [line.partition(". ")[0] for line in lines]
    return ("   ".join(lines), "   ".join(brief), min(brief, key=len)) if lines else ()


def _beside(choices: tuple[str, ...], news: tuple[str, ...]) -> tuple[str, ...]:
    return (*(f"{choices[0]}   {line}" for line in news), *choices)


def hint_words(hint: Counsel | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Ways to say the hint, and ways to say its chances."""
    if hint is None:
        return (), ()
    from tui2048.engines.sentences import chance_lines, hint_lines  # Late, to keep the start quick.

    return hint_lines(hint), chance_lines(hint)
