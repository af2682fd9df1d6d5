from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tui2048.terminal.parser import ALT, PONG, InputParser

KEYS = ["a", "D", "4", "é", "\x03", "\x1b[D", "\x1bOA", "\x1b[[A", "\x1b[1;5C", "\x1b[<0;42;8M"]
REPLIES = [
    "\x1b[?62;4c",
    "\x1b]11;rgb:dada/4444/2222\x1b\\",
    "\x1bP>|kitty(0.42)\x1b\\",
    "\x1b[M a4",
]
PASTE = "\x1b[200~wasd\x1b[Dq\x1b[201~"
pieces = st.lists(st.sampled_from([*KEYS, *REPLIES, PASTE]), max_size=8)


def tokens_of(sent):
    return [piece.removesuffix("\x1b[201~") for piece in sent]


def parse(data, cuts, *, slow):
    parser, tokens = InputParser(), []
    edges = sorted({0, len(data), *(cut % (len(data) + 1) for cut in cuts)})
    for start, end in pairwise(edges):
        tokens += parser.feed(data[start:end])
        if slow and parser.waiting:
            tokens += parser.time_out()
    return tokens


@given(pieces, st.lists(st.integers(0, 200), max_size=12))
def test_input_split_anywhere_reads_the_same(sent, cuts):
    assert parse("".join(sent).encode(), cuts, slow=False) == tokens_of(sent)


@given(pieces, st.lists(st.integers(0, 200), max_size=12))
def test_a_long_delay_may_drop_a_sequence_but_never_invents_a_key(sent, cuts):
    sent = [piece for piece in sent if "\x1bP" not in piece]  # A lone, late P is a key.
    read = [token for token in parse("".join(sent).encode(), cuts, slow=True) if token != "\x1b"]
    remaining = iter(tokens_of(sent))
    assert all(token in remaining for token in read)
    assert [token for token in read if len(token) == 1] == [p for p in sent if len(p) == 1]


@given(st.binary(max_size=40) | st.text("\x1b[<;0OM]P~", max_size=12).map(str.encode))
def test_after_any_junk_ctrl_c_still_gets_through(junk):
    parser = InputParser()
    list(parser.feed(junk))
    list(parser.time_out())
    assert "\x03" in list(parser.feed(b"\x03\x03\x03\x03"))


def test_escape_alone_is_a_key_and_costs_the_next_key_nothing():
    assert parse(b"\x1ba", [1], slow=False) == parse(b"\x1ba", [1], slow=True) == ["\x1b", "a"]
    assert parse(b"\x1bP4", [1, 2], slow=True) == ["\x1b", "P", "4"]
    assert parse(b"\x1b\x1b[D", [1], slow=True) == ["\x1b", "\x1b[D"]


def test_a_sequence_without_end_leaks_nothing():
    data = b"\x1b[" + b"4" * 100_000 + b"Zs"
    assert [t for t in parse(data, range(0, 99_999, 999), slow=False) if len(t) == 1] == ["s"]


def test_a_huge_paste_is_dropped_and_the_next_is_whole():
    data = f"\x1b[200~{'w' * 100_000}\x1b[201~s{PASTE}".encode()
    assert parse(data, range(0, 99_999, 999), slow=False) == tokens_of(["s", PASTE])


def test_a_key_with_alt_is_nothing_alone_and_marked_amid_other_input():
    assert parse(f"\x1bf\x1bb{PONG}\x1b\x1b[D\x1bф".encode(), [], slow=False) == [PONG]
    assert parse(b"m\x1bas\x1b\x03", [], slow=False) == ["m", f"{ALT}a", "s", "\x1b", "\x03"]
