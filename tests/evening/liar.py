"""An evening with a laptop that lies in the room. `python -m tests.evening.liar FIRST COUNT` runs many seeds.

The liar runs the shipping code, but what it says to each peer passes through a `Mask`, which changes every
few seconds. The network works and honest people answer promptly, so none has cause to be marked away.
"""

import asyncio
import gc
import random
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from fairtable import effects as fx
from fairtable.encoding import pack
from fairtable.keys import Identity
from fairtable.node.node import NOTE
from fairtable.room import notes as n
from fairtable.room.lobby import nonce_for
from fairtable.room.times import MIN_GRACE_MS, MIN_TIMER_S, SHOW_MS
from fairtable.terms import MAX_SEATS
from lanrace.cli import GC_THRESHOLD
from lanrace.table.api.ports import Refused
from tests.core.simulator import Broken
from tests.evening import recount
from tests.evening.evening import Evening, is_note
from tests.evening.forging import Forger
from tests.evening.guests import GLANCE_S, screens, take_a_turn
from tests.evening.inventing import invent_game

CALM_S = 120
KEENNESS = 0.3
PATIENCE_S = 40
RESUME_S = 10
"""How long after a stop the laptops are opened again. It is more than a grace time."""


@dataclass
class Mask:
    """What one peer is told."""

    changes: dict = field(default_factory=lambda: defaultdict(list))
    """By topic, functions from a note to the one that is sent."""
    withheld: tuple = ()
    """Topics, and None for the frames of games. They come late, when the mask drops."""


