"""What is stored of a table, in or out of a game, so that it can be resumed. A new field needs a default."""

from msgspec import Struct

from fairtable.net.table import Ticket
from fairtable.node.outputs import Memory
from fairtable.room.notes import CupSoFar
from lanrace.table.lobby.visitors import ChatLine, SavedVisitor


class Evening(Struct, frozen=True):
    table_id: bytes
    visitors: tuple[SavedVisitor, ...]
    phone_key: str
    memory: Memory = Memory()
    ticket: Ticket | None = None
    """None when playing alone."""
    phone_port: int | None = None
    game: str = ""
    """For the list of saved tables, as are `names`."""
    names: tuple[str, ...] = ()
    cup: CupSoFar | None = None
    """One that is unfinished."""
    chat: tuple[ChatLine, ...] = ()

    @property
    def game_ids(self) -> list[bytes]:
        return [game.lineup.terms.id for game in self.memory.games]

    @property
    def in_game(self) -> bool:
        return any(game.stage != "shelved" for game in self.memory.games)
