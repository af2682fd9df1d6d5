"""The fewest bytes that turn what the terminal shows into what it should show."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache, partial
from itertools import compress, count
from operator import ne

from tui2048.render.canvas import Ink, split_cells
from tui2048.render.glyphs import Charset
from tui2048.terminal.pen import Pen, ink_codes, is_erasable
from tui2048.theme.palette import Depth

_Cell = tuple[str, str, str | None]
"""A character, the codes of its background, and those of its foreground unless it is blank."""

_Run = tuple[str, int, int, list[_Cell]]

_UNKNOWN: _Cell = ("?", "?", None)
_BRIDGE = 3
"""Unchanged cells up to this many are written again, which is shorter than stepping over them."""

_ERASE_IN_COLOUR = ("xterm", "tmux", "alacritty", "foot", "linux", "vte")
_LEAST_ERASED = 4


def erases_in_colour(environ: Mapping[str, str]) -> bool:
    """Whether erased cells take the background in force. By default, GNU screen's do not."""
    known = environ.get("TMUX") or environ.get("TERM", "").startswith(_ERASE_IN_COLOUR)
    return bool(known) and not environ.get("STY")


class Wire:
    """Whatever is put here is fitted to the colours and characters that the terminal has."""

    def __init__(self, depth: Depth, charset: Charset, *, erases: bool = False) -> None:
        self._depth, self._erases = depth, erases
        self.size = 0, 0
        self.use_charset(charset)

    def use_charset(self, charset: Charset) -> None:
        self.charset = charset
        self._cells = lru_cache(maxsize=4096)(partial(_cells, self._depth, charset))
        self.resize(*self.size)

    def resize(self, width: int, height: int) -> None:
        self.size = width, height
        self._wanted = [[_UNKNOWN] * width for _ in range(height)]
        self.forget()

    def forget(self) -> None:
        """Assume nothing about what the terminal shows, so that the next flush draws it all."""
        self._shown = [[_UNKNOWN] * len(row) for row in self._wanted]
        self._touched = set(range(len(self._wanted)))
        self._cursor: tuple[int, int] | None = None
        self._pen = Pen()

    def put(self, x: int, y: int, runs: Iterable[tuple[str, Ink]]) -> None:
        if y < len(self._wanted):
            row, cells = self._wanted[y], []
            for text, ink in runs:
                cells += self._cells(text, ink)
            del cells[max(0, len(row) - x) :]
            row[x : x + len(cells)] = cells
            self._touched.add(y)

    def scribble(self, y: int, text: str, width: int) -> str:
        """Write `text` over the first cells of a row, which the next flush puts right."""
        if y >= len(self._shown):
            return ""
        self._shown[y][:width] = [_UNKNOWN] * len(self._shown[y][:width])
        self._touched.add(y)
        self._cursor = None
        return f"\x1b[{y + 1}H{text}"

    def flush(self) -> str:
        """Draw the changes one colour at a time, each from top to bottom.

        A tile then costs one colour code, and a short step from each of its rows to the next.
        """
        runs = [run for y in self._touched for run in self._changed_runs(y)]
        self._touched.clear()
        current = self._pen.background
        runs.sort(key=lambda run: (run[0] != current, run[0], _edge_colour(run), *run[1:3]))
        out: list[str] = []
        for background, x, y, cells in runs:
            foreground = next((ink for _, _, ink in cells if ink), None)
            out += self._step_to(x, y), self._pen.switch_to(background, foreground)
            if self._erases and len(cells) >= _LEAST_ERASED and is_erasable(background, foreground):
                out.append(f"\x1b[{len(cells)}X")
                self._cursor = x, y
                continue
            for character, _, ink in cells:
                if ink and ink != foreground:
                    out.append(self._pen.switch_to(background, foreground := ink))
                out.append(character)
            end = x + len(cells)
            # Terminals disagree on the width of clusters, such as a letter with its marks.
            sure = end < len(self._wanted[y]) and all(len(cell[0]) == 1 for cell in cells)
            self._cursor = (end, y) if sure else None
        return "".join(out)

    def _changed_runs(self, y: int) -> list[_Run]:
        wanted, shown = self._wanted[y], self._shown[y]
        if wanted == shown:
            return []
        spans: list[list[int]] = []
        background, end = None, 0
        for x in compress(count(), map(ne, wanted, shown)):
            if wanted[x] is _UNKNOWN:
                continue
            if (
                wanted[x][1] == background
                and x - end <= _BRIDGE
                and (x == end or all(cell[1] == background for cell in wanted[end:x]))
            ):
                end = spans[-1][1] = x + 1
            else:
                background, end = wanted[x][1], x + 1
                spans.append([x - 1 if x and not wanted[x][0] else x, end])
        self._shown[y] = wanted.copy()
        runs = []
        for start, end in spans:
            end += end < len(wanted) and not wanted[end][0]  # Wide characters go whole.
            runs.append((wanted[start][1], start, y, wanted[start:end]))
        return runs

    def _step_to(self, x: int, y: int) -> str:
        jump = f"\x1b[{y + 1};{x + 1}H"
        if self._cursor is None:
            return jump
        across, down = x - self._cursor[0], y - self._cursor[1]
        step = _steps(down, "A", "B", "\n") + _steps(-across, "C", "D", "\b")
        return step if len(step) < len(jump) else jump


def _edge_colour(run: _Run) -> str:
    """The foreground of a run of half blocks, so that those of one colour go together too."""
    character, _, ink = run[3][0]
    return ink if ink and character == "▄" else ""


@cache
def _steps(amount: int, backward: str, forward: str, single: str) -> str:
    if 0 <= amount <= 3:
        return single * amount
    return f"\x1b[{abs(amount)}{forward if amount > 0 else backward}"


def _cells(depth: Depth, charset: Charset, text: str, ink: Ink) -> list[_Cell]:
    background, foreground, blank = ink_codes(ink, depth)
    characters = split_cells(text)
    if charset is not Charset.UNICODE:
        characters = [charset.spell(character) for character in characters]
        for at, character in enumerate(characters):
            if not character and characters[at - 1].isascii():  # Pad a wide character's stand-in.
                characters[at] = " "
    return [(c, background, blank if c == " " else foreground) for c in characters]
