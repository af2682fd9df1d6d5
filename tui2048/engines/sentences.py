"""A hint in a player's words, at every length that a screen may have room for."""

from collections.abc import Sequence

from tui2048.core.board import Direction
from tui2048.engines.counsel import Counsel, Standing
from tui2048.engines.danger import REAL_RISK, RISK_MOVES, percent
from tui2048.plugin.api import Chances

_WORDS = {
    Standing.AS_GOOD: "about as good",
    Standing.WORSE: "worse",
    Standing.UNRANKED: "no more risky",
    Standing.SAFER: "safer",
    Standing.DANGEROUS: "dangerous",
}

_NOTABLE_CHANCE = 0.01


def why(hint: Counsel) -> str:
    """The reason for the move, with no full stop."""
    return hint.explanation or f"It {' and '.join(hint.merits)}"


def in_full(hint: Counsel) -> str:
    """All that there is to say once the move has been named."""
    return _join(_stopped(why(hint)), after_the_reason(hint))


def after_the_reason(hint: Counsel) -> str:
    return _join(_own_risk(hint), _comparison(hint), *chance_lines(hint)[:1])


def hint_lines(hint: Counsel) -> tuple[str, ...]:
    """The hint without its chances, longest first. A real risk is the last thing to go."""
    move = hint.move.capitalize()
    if hint.explanation:
        reason = brief = f"{move}: {_stopped(hint.explanation)}"
    else:
        reason, brief = (f"{move} {' and '.join(hint.merits[:count])}." for count in (2, 1))
    whole = _join(_own_risk(hint), _comparison(hint))
    danger, terse = _danger(hint)
    gist = danger or _gist(hint)
    lines = [_join(head, tail) for tail in (whole, gist) for head in (reason, brief)]
    if danger:
        lines += [_join(brief, terse), _join(f"Go {hint.move}.", danger), _join(f"{move}.", terse)]
    else:
        lines += [reason, brief, f"{move} {hint.merits[0]}.", f"Go {hint.move}."]
    return tuple(dict.fromkeys(lines))


def chance_lines(hint: Counsel) -> tuple[str, ...]:
    """The chances and whose they are, longest first. Empty if the engine gives none."""
    if (chances := hint.chances) is None:
        return ()
    whose = f"Chance of {chances.target} for {chances.player}:"
    each = [f"{way} {_chance(chances, way)}" for way in (hint.move, *hint.others)]
    own = _chance(chances, hint.move)
    alike = hint.others and all(_chance(chances, way) == own for way in hint.others)
    return (
        f"{whose} {own} after any move." if alike else f"{whose} {', '.join(each)}.",
        f"{whose} {each[0]}.",
        f"{chances.target}: {own} for {chances.player}",
    )


def _chance(chances: Chances, way: Direction) -> str:
    chance = chances.moves[way]
    # Whole percentages would hide that one small chance is half of another.
    return f"{chance:.1%}" if 0.001 <= chance < 0.0995 else percent(chance)


def _own_risk(hint: Counsel) -> str:
    risk = hint.risks[hint.move]
    said = f"It risks losing within {RISK_MOVES} moves ({percent(risk)})."
    return said if risk >= REAL_RISK else ""


def _comparison(hint: Counsel) -> str:
    sentences = []
    for standing in Standing:
        if ways := _standing(hint, standing):
            shown = dict.fromkeys(percent(hint.risks[way]) for way in ways)
            if len(shown) > 1:
                figure = _listed([percent(hint.risks[way]) for way in ways])
            else:
                figure = next(iter(shown))
            by = f" by {costs}" if (costs := _costs(hint, ways)) else ""
            detail = {
                Standing.WORSE: by,
                Standing.SAFER: f" ({figure}), but worse{by}" if by else f" ({figure})",
                Standing.DANGEROUS: f": {figure} risk of losing within {RISK_MOVES} moves",
            }
            sentences.append(f"{_verdict(hint, standing)}{detail.get(standing, '')}.")
    return _join(*sentences, _better_for_the_tile(hint))


def _costs(hint: Counsel, ways: Sequence[Direction]) -> str:
    """Empty if they are not known, or if the hint gives up points itself, to take a win."""
    if not hint.exact:
        return ""
    costs = [hint.values[hint.move] - hint.values[way] for way in ways]
    shown = list(map(points, costs))
    listed = _listed(shown if len(set(shown)) > 1 else shown[:1])
    return f"{listed} {'point' if listed == '1' else 'points'}" if min(costs) > 0 else ""


def _better_for_the_tile(hint: Counsel) -> str:
    """The most points and the best chance of the next tile can call for different moves."""
    if not (hint.exact and (chances := hint.chances)):
        return ""
    way = max(chances.moves, key=chances.moves.__getitem__)
    if chances.moves[way] < chances.moves[hint.move] + _NOTABLE_CHANCE:
        return ""
    return f"To make {chances.target} at any cost, go {way}."


def points(amount: float) -> str:
    """Never with an exponent."""
    if 0 < amount < 0.01:
        return "<0.01"
    return f"{amount:,.0f}" if amount >= 9.95 else f"{amount:.2g}"


def _danger(hint: Counsel) -> tuple[str, str]:
    """The risk that matters most, briefly and tersely. Both are empty if there is none."""
    if (own := hint.risks[hint.move]) >= REAL_RISK:
        safer = f"{_verdict(hint, Standing.SAFER)}." if _standing(hint, Standing.SAFER) else ""
        said = f"Risk of losing: {percent(own)}."
        return _join(said, safer), said
    if not (ways := _standing(hint, Standing.DANGEROUS)):
        return "", ""
    worst = max(ways, key=hint.risks.__getitem__)
    way, risk = worst.capitalize(), percent(hint.risks[worst])
    return f"{way} is dangerous: {risk} risk of losing.", f"{way} may lose ({risk})."


def _gist(hint: Counsel) -> str:
    """Only the moves that come closest."""
    closest = next((standing for standing in Standing if _standing(hint, standing)), None)
    return f"{_verdict(hint, closest)}." if closest else ""


def _standing(hint: Counsel, standing: Standing) -> list[Direction]:
    return [way for way, its in hint.others.items() if its is standing]


def _verdict(hint: Counsel, standing: Standing) -> str:
    ways = _standing(hint, standing)
    # Figures are listed in the order of their moves, which must then be named.
    priced = hint.exact and standing in (Standing.WORSE, Standing.SAFER)
    figures = {(hint.risks[way], priced and hint.values[way]) for way in ways}
    together = len(ways) == len(hint.others) > 1 and len(figures) == 1
    subject = "The others" if together else _listed(ways).capitalize()
    return f"{subject} {'are' if len(ways) > 1 else 'is'} {_WORDS[standing]}"


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
