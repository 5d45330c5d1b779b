"""Going on without the missing. Nobody sets the old game aside until all who branch offer the same terms."""

from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.held_game import HeldGame
from fairtable.node.outputs import Lost, News
from fairtable.room.lobby import nonce_for
from fairtable.room.notes import BranchOffer, Lineup
from fairtable.room.room import Room
from fairtable.room.times import ANSWER_MS


class Branching:
    def __init__(self, room: Room, games: HeldGames, following: Following, news: list[News]) -> None:
        self.offer: BranchOffer | None = None
        self._room, self._games, self._following, self._news = room, games, following, news
        self._chosen: tuple[bytes, int] | None = None

    def choose(self, game: HeldGame, now_ms: int) -> None:
        """Only a player at this peer can. After a restart, it first only ends the wait for the others."""
        if game.gathering:
            game.gathering = False
        else:
            self._chosen = game.id, now_ms

    def settle(self, now_ms: int) -> None:
        game = self._games.own
        if game is None or not game.missing or self._chosen is None or self._chosen[0] != game.id:
            self.offer = self._chosen = None
            return
        if not (self.offer and self._is_agreed(self.offer)):
            self.offer = self._offer(game, now_ms - self._chosen[1])
        if self._is_agreed(self.offer):
            lineup = self._branch(game, self.offer.keys, self.offer.tickets)
            if lineup.terms.id == self.offer.terms_id:  # The log may have moved since.
                self._chosen = None
                self._news.append(Lost("branched"))
                self._games.follow(lineup, now_ms, plays=True, late=False, inherited=game.match.inheritance())
            self.offer = None

    def _offer(self, game: HeldGame, waited_ms: int) -> BranchOffer:
        """With all whom the game hears, then with those who offer too, and if they never agree, alone.

        The links may take longer than the game to miss a peer, so it is the game that must hear them.
        """
        me, roster, left_out = self._room.me, game.roster, game.barred.union(game.missing)
        tickets = {
            key: card.ticket
            for key, card in self._following.players(game).items()
            if key not in left_out and waited_ms < ANSWER_MS * (2 if card.offer else 1)
        }
        if 2 * len({me, *tickets}.intersection(roster)) > len(roster):
            tickets = {}  # They could play on as they are. One of them has gone quiet to get a new deal.
        tickets[me] = self._games.ticket
        keys = tuple(key for key in game.terms.peers if key in tickets)
        in_order = tuple(tickets[key] for key in keys)
        return BranchOffer(keys, in_order, self._branch(game, keys, in_order).terms.id)

    def _is_agreed(self, offer: BranchOffer) -> bool:
        others = [self._room.present.get(key) for key in offer.keys if key != self._room.me]
        all_offer = all(card and card.offer == offer for card in others)
        return all_offer or any(card and card.game == offer.terms_id for card in others)

    def _branch(self, game: HeldGame, keys: tuple[bytes, ...], tickets: tuple[bytes, ...]) -> Lineup:
        terms = game.match.branch_terms(keys, nonce_for(self._room.table_id, tickets, game.id))
        return Lineup(terms, game.lineup.players, tickets, game.id, game.lineup.old_occasion)
