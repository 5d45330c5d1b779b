"""The pages on which a household keeps its league true: rename, merge, give a result away, and undo."""

from collections.abc import Callable

from msgspec.structs import replace

from fairtable.text import MAX_NAME_CHARS
from lanrace.screens.club import Club, PersonCard
from lanrace.screens.commands import Give, Merge, Rename, Undo
from lanrace.screens.pages import Action, Confirm, Entry, Page, Row, Section, button, prose
from lanrace.words import _, _n


def with_undo(page: Page, club: Club) -> Page:
    """Name the last change to the league, if there has been one, and offer to undo any."""
    for last in club.notes(1):
        undo = Action(_("Undo a change"), opens=("changes",), key="u")
        page = replace(
            page, actions=(*page.actions, undo), status=_("Last change: {change}.", change=last.words)
        )
    return page


def regulars_page(club: Club) -> Page:
    people = _people(club, lambda person: Action(_("Rename or merge"), opens=("regular", person.id)))
    empty = prose("empty", _("Nobody has played at this laptop yet."))
    return with_undo(Page("list", _("People"), (people if people.rows else empty,)), club)


def regular_page(club: Club, person_id: str) -> Page | None:
    people = club.people()
    if not (person := next((each for each in people if each.id == person_id), None)):
        return None
    prompt = _("What should {name} be called?", name=person.label)
    entry = Entry("name", prompt, MAX_NAME_CHARS, person.name)
    actions = [Action(_("Rename"), (Rename(person.id, ""),), then="back", entry=entry, key="r")]
    if len(people) > 1:
        note = _("For one person who has played under two names.")
        actions.append(Action(_("Merge into someone else"), opens=("merge", person.id), note=note, key="m"))
    return Page("menu", person.label, (Section("choices", rows=tuple(map(button, actions)), kind="buttons"),))


def merge_page(club: Club, person_id: str) -> Page | None:
    if not (name := next((each.label for each in club.people() if each.id == person_id), None)):
        return None

    def merge(into: PersonCard) -> Action:
        asked = Confirm(
            _("Merge {name} into {other}?", name=name, other=into.label),
            _("Every game, star and record becomes {other}'s. You can undo this.", other=into.label),
            _("Yes, merge them"),
        )
        return Action(_("Merge"), (Merge(person_id, into.id),), then="back", confirm=asked)

    return Page("menu", _("Who is {name} really?", name=name), (_people(club, merge, but=person_id),))


def give_page(club: Club, number: int, seat: int) -> Page | None:
    players = past.players if (past := club.past_game(number)) else ()
    if not (player := next((each for each in players if each.seat == seat), None)):
        return None

    def give(to: PersonCard) -> Action:
        asked = Confirm(
            _("Give it to {other}?", other=to.label),
            _(
                "This game then counts for {other}, not {name}. You can undo this.",
                other=to.label,
                name=player.name,
            ),
            _("Yes, give it"),
        )
        return Action(_("Give"), (Give(number, seat, to.id),), then="back", confirm=asked)

    entry = Entry("to", _("What is their name?"), MAX_NAME_CHARS)
    note = _("For two people who have played under one name.")
    new = Action(_("Someone new"), (Give(number, seat, "", new=True),), then="back", entry=entry, note=note)
    return Page(
        "menu", _("Who played as {name}?", name=player.name), (_people(club, give, player.person),), (new,)
    )


def changes_page(club: Club) -> Page | None:
    rows = tuple(
        Row(each.words, each.id, action=Action(_("Undo"), (Undo(each.id),))) for each in club.notes()
    )
    sections = prose("about", _("Pick a change to undo it.")), Section("changes", rows=rows)
    return Page("menu", _("Changes to the league"), sections) if rows else None


def _people(club: Club, action: Callable[[PersonCard], Action], but: str = "") -> Section:
    rows = tuple(
        Row(
            each.label,
            each.id,
            _n("{count} game", "{count} games", each.games),
            colour=each.colour,
            avatar=each.avatar,
            action=action(each),
        )
        for each in club.people()
        if each.id != but
    )
    return Section("regulars", rows=rows)
