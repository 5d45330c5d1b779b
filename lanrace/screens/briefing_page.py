"""Before a game: its rules in brief, its terms, and who is ready."""

from lanrace.screens.commands import CallOff, Ready, SetGuided, StartNow
from lanrace.screens.pages import Action, Page, Row, Section, button
from lanrace.screens.screen import Briefing, Screen
from lanrace.words import _


def briefing_page(screen: Screen, briefing: Briefing) -> Page:
    people = tuple(
        Row(
            each.name,
            colour=each.colour,
            avatar=each.avatar,
            value=_("✓ ready") if each.ready else _("reading the rules") if each.reading else _("not ready"),
            tone="good" if each.ready else "warn" if each.reading else "quiet",
        )
        for each in briefing.people
    )
    label = _("Stop coaching me") if screen.guided else _("I am new: coach me")
    coach = Action(label, (SetGuided(not screen.guided),), key="i", chosen=screen.guided)
    plays = briefing.can_ready or any(each.you for each in briefing.people)
    sections = (
        Section("rules", _("How to play"), tuple(map(Row, briefing.rules)), "points"),
        Section("coach", rows=(button(coach),) if plays else (), kind="buttons"),
        Section("terms", _("This game"), tuple(map(Row, briefing.terms)), "points", side=1),
        Section("ready", _("Who is ready"), people, side=1),
    )
    actions = [Action(_("Ready"), (Ready(),), then="table", primary=True)] if briefing.can_ready else []
    if briefing.can_start:
        actions += [
            Action(_("Start now"), (StartNow(),), key="n"),
            Action(_("Call off"), (CallOff(),), key="c"),
        ]
    status = (
        _("Ready? If you do not answer, you watch.")
        if briefing.can_ready
        else _("Whoever is not ready watches.")
    )
    return Page("briefing", _("Next: {game}", game=briefing.title), sections, tuple(actions), status)
