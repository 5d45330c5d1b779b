"""The shipping dealer, referee and seeds with no network, signature or vote: quick enough for many games."""

import copy

from fairtable import rules as r
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.versions import dealer_for, first_position, referee_for, seed_for
from fairtable.encoding import digest, pack
from fairtable.player import Player
from fairtable.stream import Stream


class BareTable:
    """Every seat is played by the game's bot of one level. Games with a `Snatch` need the simulator."""

    def __init__(self, terms, rules, bot, level="medium"):
        self.terms, self.rules, self._bot, self._level = terms, rules, bot, level
        self.referee = referee_for(terms, rules)
        self.position = first_position(self.referee)
        self.need = n.for_own_decks(self.position, terms)
        self.events = []
        self._players = [
            Player(self.referee, peer, seed_for(terms, peer, digest("bare seed", terms.nonce, peer)))
            for peer in range(len(terms.peers))
        ]

    @property
    def state(self):
        return self.position.game

    def view(self, seat):
        return self._view(self.position, seat)

    def seed(self, peer):
        return self._players[peer].seed

    def fork(self):
        other = copy.copy(self)
        other.position, other.events = self.referee.thaw(self.referee.freeze(self.position)), []
        return other

    def play(self):
        position, need, referee = self.position, self.need, self.referee
        parts = [referee.check(position, need, *owed, pack(self._part(*owed))) for owed in need.owed]
        if referee.bots_wait_for_dice(need):
            dealer = dealer_for(referee, self.fork().position)
            dealer.deal_to_bots(need, parts)
            position = dealer.position
        bots = {
            seat: referee.check_bot(position, need, seat, self._move(position, seat)) for seat in need.bots
        }
        self._enter(lambda dealer: dealer.play(need, parts, bots))

    def play_until(self, done=lambda: False):
        """Whether it came true before the game ended."""
        while self.need is not None and not done():
            self.play()
        return self.need is not None

    def away(self, peer):
        self._enter(lambda dealer: dealer.away(peer, barred=False))

    def back(self, peer):
        self._enter(lambda dealer: dealer.back(peer))

    def _enter(self, change):
        dealer = dealer_for(self.referee, self.position)
        change(dealer)
        self.need = dealer.need
        self.events += [event for _, events in dealer.shots for event in events]

    def _part(self, peer, seat):
        player, position = self._players[peer], self.position
        if seat == p.NO_SEAT:
            return player.own_part(position, self.need)
        if not (isinstance(self.need, n.Reveals) and player.move(position, seat)):
            player.moves[seat] = position.prompt, self._move(position, seat)
        return player.part_for_move(position, self.need, seat, player.move(position, seat))

    def _view(self, position, seat):
        seed = self.seed(position.reader(self.terms, seat) or 0)
        return r.View(position.game, seat, seed.faces(position, self.rules.hand(position.game, seat)))

    def _move(self, position, seat):
        stream = Stream(digest("bare bot", self.terms.nonce, self.position.step, seat))
        return self._bot(self._view(position, seat), self._level, stream)
