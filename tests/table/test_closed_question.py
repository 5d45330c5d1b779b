"""When someone goes in mid-round, the others' question closes while a bot is dealt in, and comes back."""

import pytest

from lanrace.screens import commands as c
from tests.table.party import make_a_move, marks, playing, until


def cards(guest):
    return [each for each in playing(guest).scene.actions if each.id.startswith("card") and each.enabled]


def lifted(guest):
    return [card.id for card in cards(guest) if card.selected]


async def play_until_asked(tables, phase):
    """Until the first of them is asked in this phase of a round."""

    def is_reached():
        shown = tables[0]._shell.sessions.current.shown
        if shown.asking(0) and shown.view(0).state.phase == phase:
            return True
        for table in tables:
            make_a_move(table.local)
        return False

    await until(is_reached)


def when_the_question_closes(table, act):
    """The list that this returns is empty until then."""
    done = []

    def look():
        if not (table._shell.sessions.current.shown.prompt or done):
            done.append(True)
            act()

    table._shell.subscribe(look)
    return done


@pytest.fixture
async def discarding(party):
    tables = await party.game(["Ann", "Ben", "Cy"])
    await play_until_asked(tables, "discard")
    return tables


async def test_a_lifted_card_stays_lifted_when_someone_else_goes(discarding):
    ann, _, cy = discarding
    ann.local.press(card := cards(ann.local)[0].id)
    closed = when_the_question_closes(ann, lambda: None)
    await cy.close(for_good=True)
    await until(lambda: closed and cards(ann.local))
    assert (marks(ann.local)[2], lifted(ann.local)) == ("bot, left", [card])


async def test_a_press_counts_that_arrives_while_its_question_is_closed(discarding):
    ann, _, cy = discarding
    press = c.Press(cards(ann.local)[0].id, question=playing(ann.local).question)
    closed = when_the_question_closes(ann, lambda: ann.local.do(press))
    await cy.close(for_good=True)
    await until(lambda: closed and cards(ann.local))
    assert lifted(ann.local) == [press.action]


async def test_a_press_for_a_question_that_has_closed_for_good_never_reaches_the_next(discarding):
    ann = discarding[0]
    press = c.Press("card:0", question=playing(ann.local).question)
    closed = when_the_question_closes(ann, lambda: ann.local.do(press))
    await play_until_asked(discarding, "plan")
    assert closed and lifted(ann.local) == []
