"""Past games that nobody played, for tests of what follows from them."""

import os

from fairtable.result import Result, SeatResult, person_of_name
from fairtable.terms import Occasion
from lanrace.league.past import PastGame, PastSeat
from lanrace.league.people import Person
from lanrace.table.records.club import HomeClub

BOTS = ("easy", "medium", "hard")


def id_of(name):
    """`Sam#2` is another person called Sam."""
    return person_of_name(name).hex()


def made_up(line, order, game="carts", *, won=None, credits=None, ranks=None, root=None, signers=1, **more):
    """`line` has names, or the levels of bots, best first. A name with `*` was played by a bot."""
    game_id, own_rounds, seats = os.urandom(32), more.pop("own_rounds", 0), []
    for seat in line.split():
        name, person = seat.strip("*").partition("#")[0], person_of_name(seat.strip("*"))
        credit = "bot played" if "*" in seat else (credits or {}).get(name, "counts")
        is_bot = seat in BOTS
        seats.append(
            SeatResult(name, "bot", name, None, "rival")
            if is_bot
            else SeatResult(name, "human", "medium", person, credit)
        )
    ranks = ranks or tuple((seat,) for seat in range(len(seats)) if won is None)
    occasion, measures = Occasion(b"table", game_id, order, ()), {"rounds": more.pop("rounds", 20)}
    result = Result(
        game_id, root or game_id, game, b"end", occasion, tuple(seats), ranks, won, measures, signers
    )
    shown = tuple(PastSeat(seat.name, seat.kind, "", seat.person, own_rounds) for seat in seats)
    more.setdefault("local", tuple(range(len(seats))))
    return PastGame(game_id, result.root, game, game_id.hex(), shown, order, result, **more)


def keep(home, line, game="carts", *, order=None, **more):
    past = made_up(line, order or home.games.last_order() + 1, game, record_bytes=42, **more)
    home.games.keep([(past, b"record of " + past.game_id)])
    return past


def sit_down(home, person, name, colour=None, avatar=None):
    """Returns them as a regular."""
    home.people.see(Person(person_of_name(person), name, colour, home.games.last_order() + 1, avatar=avatar))
    return HomeClub(home).regular(id_of(person))


def division(home, game="carts"):
    return next(each for each in HomeClub(home).league() if each.game == game)


def table(home, game="carts"):
    return [(each.name, each.games, each.wins, each.rating) for each in division(home, game).ratings]


def outcomes(home):
    return [card.outcome for card in HomeClub(home).history()]
