"""What an install says as it goes."""

from collections.abc import Callable
from enum import StrEnum

Say = Callable[[str], None]
"""Shows a line: a `Step`, a note, or, behind `RELAYED`, what pip or git printed."""

RELAYED = "  "


class Step(StrEnum):
    """In the order that they come. Few installs need them all."""

    FETCH = "Downloading it"
    BUILD = "Putting it together"
    NEEDS = "Fetching the libraries that it needs"
    CHECK = "Checking that it loads"
    WARM_UP = "Getting its engines ready"
