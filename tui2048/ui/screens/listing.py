"""What the screens that show all the games have in common."""

from typing import TypeVar

from tui2048.play.session import Session
from tui2048.storage.listing import Listing
from tui2048.ui.screens.base import Sheet
from tui2048.ui.timing import off_thread

T = TypeVar("T")


class ListingSheet(Sheet[T]):
    def __init__(self, session: Session) -> None:
        super().__init__("")
        self.session = session

    def show(self, listing: Listing) -> None:
        raise NotImplementedError

    def list_games(self) -> None:
        """Show the games that are known at once, and then all of them if that takes longer."""
        self._take(listing := self.session.shelf.glance())
        if not listing.complete:
            self.run_worker(self._list_all(), exclusive=True)

    async def _list_all(self) -> None:
        self._take(await off_thread(self.session.shelf.listing))

    def _take(self, listing: Listing) -> None:
        self.session.notices.add(*listing.problems)
        self.show(listing)