class RoomLiar:
    def __init__(self, evening, laptop):
        self.evening, self.dice, self.laptop = evening, evening.random, laptop
        self.masks = {}
        self.forger = Forger()
        self.lies = Counter()
        self.invented = set()
        self._identity = Identity(laptop.disk.secret)
        self._true, self._heard = {}, set()
        self._serial = 1 << 61
        laptop.honest = False
        evening.network.tamper = self._tamper

    @property
    def room(self):
        return self.laptop.node.room

    def change_masks(self):
        """Some peers are told one thing and the rest another, under the same serials."""
        peers = [each.key for each in self.evening.laptops.values() if each.honest]
        some = self.dice.sample(peers, self.dice.choice((1, self.dice.randint(1, len(peers)))))
        one, other = Mask(), Mask()
        if self.laptop.is_open and self.room.lobby:
            for lie in self.dice.choices(list(LIES), LIES.values(), k=self.dice.randint(1, 2)):
                self.lies[lie.__name__] += 1
                with suppress(ValueError):
                    lie(self, one, other)
        self.wear({key: one if key in some else other for key in peers})

    def wear(self, masks):
        """Say everything again, through these masks. A peer that has none is told the truth."""
        self.masks, self._serial = masks, self._serial + 1
        mesh = self.laptop.shell.wire.mesh
        for key in list(mesh.links) if self.laptop.is_open else ():
            for topic in sorted(self._true):
                mesh.send(key, self._true[topic])

    def _tamper(self, sender, receiver, frame):
        is_own = False
        if note := is_note(frame) and n.read_note(frame[1:]):
            is_own = note.author == self.laptop.key
            if frame not in self._heard:
                self._heard.add(frame)
                self.forger.learn(None if is_own and sender != note.author else note.read())
        if sender != self.laptop.key:
            return [] if is_own and receiver == self.laptop.key else [frame]
        mask = self.masks.get(receiver, Mask())
        if is_own and self._true.get(note.topic) != frame:
            self._true[note.topic], self._serial = frame, self._serial + 1
        if (note.topic if note else None) in mask.withheld:
            return []
        return [self._masked(note, mask)] if is_own else [frame]

    def _masked(self, note, mask):
        value = note.read()
        for change in mask.changes[note.topic]:
            with suppress(ValueError):
                value = change(value)
        return NOTE + pack(
            n.sign_note(self._identity, self.evening.network.table_id, note.topic, self._serial, value)
        )

    # The lies. Each fills in the mask of some peers, and that of the others.

    def change_at_random(self, one, other):
        def change(seed):
            return lambda it: self.forger.change(random.Random(seed), it) if isinstance(it, Struct) else it

        for mask in (one, other):
            topic = self.dice.choice((*n.Topic, n.Topic.CARD, n.Topic.CARD, n.Topic.MEMBERS))
            mask.changes[topic] += [change(self.dice.random()) for _ in range(self.dice.randint(1, 4))]

    def withhold(self, one, other):
        one.withheld = tuple(self.dice.sample((*n.Topic, None), self.dice.randint(1, 4)))

    def take_the_lobby(self, one, other):
        """In earnest, so that its own node goes on to hold briefings."""
        lobby, people = self.room.lobby, self.room.attendance.people
        victim, own = self.dice.choice(list(people.values())), people[n.Who(self.laptop.key, 0)]
        plan = replace(lobby.plan, grace_ms=100, timer_s=self.dice.choice((1, lobby.plan.timer_s)))
        personal = (n.Personal(victim.person, 1),)
        self.laptop.node.lobby_keeper.edit(replace(lobby, plan=plan, personal=personal, organiser=own.person))
        one.changes[n.Topic.LOBBY] += [lambda it: replace(it, personal=())] * (self.dice.random() < 0.3)

    def offer_false_terms(self, one, other):
        """An earlier game's, as they were or with fresh tickets and something changed."""
        if not (earlier := list(self.forger.seen[n.Lineup].values())):
            return
        lineup, cards = self.dice.choice(earlier), self.room.cards
        if self.dice.random() < 0.8:
            tickets = tuple(cards[key].ticket for key in lineup.terms.peers if key in cards)
            nonce = nonce_for(self.room.table_id, tickets, lineup.salt)
            start = replace(lineup.terms.start, occasion=replace(lineup.occasion, nonce=nonce))
            terms = replace(lineup.terms, nonce=nonce, start=start)
            hasty = tuple(replace(seat, answer_ms=1000) for seat in terms.seats)
            unfair = replace(terms, grace_ms=100), replace(terms, seats=hasty)
            terms = self.dice.choice((terms, *unfair, self.forger.change(self.dice, terms)))
            lineup = n.Lineup(terms, lineup.players, tickets, lineup.salt)
        game, begun = lineup.terms.id, self.dice.random() < 0.3
        for mask in self.dice.choice(([one], [one, other])):
            mask.changes[n.Topic.LINEUP].append(lambda _: lineup)
            mask.changes[n.Topic.CARD].append(
                lambda card: replace(card, game=game, begun=begun, plays=True, running=(game,))
            )

    def hold_for_some(self, one, other):
        number, game = self.dice.choice((1, 3, n.MAX_COUNT)), self.laptop.node.games.live
        state = self.dice.choice(("pause", "pause", "stop"))
        hold = n.Hold(state, game.id if game else b"", n.Who(self.laptop.key, 0), number)
        hold = self.laptop.node.pausing._signed(hold)
        one.changes[n.Topic.CARD].append(lambda card: replace(card, holds=(hold,)))
        other.changes[n.Topic.CARD].append(lambda card: replace(card, holds=(replace(hold, lifted=True),)))

    def claim_results(self, one, other):
        """That games are over or left, with records that it does not have."""
        games = tuple(dict.fromkeys(it.terms.id for it in self.forger.seen[n.Lineup].values()))[-4:]
        records = tuple(n.HeldRecord(game, game, game, (0, 1, 2), (0, 1)) for game in games)
        one.changes[n.Topic.GAMES].append(lambda _: n.GameList(games, records, games))

    def invent_results(self, one, other):
        """A game with a true record, which it played by itself under anyone's id, perhaps as a cup's leg."""
        everyone, cup = sorted(self.room.attendance.by_person), self.room.plan.cup
        people = self.dice.sample(everyone, self.dice.randint(1, min(len(everyone), 2)))
        leg = (cup.definition, cup.roots) if cup else ()
        self.invented.add(invent_game(self.laptop, self.dice.randbytes(32), people, *leg).root)


