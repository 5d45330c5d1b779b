"""What people do, going only by what their screens offer."""

import asyncio
from contextlib import suppress

from lanrace.screens.screen import Rival
from lanrace.table.api.ports import Refused
from tests.core.simulator import Broken

GLANCE_S = 0.25


def screens(laptop):
    """Of the people who are looking at theirs."""
    if not laptop.is_open:
        return []
    visitors = laptop.shell.visitors.by_number.values()
    return [
        laptop.me,
        *(laptop.table.guest(each.token) for each in visitors if each.number and each.connected),
    ]


def everyone(evening):
    return [guest for laptop in evening.laptops.values() for guest in screens(laptop)]


def offered(guest, use, *arguments):
    """What a screen offers must not be refused."""
    try:
        use(*arguments)
    except Refused as refusal:
        if not guest.screen().closed:
            raise Broken(f"a screen offered {use.__name__}, and then said: {refusal}") from None


def take_a_turn(guest, screen, dice):
    """Whether there was a move to make."""
    now = screen.playing
    if not now or screen.result or now.pause or not (now.scene.actions or now.resting):
        return False
    guest.press(dice.choice(now.scene.actions).id if now.scene.actions else "", now.race_ms)
    return True


def get_on_with_it(guest, dice):
    """One step towards the end of this game and the start of the next."""
    screen = guest.screen()
    now, table = screen.playing, screen.lobby
    if screen.closed or screen.waiting:
        return
    if screen.questions:
        offered(guest, guest.answer, screen.questions[0].id, dice.random() < 0.8)
    elif screen.briefing:
        if screen.briefing.can_ready:
            guest.ready()
    elif screen.result:
        guest.dismiss_result()
    elif now:
        if now.can_unpause:
            offered(guest, guest.pause, False)
        elif now.can_branch and dice.random() < 0.3:
            offered(guest, guest.branch)
        elif now.can_end and dice.random() < 0.05:
            offered(guest, guest.end_game)
        else:
            take_a_turn(guest, screen, dice)
    elif not any(person.role == "playing" for person in table.people):
        guest.set_watching(False)
    elif (ballot := table.cup and table.cup.ballot) and ballot.can_vote and dice.random() < 0.7:
        guest.vote(dice.choice(ballot.choices).game)
    elif table.yours and not table.cannot_start:
        offered(guest, guest.start)
    elif table.yours and "add a bot" in table.cannot_start:
        with suppress(Refused):
            guest.set_rivals([Rival("bot", "easy")])


async def begin(evening, organiser, players):
    """Start a game, and wait until all of these are asked for a move."""

    def is_asked(guest):
        guest.ready()
        return playing(guest) and playing(guest).question is not None

    organiser.start()
    await evening.until(lambda: sum(bool(is_asked(guest)) for guest in players) == len(players))


async def play_out(evening, players, onlookers=(), most_s=60):
    """Everyone gets the same result, and a true one. Nobody dismisses it."""

    def results():
        for guest in players:
            take_a_turn(guest, guest.screen(), evening.random)
        found = [guest.screen().result for guest in (*players, *onlookers)]
        return all(each and each.ok is not None for each in found) and found

    found = await evening.until(results, most_s)
    assert all(each.ok for each in found)
    assert len({(each.fingerprint, each.ending) for each in found}) == 1
    await asyncio.sleep(0.5)
    return found[0]


def people(guest):
    return {person.name: person for person in guest.screen().lobby.people}


def scores(guest):
    return {score.name: (score.points, score.wins, score.games) for score in guest.screen().lobby.scores}


def log(guest):
    return "\n".join(line.text for line in guest.screen().log)


async def gather(evening, names, setup=None):
    """Laptops at one table, once each lists them all."""
    laptops = [await evening.host(names[0], setup), *[await evening.join(name) for name in names[1:]]]
    await evening.until(lambda: all(len(people(laptop.me)) == len(names) for laptop in laptops))
    return laptops


async def in_game(evening, names, **setup):
    """Laptops whose players are all asked for their first move in a long game."""
    laptops = await gather(evening, names, {"values": {"length": "long"}, **setup})
    await begin(evening, laptops[0].me, [laptop.me for laptop in laptops])
    return laptops


def playing(guest):
    return guest.screen().playing


def lobby(guest):
    return guest.screen().lobby


def seated(guest):
    return [seat.name for seat in playing(guest).seats]
