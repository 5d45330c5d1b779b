"""A whole evening of mishaps from one seed, then a calm in which all must come right.

`python -m tests.evening.storm FIRST LAST` runs a range of seeds.
"""

import asyncio
import sys
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.room.notes import Who
from fairtable.terms import MAX_SEATS
from lanrace.screens.screen import Rival
from lanrace.table.api.ports import Refused
from tests.core.simulator import Broken
from tests.evening import guests, recount, tiny_game
from tests.evening.evening import Evening
from tests.evening.guests import GLANCE_S, everyone, get_on_with_it, offered, screens
from tests.evening.tiny_game import PHASES

MOST_PEOPLE = MAX_SEATS + 2
CALM_S = 150


class Storm:
    def __init__(self, evening):
        self.evening, self.dice = evening, evening.random
        self.names = "ABCD"[: self.dice.choice((1, 2, 2, 3, 3, 4))]
        self.tally = Counter()
        self._shown = {}
        """What each laptop's own screen last showed, which a restart must bring back."""
        self._busy = set()
        self._seen_to_end = {}
        """By laptop, the root of each game that it has seen end."""
        self._legs = set()

    async def play(self):
        evening, dice = self.evening, self.dice
        setup = {"timer_s": dice.choice((0, 5)), "values": {"length": dice.choice(list(PHASES))}}
        setup["cup"] = dice.choice(("", "", "tour", "medley"))
        if is_party := dice.random() < 0.2:
            evening.seat(MAX_SEATS)
        await evening.host("A", {**setup, "grace_s": dice.choice((1, 3, 5))}, seated=dice.random() < 0.8)
        for name in self.names[1:]:
            await self._come(evening.laptop(name))
        for _ in range(dice.choice((6, 12, 24) if is_party else (0, 1, 3, 6))):
            self.sit_down()
        for _ in range(dice.randrange(20, 100)):
            if dice.random() < 0.3:
                with suppress(Refused):
                    dice.choices(list(MISHAPS), MISHAPS.values())[0](self)
            await self._glance(0.6)
        await self._calm()
        await self.settle_and_compare()
        self.count_afresh()
        self.tally["games"] += len(evening.watchdogs)
        self.tally["games of twelve"] += sum(
            len(each.terms.seats) == MAX_SEATS for each in evening.watchdogs.values()
        )
        self.tally["legs of cups"] += len(self._legs)
        self.tally["branches"] += sum(bool(each.terms.branch) for each in evening.watchdogs.values())
        return self.tally

    async def _glance(self, keenness):
        for laptop in self._open():
            for guest in screens(laptop):
                if self.dice.random() < keenness:
                    get_on_with_it(guest, self.dice)
            self._note(laptop)
        await asyncio.sleep(GLANCE_S)

    def _open(self):
        return [laptop for laptop in self.evening.laptops.values() if laptop.is_open]

    def _anyone(self):
        if not (present := everyone(self.evening)):
            raise Refused
        return self.dice.choice(present)

    def _any_laptop(self):
        if not (laptops := self._open()):
            raise Refused
        return self.dice.choice(laptops)

    def _later(self, laptop, work):
        async def alone():
            await work
            self._busy.remove(laptop)

        self._busy.add(laptop)
        task = asyncio.create_task(alone())
        task.add_done_callback(lambda task: task.cancelled() or task.result())

    # What people do.

    def sit_down(self):
        laptop, taken = self._any_laptop(), sum(len(each.phones) for each in self.evening.laptops.values())
        name = f"p{self.dice.randrange(2 * tiny_game.GAME.max_seats)}"
        if taken + len(self.names) < MOST_PEOPLE or name in laptop.phones:
            if name in laptop.phones and (old := laptop.table.guest(laptop.phones[name])):
                old.leave()
            person = self.dice.choice([None, "", *(each.id for each in laptop.table.namesakes(name))])
            laptop.phone(
                name, person=person, briefed=self.dice.random() < 0.8, watching=self.dice.random() < 0.1
            )

    def lock_or_wake(self):
        laptop = self._any_laptop()
        if laptop.phones and (guest := laptop.table.guest(self.dice.choice(list(laptop.phones.values())))):
            guest.set_connected(not guest._visitor.connected)

    def claim(self):
        laptop = self._any_laptop()
        if away := laptop.table.away:
            person = self.dice.choice(away)
            laptop.phones[person.name] = laptop.table.claim(person.id).token

    def leave(self):
        self._anyone().leave()

    def rest(self):
        self._anyone().rest()

    def watch(self):
        self._anyone().set_watching(self.dice.random() < 0.5)

    def use_an_offer(self):
        guest = self._anyone()
        playing, briefing = guest.screen().playing, guest.screen().briefing
        if briefing and briefing.can_start:
            self.dice.choice((guest.call_off, guest.start_now))()
        elif playing and playing.can_retake:
            offered(guest, guest.retake)
        elif playing and playing.can_pause:
            offered(guest, guest.pause, True)

    def organise(self):
        guest, dice = self._anyone(), self.dice
        lobby = guest.screen().lobby
        person = dice.choice(lobby.people or [None])
        dice.choice(
            (
                lambda: guest.set_option("length", dice.choice(list(PHASES))),
                lambda: guest.set_rivals([Rival("bot", "easy")] * dice.randrange(3)),
                lambda: person and guest.set_option("lead", "2", person.id),
                lambda: person and guest.set_timer(dice.choice((0, 1, 9)), person.id),
                lambda: dice.random() < 0.5 and guest.pick_cup(dice.choice(("", "tour", "trek", "medley"))),
                lambda: lobby.unfinished_cups and guest.pick_up_cup(dice.choice(lobby.unfinished_cups).id),
                lambda: lobby.removed and guest.let_back(dice.choice(lobby.removed).id),
                lambda: guest.set_colour(dice.randrange(MAX_SEATS)),
                lambda: person and guest.hand_on(person.id),
                lambda: person and (person.phone or dice.random() < 0.3) and guest.remove(person.id),
                lambda: dice.random() < 0.3 and guest.stop_for_tonight(),
            )
        )()

    # What befalls laptops and the network.

    def kill(self):
        self._any_laptop().kill(silently=self.dice.random() < 0.5)

    def kill_at_a_write(self):
        self._any_laptop().disk.fails_in = self.dice.randrange(24)

    def close(self):
        if (laptop := self._any_laptop()) not in self._busy:
            self._shown.pop(laptop, None)
            self._later(laptop, laptop.table.close(for_good=self.dice.random() < 0.2))

    def come_back(self):
        for laptop in self.evening.laptops.values():
            if not laptop.is_open and laptop not in self._busy and self.dice.random() < 0.7:
                self._later(laptop, self._come(laptop))

    def split(self):
        self.evening.split([each for each in self.evening.laptops.values() if self.dice.random() < 0.5])

    def cut_one_link(self):
        self.evening.network.sever(self._any_laptop().key, self._any_laptop().key)

    def slow_down(self):
        self.evening.network.delay_s[self._any_laptop().key] = (0.05, self.dice.choice((0.3, 2)))

    def heal(self):
        self.evening.network.heal()

    async def _come(self, laptop):
        was_killed = laptop.table and "power failed" in laptop.shell.closed
        shown, writes = self._shown.pop(laptop, None), laptop.disk.writes
        try:
            if laptop.disk.tables:
                await laptop.resume()
            else:
                await laptop.join(seated=self.dice.random() < 0.85)
        except Refused as refusal:
            if was_killed and shown and shown[0] == writes and "power failed" not in str(refusal):
                raise Broken(f"something stored was lost: {refusal}") from None
            return
        self.tally["restarts"] += bool(was_killed)
        if was_killed and shown and shown[0] == writes and laptop.is_open:  # Or else it had moved on.
            self._compare_with_before(laptop, shown[1])

    # What must hold.

    def _note(self, laptop):
        """Only between turns, when all that a screen shows has been stored."""
        if laptop.is_open and laptop not in self._busy:
            self._shown[laptop] = (laptop.disk.writes, self._stored_facts(laptop))
            self._legs.update(root for cup in laptop.node.room.cups for root in cup.roots)
            for game in laptop.node.games.held.values():
                if game.ended and game.ended.outcome and game.plays:
                    self._seen_to_end.setdefault(laptop, set()).add(game.root)

    def _stored_facts(self, laptop):
        """A place whose person has moved to another peer is given up."""
        room, game = laptop.node.room, laptop.node.games.own
        moved = {*room.attendance.moved, *room.attendance.removed}
        visitors = (
            v for v in laptop.shell.visitors.by_number.values() if Who(room.me, v.number) not in moved
        )
        return {
            "link": laptop.table.phone_key,
            "tokens": {v.number: v.token for v in visitors if not v.waiting},
            "people": {
                (k, m.number, m.person, m.name) for k, each in room.member_lists.items() for m in each.members
            },
            "results": room.results,
            "lobby": room.lobby
            and replace(room.lobby, register=(), organiser=None, ballots=(), witnesses=()),
            "game": game and game.id,
            "paused": bool(game) and laptop.node.pausing.paused,
        }

    def _compare_with_before(self, laptop, before):
        for name, now in self._stored_facts(laptop).items():
            if now != before[name]:
                raise Broken(f"something stored was lost: {name} was {before[name]} and is {now}")
        self.tally["restarts compared"] += 1

    async def _calm(self):
        """Some laptops never come back, and some phones stay locked. The rest must get to play."""
        evening = self.evening
        evening.network.heal()
        for laptop in evening.laptops.values():
            laptop.disk.fails_in = None
        await evening.until(lambda: not self._busy, 60)
        self.come_back()
        await evening.until(lambda: not self._busy, 60)
        old, end_s = set(evening.watchdogs), evening.now_s + CALM_S
        while not self._has_played_since(old):
            if evening.now_s > end_s:
                raise Broken(f"those present did not reach a new game: {self._describe()}")
            if not self._open() and not await self._reopen_one():
                return
            await self._leave_if_turned_away()
            await self._glance(1)

    async def _leave_if_turned_away(self):
        """A laptop that was removed while it was cut off says so, and its person then closes it."""
        for laptop in self._open():
            is_removed = any(laptop.key in other.node.room.removed_peers for other in self._open())
            if (
                is_removed
                and not laptop.node.room.gossip.links
                and "removed" in " ".join(laptop.me.screen().lobby.warnings)
            ):
                await laptop.table.close()

    async def _reopen_one(self):
        """Someone stopped the table just before the calm."""
        for laptop in self.evening.laptops.values():
            if laptop.table:
                await laptop.shell.wait_closed()
            if laptop.disk.tables:
                await self._come(laptop)
                return True
        return False

    def _has_played_since(self, old):
        ended = [laptop.node.games.last_ended for laptop in self._open()]
        return any(game and game.root not in old for game in ended)

    async def _quieten(self):
        """Nobody starts another game, and any that is under way is played out."""

        def is_quiet():
            for guest in everyone(self.evening):
                if (screen := guest.screen()).playing and not (screen.result or screen.briefing):
                    get_on_with_it(guest, self.dice)
            return not any(laptop.node.games.running(laptop.shell.now_ms()) for laptop in self._open())

        end_s = self.evening.now_s + CALM_S
        while not is_quiet():
            if self.evening.now_s > end_s:
                raise Broken(f"a game never ended: {self._describe()}")
            await asyncio.sleep(GLANCE_S)

    async def settle_and_compare(self):
        await self._quieten()
        end_s = self.evening.now_s + 15
        while (why := self._disagreement()) and self.evening.now_s < end_s:
            self.evening.network.dial_round()  # As a mesh does, so that a removed laptop is told again.
            await asyncio.sleep(1)
            await self._leave_if_turned_away()
        if why:
            raise Broken(why)

    def _disagreement(self):
        lobbies = [laptop.me.screen().lobby for laptop in self._open()]
        rows = {
            tuple((p.id, p.name, p.role, p.present, p.keeper, p.timer_s, p.colour) for p in each.people)
            for each in lobbies
        }
        if len(rows) > 1:
            return f"present peers list different people: {rows}"
        if len({lobby.scores for lobby in lobbies}) > 1:
            return f"present peers have different scores: {[lobby.scores for lobby in lobbies]}"
        cups = {
            cup and tuple(replace(row, you=False) for row in cup.standings)
            for cup in (each.cup for each in lobbies)
        }
        if len(cups) > 1 or len({lobby.unfinished_cups for lobby in lobbies}) > 1:
            return f"present peers have different cup tables: {cups}"
        if len({pack(laptop.node.room.lobby) for laptop in self._open()}) > 1:
            return "present peers hold different lobbies"
        return ""

    def count_afresh(self):
        games = recount.count_games(self._open()) if self._open() else {}
        leagues = [recount.league_of(laptop) for laptop in self._open()]
        for laptop, league in zip(self._open(), leagues, strict=True):
            if not self._seen_to_end.get(laptop, set()) <= {*games, *laptop.node.room.doubted}:
                raise Broken("something stored was lost: a finished game is not in the history")
            recount.check_scores(laptop, games)
            recount.check_cup(laptop, games)
            recount.check_league(laptop, games)
            if league != leagues[0]:
                raise Broken(f"present peers have different leagues: {league}, {leagues[0]}")
            if set(laptop.disk.journals()) - {game.id for game in laptop.node.games.shelved}:
                raise Broken("a journal was left behind")
        self.tally["results recounted"] += len(games)

    def _describe(self):
        return [
            (
                laptop.name,
                screen.lobby.cannot_start,
                screen.playing and screen.playing.pause,
                guests.log(laptop.me)[-300:],
            )
            for laptop in self._open()
            for screen in [laptop.me.screen()]
        ]


MISHAPS = {
    Storm.sit_down: 4,
    Storm.lock_or_wake: 4,
    Storm.claim: 2,
    Storm.leave: 2,
    Storm.rest: 1,
    Storm.watch: 1,
    Storm.use_an_offer: 3,
    Storm.organise: 5,
    Storm.kill: 2,
    Storm.kill_at_a_write: 4,
    Storm.close: 2,
    Storm.come_back: 6,
    Storm.split: 2,
    Storm.cut_one_link: 1,
    Storm.slow_down: 1,
    Storm.heal: 2,
}


def run(seed):
    return Evening(seed).run(lambda evening: Storm(evening).play())


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            total += run(seed) + Counter(evenings=1)
        except Exception as error:
            total["failed"] += 1
            print(f"seed {seed}: {error!r}"[:1500], flush=True)
    print(dict(total))
    sys.exit(bool(total["failed"]))
