"""Scores, cups and the league, counted afresh from the records on the disks, by none of the shipping sums."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

from fairtable.audit import audit
from fairtable.keys import is_signed
from fairtable.record import read_terms
from fairtable.room.notes import Who
from fairtable.room.people import CONSENT_LABEL, consent_text
from fairtable.terms import Terms
from lanrace.games import find_cup
from lanrace.games.cups import SoFar
from lanrace.table.lobby.plans import kit_for
from tests.core.simulator import Broken


@dataclass
class Counted:
    terms: Terms
    points: dict
    """By person id or rival's name. None for a seat that earned nothing."""
    winners: set
    signers: int
    won: bool | None


def count_game(records):
    """From every laptop's record of one ending, as any of them may hold a seed that the others lack."""
    terms = read_terms(records[0])
    verdicts = [audit(record, kit_for(terms).rules) for record in records]
    verdict, points, winners = verdicts[0], {}, set()
    if verdict.outcome is None:
        return None
    left_out = verdict.left_out
    order = [seat for seat in verdict.outcome.places if seat not in left_out]
    for number, (seat, seated) in enumerate(zip(terms.seats, terms.occasion.people, strict=True)):
        checks, (chosen, covered) = {each.checks[number] for each in verdicts}, verdict.moves[number]
        is_fair = "checked" in checks and "cheated" not in checks and number not in left_out
        key = seated.person if seated else seat.name
        if seated and not (is_fair and (chosen > covered or not covered)):
            points[key] = None
        elif order:
            points[key] = len(order) - order.index(number)
            winners |= {key} if order[0] == number else set()
        else:
            points[key] = len(terms.seats) // 2 + 1 if verdict.outcome.won else 1
            winners |= {key} if verdict.outcome.won else set()
    signers = {seat.peer for n, seat in enumerate(terms.seats) if n not in verdict.unsigned} - {None}
    earners = sum(each is not None and isinstance(key, bytes) for key, each in points.items())
    merit = len(signers), terms.branch is None, earners, verdict.ending
    return merit, Counted(terms, points, winners, len(signers), verdict.outcome.won)


def count_games(laptops):
    """By root, the ending that stands."""
    endings = {}
    for laptop in laptops:
        for record, past in laptop.disk.records.values():
            if past.result:
                endings.setdefault(past.result.ending, set()).add(record)
    counted = sorted(
        filter(None, (count_game(sorted(each)) for each in endings.values())), key=lambda it: it[0]
    )
    games = {game.terms.root: game for _, game in counted}
    return {root: game for root, game in games.items() if not is_impersonation(game, laptops[0].node.room)}


def is_impersonation(game, room):
    """Whether a lone peer played as someone whom the register has elsewhere, and who never moved to it."""
    terms, register = game.terms, room.lobby.register
    seats = zip(terms.seats, terms.occasion.people, strict=True)
    earners = {
        each.person: terms.peers[seat.peer]
        for seat, each in seats
        if each and game.points[each.person] is not None
    }
    known = {each.who.key for each in register}
    places = {(each.person, each.who.key) for each in register}
    for key, listed in room.member_lists.items():
        places |= {
            (m.person, key)
            for m in listed.members
            if m.consent and m.consent.signer in known - {key} and _holds(m, key, room)
        }
    strangers = {person for person, key in earners.items() if (person, key) not in places}
    return len({key for _, key in places} & set(earners.values())) < 2 and any(
        each.person in strangers for each in register
    )


def _holds(member, key, room):
    text = consent_text(room.table_id, member.person, Who(key, member.number), member.consent.moves)
    return is_signed(member.consent.signer, CONSENT_LABEL, text, member.consent.signature)


def totals(games):
    """Each person's points, wins and games."""
    sums = {}
    for game in games:
        for person, points in game.points.items():
            if isinstance(person, bytes):
                row = sums.setdefault(person, Counter())
                row.update(points=points or 0, wins=person in game.winners, games=points is not None)
    return {person: (row["points"], row["wins"], row["games"]) for person, row in sums.items()}


def check_scores(laptop, games):
    shown = {row.person: (row.points, row.wins, row.games) for row in laptop.node.room.standings}
    on_screen = sorted((row.points, row.wins, row.games) for row in laptop.me.screen().lobby.scores)
    if shown != totals(games.values()) or on_screen != sorted(shown.values()):
        raise Broken(
            f"{laptop.name}'s scores are not those of the records: {shown}, {totals(games.values())}"
        )


def cup_length(rules, first):
    return min(first.terms.occasion.cup_legs or rules.legs, rules.legs) if rules.one_of_each else rules.legs


def made_up_for(key, legs):
    """What someone is owed for the legs in which they waited. A leg is who earned what, and who waited."""
    shares, owed = [], 0
    for earned, _ in legs:
        if key in earned and (gap := max(earned.values()) - min(earned.values())):
            shares.append(Fraction(earned[key] - min(earned.values()), gap))
    for earned, waiting in legs:
        if key in waiting and earned:
            worst, best = min(earned.values()), max(earned.values())
            owed += worst + round(mean(shares or [Fraction(1, 2)]) * (best - worst))
    return owed


def check_cup(laptop, games):
    """The legs must follow on from each other, and none that the lobby called may be missing."""
    room, table = laptop.node.room, laptop.me.screen().lobby.cup
    if table is None:
        return
    cup, roots, sums = room.lobby.cup, room.plan.cup.roots, Counter()
    rules, number, legs = find_cup(cup.name), 0, []
    for index, root in enumerate(roots[: len(table.played)]):
        game = games[root]
        if (game.terms.occasion.cup, game.terms.occasion.legs_before) != (cup, roots[:index]):
            raise Broken(f"{laptop.name}'s cup has a game that is no leg of it")
        weight = rules.leg(
            SoFar(number, cup.id, is_last=number + 1 == cup_length(rules, games[roots[0]]))
        ).weight
        sums.update({key: weight * (points or 0) for key, points in game.points.items()})
        earned = {key: weight * points for key, points in game.points.items() if points is not None}
        legs.append((earned, game.terms.occasion.waiting))
        number += not (rules.lives and not game.won)
    sums.update({key: made_up_for(key, legs) for key in sums})
    for root, game in games.items():
        if (game.terms.occasion.cup, game.terms.occasion.legs_before) == (
            cup,
            roots,
        ) and root in room.lobby.called:
            raise Broken("a finished leg is not in the cup")
    if sorted(filter(None, sums.values())) != sorted(row.points for row in table.standings if row.points):
        raise Broken(f"{laptop.name}'s cup is not that of the records: {table.standings}, {sums}")


def league_of(laptop):
    """Names are left out, since each laptop numbers namesakes among all the people that it knows."""
    divisions = laptop.table.club.league()
    return {
        (each.game, row.person): (row.games, row.wins, row.rating)
        for each in divisions
        for row in each.ratings
    }


def check_league(laptop, games):
    expected = {
        (name, person.hex()): (played, wins)
        for name in {game.terms.game for game in games.values()}
        for person, (_, wins, played) in totals(
            game for game in games.values() if game.terms.game == name
        ).items()
        if played
    }
    shown = {key: row[:2] for key, row in league_of(laptop).items()}
    if shown != expected:
        raise Broken(f"{laptop.name}'s league is not that of the records: {shown}, {expected}")
