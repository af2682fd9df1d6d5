"""What runs in the process of a player who has come through `tui2048 serve`."""

import os
import shutil
import sys
from contextlib import suppress

from tui2048.cli.closing import play_and_close
from tui2048.cli.common import print_json
from tui2048.cli.fullscreen import is_capable, run_full_screen, set_up_textual
from tui2048.core.text import Problem, clean
from tui2048.core.variant import CLASSIC
from tui2048.plain import PlainGame
from tui2048.play.club import Standing, Standings, standings_lines
from tui2048.play.game import Game
from tui2048.play.session import Session
from tui2048.plugin.loaded import Loaded
from tui2048.plugin.sources import find_sources
from tui2048.server.log import report
from tui2048.server.names import GUEST
from tui2048.server.shared import Shared
from tui2048.server.venue import GuestVenue, MemberVenue
from tui2048.server.visit import REFUSED, Visit, drop_own_terminal, watch_memory
from tui2048.storage.paths import PLAYER_HOME, Paths

_LEAST_FREE_BYTES = 64 << 20


def load_game(shared: Shared) -> None:
    """Do once, in the forker, what every player's process would otherwise do for itself."""
    drop_own_terminal()
    set_up_textual()
    from tui2048.ui.rehearsal import rehearse

    rehearse()
    sources = find_sources(Paths.find())
    shared.bundled += [Loaded(source) for source in sources if source.kind == "bundled"]


def play_visit(shared: Shared, visit: Visit) -> int:
    if visit.player:
        venue: GuestVenue = MemberVenue(shared, visit.player)
    else:
        venue = GuestVenue(shared, shared.folder.guest_home(os.getpid()))
    try:
        if visit.command:
            _print_top(venue.standings(), as_json="--json" in visit.command)
            return 0
        return _host(shared, visit, venue)
    except Problem as problem:
        with suppress(OSError):
            print(venue.public(clean(problem)))
        return REFUSED
    except OSError as error:
        report(f"{visit.player or GUEST}: {error}")
        return 1
    finally:
        with suppress(OSError):
            sys.stdout.flush()


def _print_top(standings: Standings, *, as_json: bool) -> None:
    def fields(row: Standing) -> dict[str, object]:
        return {"name": row.name, "score": row.score, "top_tile": row.top_tile}

    if as_json:
        all_time = [
            fields(row) | ({} if table.name == CLASSIC.name else {"variant": table.name})
            for table in standings.all_time
            for row in table.rows
        ]
        print_json({"daily": list(map(fields, standings.today.rows)), "all_time": all_time})
    else:
        print(*standings_lines(standings), sep="\n")


def _host(shared: Shared, visit: Visit, venue: GuestVenue) -> int:
    if not venue.home.is_dir():
        _check_room(shared, member=bool(visit.player))
        venue.home.mkdir(parents=True, exist_ok=True)
    os.environ[PLAYER_HOME] = str(venue.home)
    who = visit.player or GUEST
    report(f"{who}: {venue.name!r} came from {visit.address}")
    try:
        session = Session(Paths.find(), venue=venue)
        watch_memory(shared.limits.memory_mib, who)  # A thread, so only after plugins are forked.
        session.notices.add(*visit.notices)
        return play_and_close(session, lambda: _play(session, guest=not visit.player))
    finally:
        report(f"{who}: {venue.name!r} left")


def _check_room(shared: Shared, *, member: bool) -> None:
    crowded = member and len(shared.folder.player_ids()) >= shared.limits.players_kept
    if crowded or shutil.disk_usage(shared.folder.root).free < _LEAST_FREE_BYTES:
        report("a newcomer was turned away: see players_kept, and the disk's free space")
        raise Problem("This server has no room for another player. Sorry.")


def _play(session: Session, *, guest: bool) -> int:
    game = _open_game(session)
    if sys.stdin.isatty() and is_capable(os.environ.get("TERM", "")):
        if guest:
            session.notices.add(session.venue.greeting())
        return run_full_screen(session, game)
    session.shelf.outline()  # To learn the bests.
    with suppress(ConnectionError):
        PlainGame(session, game, notices_to=sys.stdout).run()
    return 0


def _open_game(session: Session) -> Game:
    """With no room for a new game, any old one is a way in to Games."""
    try:
        return session.shelf.last(session.preferences.variant(session.catalog))
    except Problem:
        if not (games := session.shelf.glance().games):
            raise
        return session.shelf.resume(games[0].id)
