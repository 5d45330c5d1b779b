"""Whole games that a liar plays by itself, out of sight, to hand round as if they were the table's."""

from msgspec.structs import replace

from fairtable.keys import Identity
from fairtable.match import Match
from fairtable.stream import Stream
from fairtable.terms import Occasion, Seat, SeatedPerson, Start, Terms
from lanrace.table.lobby.plans import kit_for
from lanrace.table.records.reading import read_record


def invent_game(laptop, nonce, people, cup=None, legs_before=()):
    """A true record, in which this laptop has a seat for each of those people. It keeps it as its own."""
    seats = (*(Seat("Anyone", peer=0) for _ in people), Seat("Rivet", "bot"))
    seated = (*map(SeatedPerson, people), None)
    occasion = Occasion(laptop.node.room.table_id, nonce, 1, seated, cup=cup, legs_before=legs_before)
    terms = Terms(nonce, "team", 1, b"win", (laptop.key,), seats, max_steps=128)
    terms = replace(terms, start=Start(3, occasion=occasion))
    kit, match, frame = (
        kit_for(terms),
        Match(terms, kit_for(terms).rules, Identity(laptop.disk.secret), nonce, 0),
        None,
    )
    while True:
        frames = [news for news in match.drain().news if hasattr(news, "hands")]
        frame = frames[-1] if frames else frame
        if match.ended:
            break
        if task := match.bot_task:
            match.bots_moved(
                task.token, {j.seat: kit.bot(j.view, j.level, Stream(j.key)) for j in task.jobs}, 0
            )
        else:
            seat = match.prompt.waiting[0]
            match.choose(seat, kit.bot(frame.view(seat), "easy", Stream(nonce)), 0)
    reading = read_record(match.record())
    assert all(seat.counts for seat in reading.result.seats[:-1])
    laptop.table.club.keep_played(match.record(), reading, {})
    laptop.node.room.take_results([reading.result])
    return reading.result
