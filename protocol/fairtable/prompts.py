"""What a step asks of people and of bots."""

from collections.abc import Callable

from fairtable import rules as r
from fairtable.agree.pool import Pool
from fairtable.agree.step import Step
from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.effects import BotJob, BotTask, Prompt
from fairtable.encoding import digest


def open_prompt(pool: Pool, has_moved: Callable[[int], bool]) -> Prompt | None:
    position, need = pool.step.position, pool.step.need
    if not isinstance(need, n.Question):
        return None
    if isinstance(need, n.RaceNeed):
        seats = [seat for seat in need.ask.seats if _may_grab(pool, need, seat)]
    else:
        owed = () if isinstance(need, n.Reveals) else need.owed
        terms = pool.step.referee.terms
        seats = [s for peer, s in owed if (peer, s) not in pool.parts and position.owner(terms, s) == peer]
    return Prompt(position.prompt, need.ask, tuple([seat for seat in seats if not has_moved(seat)]))


def _may_grab(pool: Pool, need: n.RaceNeed, seat: int) -> bool:
    position, ask, race = pool.step.position, need.ask, need.race
    peer = position.owner(pool.step.referee.terms, seat)
    if peer is None or seat in race.bids or seat in position.sealed or race.passed_ms(seat) >= ask.limit_ms:
        return False
    said = pool.part(peer, seat)
    return said is None or (isinstance(said, p.Nothing) and said.at_ms < ask.limit_ms)


def bot_task(step: Step) -> BotTask | None:
    """The bots' moves that this step needs, as soon as they can be worked out."""
    position, need, referee = step.bots_position, step.need, step.referee
    if position is None or need is None or not (seats := need.bots):
        return None
    token = digest("bots", position.beacon, position.game, seats)
    jobs = []
    for seat in seats:
        hand = referee.rules.hand(position.game, seat)
        faces = {card: face for card in hand if (face := referee.face_in_view(position, card)) is not None}
        view = r.View(position.game, seat, faces)
        jobs.append(BotJob(seat, referee.terms.seats[seat].level, view, digest("bot", token, seat)))
    return BotTask(token, tuple(jobs))
