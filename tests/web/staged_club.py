"""The fullest cups, stories and club that a table can send."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from lanrace import games
from lanrace.games.story import Award, Chart, Lesson, Trace
from lanrace.screens import club as c
from lanrace.screens import screen as s
from lanrace.screens.cup import Ballot, BallotChoice, CupAward, CupTable, Standing, UnfinishedCup
from lanrace.screens.history_pages import GAMES_A_PAGE
from lanrace.screens.screen import TitleCard
from lanrace.table.api.ports import Refused
from lanrace.table.records.shelf import shelf
from tests.web import staged
from tests.web.staged import LOG, NAMES, Moment, guests_lobby, lobby, result, seen

STORED = Path(__file__).parent.parent / "stored" / "release-0.1.0"
REPLAYED = ("carts", "throttle", "paradox")
COLOURS = (5, 3, 0, 4, 1, 2)
CUPS = (
    TitleCard("grand-prix", "Grand Prix", "Four races on four tracks, with an upgrade to keep before each."),
    TitleCard("medley", "Medley", "All three games, in the order that you vote for. The last counts double."),
)
AWARDS = (
    Award("Best comeback", 0, "came from 6th in round 4 to win"),
    Award("Boldest bend", 2, "took the limit 3 bend at speed 8 and paid 5 embers"),
    Award("Coolest head", 1, "never skidded"),
)
OFFER = s.Offer("handicap", "some", f"{NAMES[1]} is rated 310 below {NAMES[0]}. Handicap: Some?")
SET_ASIDE = UnfinishedCup("c1", "Grand Prix", "Game 3 of 4", NAMES[1])


class MadeUpClub:
    track_folder = "tracks"

    def league(self):
        ratings = tuple(
            c.Rating(name, 120 - n, 40 - n, 1500 - 70 * n, COLOURS[n], f"p{n}", n)
            for n, name in enumerate(NAMES)
        )
        duels = tuple(c.HeadToHead(NAMES[0], other, 31, 12) for other in NAMES[1:])
        records = (c.LeagueRecord("Millpond Loop, 2 laps", "Race", NAMES[4], "14 rounds", "2026-12-29"),) * 2
        return tuple(c.Division(game, games.find(game).title, ratings, duels, records) for game in REPLAYED)

    def regulars(self):
        return (c.Regular("zoë", 1), c.Regular("Bob", 1))

    def people(self):
        return tuple(
            c.PersonCard(f"p{n}", name, name, 120 - n, COLOURS[n], n) for n, name in enumerate(NAMES)
        )

    def notes(self, most=None):
        notes = c.NoteCard("n1", f"Merged Anne into {NAMES[0]}"), c.NoteCard("n0", "Struck out game 4")
        return notes[:most]

    def history(self, first=0, most=None):
        outcome = ", ".join(f"{n}. {name}" for n, name in enumerate(NAMES, 1))
        titles = (
            [games.find(game).title for game in REPLAYED] + ["Lost"] + ["Older game"] * (GAMES_A_PAGE - 2)
        )
        players = (c.PastPlayer(0, NAMES[0], "p0"), c.PastPlayer(2, NAMES[2], "p2"))
        return tuple(
            c.PastCard(n, title, "2026-12-29 20:15", "Millpond", outcome, players)
            for n, title in enumerate(titles)
        )[first:][:most]

    def history_length(self):
        return len(self.history())

    def past_game(self, number):
        return next(iter(self.history(number)), None)

    def record(self, number):
        if number >= len(REPLAYED):
            raise Refused("That record is missing.")
        return (STORED / f"{REPLAYED[number]}.lanrace").read_bytes()

    def shelf(self, game):
        return (*_tracks(), c.ShelfTrack("yours/bad.toml", "yours", None, "bad.toml: it has no bends."))

    def ladders(self, person=""):
        goals = ("Finish the race", "Never skid", "Win in 9 rounds or fewer")
        lesson = "Come into each bend at its limit, and pay no embers."
        rungs = (
            c.Rung(f"rung-{n}", f"Lesson {n}", lesson, goals, max(0, 3 - 2 * n), n < 3) for n in range(4)
        )
        return (c.Ladder("carts", "Cart race", tuple(rungs)),)


class MadeUpTable:
    club = MadeUpClub()

    def record(self):
        return self.club.record(0)


@cache
def _tracks():
    return shelf(STORED, games.find("carts"))


def cup(legs=3, **changes):
    standings = tuple(
        Standing(
            name,
            max(n + (n != 2), 1),
            30 - 4 * n,
            (10 - n,) * (legs - 1) + (None,),
            "bot" * (n == 1),
            n == 0,
            colour,
            n,
        )
        for n, (name, colour) in enumerate(zip(NAMES, COLOURS, strict=True))
    )
    played = ("Millpond Loop", "Kilnhill Twists", "Long Common", "Market Dash") * 2
    twist = "Kilnhill, in the rain. Last in the standings picks an upgrade first."
    whole = CupTable("grand-prix", "Grand Prix", f"Game {legs + 1} of 4", played[:legs], standings, twist)
    return replace(whole, **changes)


def ended(legs=4, **changes):
    awards = tuple(CupAward(each.title, NAMES[each.seat], each.why) for each in AWARDS)
    done = {
        "over": True,
        "next_up": "",
        "progress": "Final standings",
        "headline": f"{NAMES[0]} wins the Grand Prix!",
    }
    return cup(legs, **done | {"awards": awards} | changes)


def dressed(plain, **changes):
    """With colours, a handicap, the offer of one, cups and a track."""
    people = [replace(each, colour=COLOURS[n] if n < 5 else None) for n, each in enumerate(plain.people)]
    people[1] = replace(people[1], offer=OFFER)
    people[2] = replace(people[2], handicap="3 spare embers and 2 places up the grid")
    track = max((each.card for each in _tracks()[:3]), key=lambda card: len(card.blurb))
    return replace(plain, **{"people": tuple(people), "cups": CUPS, "track": track} | changes)


def story(**changes):
    orders = [[(seat + step * (step < 11) // 2) % 6 + 1 for step in range(14)] for seat in range(6)]
    chart = Chart("Places by round", "Round", tuple(Trace(tuple(each), n) for n, each in enumerate(orders)))
    why = "The bend ahead had a limit of 3, and your boiler held only 2 embers."
    review = (Lesson("Round 4", "gear 3 with 4, 3 and 2", "gear 2 with 1 and 2", why),) * 2
    return replace(result().result, chart=chart, awards=AWARDS, review=review, **changes)


def _both(screen, *taps):
    return Moment(screen, taps, tv=screen)


def _lobbies(*taps, **changes):
    own, watched = (dressed(each, **changes) for each in (lobby(), guests_lobby(you="")))
    return Moment(seen(own, log=LOG), taps, tv=seen(watched, log=LOG))


def a_podium():
    """A usual one, for the manual."""
    points = {"Cleo": (2, 4, 3, 4), "Ann": (4, 3, 4, 1), "Ben": (3, 1, 1, 3), "Dev": (1, 2, 2, 2)}
    standings = tuple(
        Standing(name, n + 1, sum(legs), legs, colour=COLOURS[n], avatar=3 * n)
        for n, (name, legs) in enumerate(points.items())
    )
    awards = (
        CupAward("Best comeback", "Cleo", "rose from 3rd after game 1 to 1st"),
        CupAward("Strong finish", "Cleo", "took the most points in the last game"),
    )
    return _lobbies(cup=ended(standings=standings, awards=awards, headline="Cleo wins the Grand Prix!"))


@cache
def moments():
    """By name, with those of `staged`."""
    usual, alone = (
        seen(dressed(lobby()), log=LOG),
        dressed(
            lobby(),
            addresses=(),
            challenge="Lesson 1",
            can_challenge=True,
            goals=("Finish the race", "Never skid"),
        ),
    )
    choices = (BallotChoice("throttle", "Throttle", True), BallotChoice("paradox", "Paradox"))
    voting = cup(1, title="Medley", next_up="", ballot=Ballot(choices, NAMES[:2], NAMES[2:], True))
    team = ended(8, title="Expedition", headline="The expedition comes home!", won=True)
    counts = Chart(
        "The road", "Turn", (Trace((0, 1, 3, 4), None, "Mended"), Trace((1, 2, 2, 0), None, "Open")), False
    )
    stars = (s.Star("Finish the race", True), s.Star("Never skid", True), s.Star("Win in 9 rounds", False))
    plan = staged.moments()["carts plan"]
    awaited = {"awaited": f"The laptop of {NAMES[1]} has gone silent. Play goes on", "awaited_ms": 12_000}
    return staged.moments() | {
        "lobby with a track": _lobbies(),
        "settings": Moment(usual, ("Settings",)),
        "cup standings": _lobbies(cup=cup()),
        "setting a cup aside": Moment(_lobbies(cup=cup()).screen, ("Single games",)),
        "cup ballot": _lobbies(cup=voting),
        "cup result": _both(seen(dressed(lobby(), cup=cup()), result=story(in_cup=True), log=LOG)),
        "podium": _lobbies("See the podium", cup=ended()),
        "team podium": _lobbies("See the podium", cup=team),
        "challenge": Moment(seen(alone)),
        "challenges": Moment(seen(alone), ("Challenges",)),
        "challenge result": _both(seen(alone, result=replace(story(stars=stars), chart=counts, review=()))),
        "shelf": Moment(usual, ("Track:",)),
        "league": _both(usual, "League"),
        "history": _both(usual, "History"),
        "head to head": Moment(usual, ("League", NAMES[0])),
        "league's people": Moment(usual, ("League", "People")),
        "renaming": Moment(usual, ("League", "People", NAMES[1], "Rename")),
        "merging": Moment(usual, ("League", "People", NAMES[1], "Merge")),
        "undoing": Moment(usual, ("League", "Undo")),
        "past game": Moment(usual, ("History", "Throttle")),
        "giving a result away": Moment(usual, ("History", "Throttle", "Give")),
        "unfinished cup": _lobbies(
            unfinished_cups=(SET_ASIDE,), removed=(s.Namesake("p9", "Hal", "removed"),)
        ),
        "awaited": Moment(replace(plan.screen, playing=replace(plan.screen.playing, **awaited))),
        **{
            f"{game} replay": _both(usual, "History", games.find(game).title, "Watch", "Pause")
            for game in REPLAYED
        },
    }
