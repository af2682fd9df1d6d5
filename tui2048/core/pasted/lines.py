"""What a pasted line is, if it is not a row."""

import re

HEADING = re.compile(r"Game \S+: .*\bmoves?\b|2048: .*\bgoal [0-9]")
"""The first line of `show`, or of plain mode."""

SCORE = re.compile(r"(Opening\. |Move [\d,]+: \w+\. )?Score [\d,]+\.( [\w ]+ [\d,]+\.)?$")
"""It follows each board that we print, and in a replay comes before it."""

NARRATION = re.compile(r"(Up|Left|Down|Right)\. |tui2048 daily ")

ASIDE = re.compile(r"#+( |$)|```\w*$|\$ |[^\W\d].*:$|$")
"""A comment, a fence, a shell's prompt, a title or nothing."""

RULE = re.compile(r"(?=.*(--|==|─))[-=+|: ─-╿]+$")
"""A line of a table's frame."""


def tidy(line: str) -> str:
    return line.replace("\ufeff", "").strip()
