"""A table of twelve, as its TV and one of its phones see it."""

from msgspec.structs import replace

from lanrace.games.presenting import Scene
from lanrace.screens import screen as s
from lanrace.screens.cup import Ballot, BallotChoice, Standing
from tests.web import staged, staged_club
from tests.web.staged import FINGERPRINT, Moment, seen

FAMILY = ("Ann", "Ben", "Cleo", "Grandpa Joe", "Lucía", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo")
LONGEST = (*staged.NAMES[:6], *(f"{name[:-2]} {n}" for n, name in enumerate(staged.NAMES[:6], 3)))


def watched(screen):
    people = tuple(replace(person, you=False) for person in screen.lobby.people)
    return replace(screen, lobby=replace(screen.lobby, people=people, yours=False))


class Crowd:
    """Before the game the last seat leads the standings. The first seat wins, and the order turns round."""

    def __init__(self, names):
        self.names = names
        self.seats = tuple(s.SeatCard(name, colour=n, avatar=2 * n) for n, name in enumerate(names))

    def lobby(self, *, played=False, in_cup=False, **changes):
        count = len(self.names)
        people = tuple(
            s.Person(f"p{n}", name, "playing", True, n == 0, n == 0, colour=n, avatar=2 * n)
            for n, name in enumerate(self.names)
        )
        points = [n + 2 * (count - n) * played for n in range(count)]
        order = sorted(range(count), key=lambda n: -points[n])
        scores = tuple(s.Score(self.names[n], points[n], 0, 2 + played, 2 * n, n) for n in order)
        standings = tuple(
            Standing(self.names[n], place, points[n], (n, 0, points[n] - n), colour=n, avatar=2 * n)
            for place, n in enumerate(order, 1)
        )
        cup = staged_club.cup(standings=standings) if in_cup else None
        return replace(
            staged_club.dressed(staged.lobby()), **{"people": people, "scores": scores, "cup": cup} | changes
        )

    def playing(self):
        return s.Playing("plain", FINGERPRINT, self.seats, 0, Scene("The game", "Waiting.", None))

    def last_move(self, **changes):
        return seen(self.lobby(**changes), self.playing())

    def result(self, **changes):
        places = tuple(
            s.Place(n, name, "", n + 1, f"{9 + n // 3} rounds", 0, "checked", "ab" * 32)
            for n, name in enumerate(self.names)
        )
        story, lobby = staged_club.story(), self.lobby(played=True, **changes)
        traces = tuple(trace for trace in story.chart.traces if trace.seat < len(places))
        told = replace(
            story,
            headline=f"{self.names[0]} wins!",
            places=places,
            notes=(),
            unsigned=(),
            chart=replace(story.chart, traces=traces),
            in_cup=lobby.cup is not None,
        )
        return seen(lobby, self.playing(), result=told)

    def moments(self):
        people = tuple(
            s.Readiness(name, n % 3 > 0, avatar=2 * n, colour=n) for n, name in enumerate(self.names)
        )
        briefing = replace(staged.briefing("carts").briefing, people=people)
        cup = self.lobby(played=True, in_cup=True).cup
        choices = tuple(BallotChoice(game.name, game.title) for game in self.lobby().games)
        voting = replace(cup, next_up="", ballot=Ballot(choices, self.names[:-2], self.names[-2:], True))
        over = staged_club.ended(3, standings=cup.standings, headline=f"{self.names[0]} wins the Grand Prix!")
        awards = tuple(replace(award, name=self.names[n]) for n, award in enumerate(over.awards))
        over = replace(over, awards=awards)
        screens = {
            "first lobby": seen(self.lobby(scores=(), values={"sky": "on"})),
            "lobby": seen(self.lobby(game="throttle", options=(), track=None, timer_s=60)),
            "cup lobby": seen(self.lobby(in_cup=True)),
            "ballot": seen(self.lobby(cup=voting)),
            "result": self.result(),
            "cup result": self.result(in_cup=True),
            "result with a ballot": self.result(cup=voting),
        }
        told, topics = seen(self.lobby(), briefing=briefing), staged.kit_of("carts").presenter.help()
        podium = seen(self.lobby(cup=over))
        return {name: Moment(screen, tv=watched(screen)) for name, screen in screens.items()} | {
            "briefing": Moment(told, tv=told, topics=topics),
            "podium": Moment(podium, tv=podium),
        }
