"""Two terminals play while everything goes wrong around them."""

import io
import itertools
import shutil
from argparse import Namespace
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.storage.mishaps import damaged, full_disk, idle, move, overwrite, repaired, sit
from tui2048 import Move
from tui2048.cli import games, show, stats
from tui2048.core.rules import decide
from tui2048.core.text import Problem
from tui2048.core.variant import CLASSIC
from tui2048.play.game import PlayedElsewhere
from tui2048.play.records import best_score
from tui2048.storage.codec import encode
from tui2048.storage.exchange import import_game
from tui2048.storage.files import replace_file
from tui2048.storage.fold import Fold
from tui2048.storage.formats.transcript import Transcript
from tui2048.storage.library import Library
from tui2048.storage.paths import Paths

terminals, few, picks = st.integers(0, 1), st.integers(0, 3), st.integers(0, 30)
sequels = st.sampled_from(
    ["quit", "kill", "play", "delete", "list", "daily", "daily quit", "play kill", "quit list", ""]
)
"""What the player does straight after a mishap. Left to chance, such pairs would be too rare."""


def played_on(content, count, choice):
    """The log after some more moves on another machine."""
    fold = Fold(content)
    fold.feed(content[fold.size :])
    for _ in range(count):
        state = fold.timeline.state
        if legal := state.position.board.legal_moves:
            fold.feed(encode(decide(state, Move(legal[choice % len(legal)]), state.updated)))
    return bytes(fold.content)


