"""Keeping paths and errors in code from players. The operator's log gets them instead."""

import re
from pathlib import Path

from tui2048.server.log import report

WITHHELD = "That failed because of a fault on the server. Its operator has been told."

_PATH_OR_CODE = re.compile(r"(?<![\w/])/[\w.]|\.py\b|\w(Error|Exception)\b")
_OF_PLUGINS = ("plugin ", "action ")
"""Only the operator can mend these, and an action that fails says so itself."""


class Redaction:
    def __init__(self, home: Path, who: str) -> None:
        self._home, self._who = home, who
        self._reported: set[str] = set()

    def public(self, message: str) -> str:
        said = re.sub(re.escape(str(self._home)) + r"[^\s:]*", "a file of yours", message)
        if message.startswith(_OF_PLUGINS):
            said = ""
        elif _PATH_OR_CODE.search(said):
            said = WITHHELD
        if said != message and message not in self._reported:
            self._reported.add(message)
            report(f"{self._who}: {message}")
        return said