LIES = {
    RoomLiar.change_at_random: 8,
    RoomLiar.withhold: 2,
    RoomLiar.take_the_lobby: 2,
    RoomLiar.offer_false_terms: 3,
    RoomLiar.hold_for_some: 1,
    RoomLiar.claim_results: 1,
    RoomLiar.invent_results: 2,
}


class WatchedEvening(Evening):
    """Fails as soon as an honest peer is harmed."""

    def __init__(self, seed):
        super().__init__(seed)
        self.agreed = set()
        """Honest laptops whose person has said yes since their last game began."""
        self.played = defaultdict(set)
        self.endings = {}
        self._blocked = "", 0
        self.liar_had_a_say = False
        """Whether it has been the organiser, or has met the others anew, when its word brings in a game."""

    def is_stuck(self, why):
        """Whether the organiser has read the same reason for not starting for a long time."""
        is_stuck = why == self._blocked[0] and self.now_s - self._blocked[1] > PATIENCE_S
        if is_stuck or why != self._blocked[0]:
            self._blocked = why, self.now_s
        return is_stuck

    @property
    def honest(self):
        return [laptop for laptop in self.laptops.values() if laptop.honest]

    def _observe(self, game, news):
        super()._observe(game, news)
        names = {laptop.key: laptop.name for laptop in self.honest}
        if not game.plays or game.terms.peers[game.match.me] not in names:
            return
        if isinstance(news, fx.WentAway) and game.terms.peers[news.peer] in names:
            raise Broken(
                f"an honest peer was marked away: {names[game.terms.peers[news.peer]]}, {news.reason}"
            )
        if (
            isinstance(news, fx.Ended)
            and self.endings.setdefault(game.id, game.match.ending) != game.match.ending
        ):
            raise Broken("honest peers have different endings")

    def check_terms(self, laptop):
        game = laptop.node.games.own
        if game is None or game.id in self.played[laptop] or game.lineup.is_branch:
            return
        self.played[laptop].add(game.id)
        timers = [seat.answer_ms - SHOW_MS for seat in game.terms.seats if seat.answer_ms]
        is_hasty = len(game.terms.peers) > 1 and min(timers, default=n.MAX_COUNT) < MIN_TIMER_S * 1000
        if game.terms.grace_ms < MIN_GRACE_MS or is_hasty:
            raise Broken(f"{laptop.name} plays under the least times")
        if laptop not in self.agreed:
            raise Broken(f"{laptop.name} plays without being ready")
        self.agreed.remove(laptop)


def glance(evening, laptop):
    """Its person plays on, and never gives a game up."""
    for guest in screens(laptop):
        screen = guest.screen()
        ballot = screen.lobby.cup and screen.lobby.cup.ballot
        with suppress(Refused):
            if screen.briefing:
                if screen.briefing.can_ready:
                    evening.agreed.add(laptop)
                    guest.ready()
            elif screen.result:
                evening.agreed.add(laptop)
                guest.dismiss_result()
            elif screen.playing and screen.playing.can_unpause:
                guest.pause(False)
            elif screen.playing:
                take_a_turn(guest, screen, evening.random)
            elif ballot and ballot.can_vote and evening.random.random() < 0.5:
                guest.vote(evening.random.choice(ballot.choices).game)
            elif screen.lobby.yours and (why := why_no_game(screen.lobby)) and evening.is_stuck(why):
                set_up_afresh(guest)
            elif screen.lobby.yours and not screen.lobby.cannot_start:
                evening.agreed.add(laptop)
                guest.start()


def why_no_game(lobby):
    """The tiny game finds a bad length only when it is loaded, which is after the briefing."""
    return next((each for each in lobby.warnings if "no length" in each), lobby.cannot_start)