def printed(command, **arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        try:
            command.run(Namespace(json=True, **arguments))
        except Problem as problem:
            print(problem)
    return out.getvalue()


class Misfortunes(RuleBasedStateMachine):
    def __init__(self, elsewhere):
        super().__init__()
        self.paths, self.elsewhere = Paths.find(), elsewhere
        for folder in (self.paths.data, elsewhere):
            shutil.rmtree(folder)
            folder.mkdir()
        self.room, self.room_elsewhere = None, False
        self.shown = set()
        """Each log as it was when its last move was shown."""
        self.backups = []
        self.seats = [sit(), sit()]
        self.left = [[], []]
        """The games that each terminal has left."""
        self.play(0, 4, 0)

    def teardown(self):
        self.room = None
        for terminal in (0, 1):
            self.seats[terminal].shelf.close()
        self.seats, self.left = [], []
        self.no_line_that_was_shown_is_gone()

    @contextmanager
    def at(self, terminal):
        with nullcontext() if self.room is None else full_disk(self.room):
            yield self.seats[terminal]

    def log(self, pick):
        """Any log, and most often one that is open."""
        logs = [seat.game.log.path for seat in self.seats if seat.game.log.path.exists()] * 2
        logs += sorted(self.paths.games.glob("*.jsonl"))
        return logs[pick % len(logs)] if logs else None

    def gone(self):
        files = [*self.paths.games.glob("*.jsonl"), *self.elsewhere.rglob("*.jsonl")]
        kept = [repaired(path.read_bytes()) for path in files]
        kept += [seat.game.log.content() for seat in self.seats]
        kept += [game.log.content() for left in self.left for game in left if game.trouble]
        return {line for line in self.shown if not any(log.startswith(line) for log in kept)}

    def replace(self, log, content, rename):
        for terminal in (0, 1) if rename else ():  # Sometimes nothing is waiting to be synced.
            with self.at(terminal) as seat:
                idle(seat, 1)
        overwrite(log, content, rename=rename)
        self.shown -= self.gone()  # No terminal can keep what it does not have open.
        self.shown.add(repaired(content))

    def spoil(self, log, pick):
        """Damage one line, mending any other. Return the lines before it."""
        content = repaired(log.read_bytes())
        self.backups.append((log, content))
        sound = pick % content.count(b"\n")
        overwrite(log, damaged(content, sound + 1))
        return b"".join(content.splitlines(keepends=True)[:sound])

    def end(self, terminal, killed=False):
        with self.at(terminal) as seat:
            if killed:
                idle(seat)
                unsaved = [game for game in (seat.game, *self.left[terminal]) if game.trouble]
            else:
                seat.shelf.close()
                unsaved = [game for game, _ in seat.shelf.put_aside()]
        if self.room is not None and not self.room_elsewhere:  # The player was told.
            for game in unsaved:
                self.shown -= {s for s in self.shown if game.log.content().startswith(s)}

    def start(self, terminal):
        with self.at(terminal):
            self.seats[terminal], self.left[terminal] = sit(), []
        assert self.room is not None or not any(self.elsewhere.rglob("*.jsonl"))

    @contextmanager
    def both_closed(self, killed=False):
        for terminal in (0, 1):
            self.end(terminal, killed)
        yield
        for terminal in (0, 1):
            self.start(terminal)

    def follow(self, terminal, sequel):
        for step in sequel.split():
            match step:
                case "play":
                    self.play(terminal, 2, 1)
                case "kill" | "quit":
                    with self.both_closed(killed=step == "kill"):
                        pass
                case "delete":
                    self.delete(terminal, None)
                case "daily":
                    self.leave_for_another_game(terminal, 0, "daily")
                case "list":
                    self.the_commands_agree_with_and_without_the_cache(terminal)

    @rule(terminal=terminals, count=st.integers(1, 4), choice=few)
    def play(self, terminal, count, choice):
        with self.at(terminal) as seat, suppress(PlayedElsewhere):
            for _ in range(count):
                if not seat.state.over:
                    move(seat.game, choice=choice)
                    self.shown.add(seat.game.log.content())
                    assert seat.game.log.saved or "Cannot save" in str(seat.notices.told)

    @rule(terminal=terminals, pick=picks, how=st.sampled_from(["new", "daily", "resume"]))
    def leave_for_another_game(self, terminal, pick, how):
        with self.at(terminal) as seat, suppress(Problem):
            self.left[terminal].append(seat.game)
            if how == "resume" and (log := self.log(pick)):
                seat.take(seat.shelf.resume(log.stem))
            elif how == "daily":
                started = seat.shelf.daily().state.started
                seat.take(seat.shelf.daily())
                assert seat.state.started == started
            else:
                seat.take(seat.shelf.new(CLASSIC, "s"))
            left, listed = self.left[terminal][-1], seat.shelf.glance().games
            assert not left.has_unsaved_play or left.id in [game.id for game in listed]

    @rule(terminal=terminals, killed=st.booleans())
    def start_again(self, terminal, killed):
        self.end(terminal, killed)
        self.start(terminal)

    @rule(terminal=terminals, room=st.sampled_from([0, 500]), spare=st.booleans(), then=sequels)
    def fill_the_disk(self, terminal, room, spare, then):
        self.room, self.room_elsewhere = room, spare
        self.play(terminal, 3, terminal)
        self.follow(terminal, then)

    @rule(terminal=terminals, then=sequels)
    def free_the_disk(self, terminal, then):
        self.room = None
        self.follow(terminal, then)

    @rule(pick=picks, lines=st.lists(picks, min_size=1, max_size=2), then=sequels)
    def damage_a_log_between_sessions(self, pick, lines, then):
        log = self.log(pick)
        for line in lines:
            with self.both_closed():
                sound = log and log.exists() and self.spoil(log, line)
            if sound:
                with self.at(0) as seat:
                    self.left[0].append(seat.game)
                    seat.take(seat.shelf.resume(log.stem))
                    assert seat.game.log.content().startswith(sound)
        self.follow(0, then)

    @rule(terminal=terminals, pick=picks, line=picks, then=sequels)
    def damage(self, terminal, pick, line, then):
        if log := self.log(pick):
            self.spoil(log, line)
            self.follow(terminal, then)

    @rule(terminal=terminals, pick=picks, rename=st.booleans(), then=sequels)
    def restore(self, terminal, pick, rename, then):
        if self.backups:
            log, content = self.backups[pick % len(self.backups)]
            log.touch()
            self.replace(log, content, rename)
            self.follow(terminal, then)

    @rule(terminal=terminals, rename=st.booleans(), then=sequels)
    def swap_in_a_version_of_the_same_size(self, terminal, rename, then):
        if (log := self.seats[terminal].game.log.path).exists():
            self.replace(log, b".7}".join(log.read_bytes().rsplit(b".5}", 1)), rename)
            self.follow(terminal, then)

    @rule(pick=picks, back=few, on=few, how=few, terminal=terminals, then=sequels)
    def bring_a_version_from_another_machine(self, pick, back, on, how, terminal, then):
        if log := self.log(pick):
            rows = repaired(log.read_bytes()).splitlines(keepends=True)
            content = played_on(b"".join(rows[: max(1, len(rows) - back)]), on, pick)
            copy = log.with_stem(f"{log.stem}.sync-conflict-{pick}")
            if how == 0 and not copy.exists():
                copy.write_bytes(content)
                self.shown.add(content)
            elif how == 1:
                with self.at(0), suppress(Problem):
                    import_game(Library(self.paths), Transcript.of_log(content))
            else:
                self.replace(log, content, how == 2)
            self.follow(terminal, then)

    @rule(terminal=terminals, pick=picks)
    def delete(self, terminal, pick):
        with self.at(terminal) as seat, suppress(Problem):
            if listed := seat.shelf.listing().games:
                id = seat.game.id if pick is None else listed[pick % len(listed)].id
                held = [*(other.game for other in self.seats), *self.left[terminal]]
                held += filter(None, [seat.shelf._unsaved().get(id)])
                named = [game.log.content() for game in held if game.id == id]
                if self.paths.log(id).exists():
                    named.append(repaired(self.paths.log(id).read_bytes()))
                self.left[terminal].append(seat.game)
                seat.delete(id)
                self.shown -= {s for s in self.shown if any(log.startswith(s) for log in named)}

    @rule(terminal=terminals)
    def the_commands_agree_with_and_without_the_cache(self, terminal):
        def answers():
            shows = [printed(show, game=log.stem) for log in sorted(self.paths.games.glob("*"))[:2]]
            return printed(games), printed(stats), shows

        if self.room is None:
            seat = self.seats[terminal]
            seat.shelf.glance()
            printed(games)  # This takes back any logs that were put aside.
            cached = answers()
            warm = self.paths.cache.rename(self.paths.data / "warm")
            assert answers() == cached
            shutil.rmtree(self.paths.cache, ignore_errors=True)
            warm.rename(self.paths.cache)
            listed = seat.shelf.listing().games
            assert seat.best >= best_score(listed, "classic", assisted=seat.state.assisted)

    @invariant()
    def no_line_that_was_shown_is_gone(self):
        assert not self.gone()


def test_no_line_of_play_is_lost(monkeypatch, elsewhere):
    clock = current = None
    for module in ("game", "shelf"):
        monkeypatch.setattr(f"tui2048.play.{module}.now", lambda: next(clock) + 0.5)
    monkeypatch.setattr("tui2048.play.venue.Venue.seed", lambda _: str(next(clock)))
    monkeypatch.setattr("tui2048.storage.sync.Syncer._start_timer", lambda _: None)
    for module in ("listing", "index"):
        monkeypatch.setattr(f"tui2048.storage.{module}.PAGE", 3)

    def machine():
        nonlocal clock, current
        clock = itertools.count(1_700_000_000)
        current = Misfortunes(elsewhere)
        return current

    def write_elsewhere(*arguments, **options):
        with full_disk(1 << 20) if current.room_elsewhere else nullcontext():
            replace_file(*arguments, **options)

    monkeypatch.setattr("tui2048.storage.spare.replace_file", write_elsewhere)
    run_state_machine_as_test(machine, settings=settings(stateful_step_count=20))
