"""Parsing a stylesheet once for a whole server, where Textual would in every player's process."""

from typing import Any

from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet


def share_parsed_styles() -> None:
    """From now on, the same CSS with the same variables is not parsed again in this process."""
    parse, parsed = Stylesheet._parse_rules, dict[object, list[RuleSet]]()

    def parse_once(sheet: Stylesheet, css: str, **options: Any) -> list[RuleSet]:
        key = css, *options.items(), *sheet._variables.items()
        if key not in parsed:
            parsed[key] = parse(sheet, css, **options)
        return parsed[key]

    Stylesheet._parse_rules = parse_once  # type: ignore[assignment, method-assign]