def set_up_afresh(guest):
    """As an organiser would, who finds that the liar has left a plan from which no game can start."""
    guest.pick_game("tiny")
    guest.set_rivals([])
    guest.set_option("length", "short")


async def carry_on(evening, for_s, until=lambda: False):
    end_s = evening.now_s + for_s
    while evening.now_s < end_s and not until():
        for laptop in evening.laptops.values():
            if laptop.is_open and laptop.honest:
                evening.check_terms(laptop)
                keeper, liars = laptop.node.lobby_keeper, set(evening.laptops.values()) - set(evening.honest)
                evening.liar_had_a_say |= any(keeper.has_organised(each.key) for each in liars)
            if evening.random.random() < KEENNESS:
                glance(evening, laptop)
        await asyncio.sleep(GLANCE_S)
        if any(not laptop.is_open for laptop in evening.laptops.values()):
            await asyncio.sleep(RESUME_S)
            for laptop in evening.laptops.values():
                if not laptop.is_open:
                    assert "stopped the table" in laptop.shell.closed, laptop.shell.closed
                    evening.liar_had_a_say = True
                    await laptop.resume()
                    for name in laptop.phones:
                        laptop.wake(name)


def check_scores(evening, liar):
    """Points come from the games that were really played, on every honest screen."""
    games = recount.count_games(evening.honest)
    true = recount.totals(game for root, game in games.items() if root not in liar.invented)
    honest = {each.person for laptop in evening.honest for each in laptop.node.members.listed.values()}
    for laptop in evening.honest:
        room = laptop.node.room
        shown = {row.person: (row.points, row.wins, row.games) for row in room.standings}
        for person in honest if evening.liar_had_a_say else {*shown, *true}:
            if shown.get(person, (0, 0, 0)) != true.get(person, (0, 0, 0)):
                raise Broken(f"{laptop.name} shows points that no game gave: {shown}, {true}")
        if room.plan.cup and (liar.invented - set(room.lobby.called)).intersection(room.plan.cup.roots):
            raise Broken(f"{laptop.name} has a leg in its cup that was never called")


async def play(evening):
    dice, names = evening.random, "ABCD"[: evening.random.choice((3, 3, 4))]
    setup = {"timer_s": dice.choice((0, 5, 5)), "values": {"length": dice.choice(("short", "long"))}}
    if is_party := dice.random() < 0.1:
        evening.seat(MAX_SEATS)
    await evening.host("A", {**setup, "cup": dice.choice(("", "", "tour", "medley"))})
    liar = RoomLiar(evening, evening.laptop(dice.choice(names)))
    for name in names[1:]:
        await evening.join(name)
    for number in range(MAX_SEATS - len(names) if is_party else 0):
        evening.laptop(dice.choice(names)).phone(f"p{number}")
    await carry_on(evening, dice.choice((1, 3, 6)))
    for wait_s in dice.choice(([0.2] * 60, dice.choices((1, 2, 4, 4, 8, 16, 36), k=3))):
        liar.change_masks()
        await carry_on(evening, wait_s)
    liar.wear({})
    old = set(evening.watchdogs)

    def all_have_played_again():
        ended = [laptop.is_open and laptop.node.games.last_ended for laptop in evening.honest]
        return all(game and game.plays and game.root not in old for game in ended)

    await carry_on(evening, CALM_S, all_have_played_again)
    if not all_have_played_again():
        raise Broken("the honest peers did not reach the end of a new game")
    await asyncio.sleep(1)
    check_scores(evening, liar)
    return liar.lies + Counter(evenings=1, games=len(evening.endings))


def search(seed):
    return WatchedEvening(seed).run(play)


def main(first, count):
    gc.set_threshold(GC_THRESHOLD)
    seen = Counter()
    for seed in range(int(first), int(first) + int(count)):
        try:
            seen += search(seed)
        except Exception as error:
            seen["failures"] += 1
            print(f"seed {seed}: {error!r}"[:300], flush=True)
    print(dict(seen))
    return 1 if seen["failures"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
