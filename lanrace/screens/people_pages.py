"""Who is at the table, and what can be done for each of them."""

from msgspec.structs import replace

from lanrace.screens.avatars import AVATARS
from lanrace.screens.colours import Look, seat_looks
from lanrace.screens.commands import HandOn, LetBack, Remove, SetAvatar, SetColour, SetOption, SetWatching
from lanrace.screens.pages import Action, Confirm, Page, Row, Section, button
from lanrace.screens.screen import Lobby, Person, Screen
from lanrace.screens.settings import LEVEL_WORDS, kind_words, own_settings, own_values, timer_words
from lanrace.words import Text, _

_COLOUR_WORDS = (
    *(_("red"), _("blue"), _("yellow"), _("teal"), _("purple"), _("orange")),
    *(_("pink"), _("green"), _("white"), _("sky blue"), _("tan"), _("lime")),
)
_ROLES = {"playing": "", "waiting": _("waiting"), "watching": _("watching")}


def people_sections(screen: Screen) -> tuple[Section, ...]:
    lobby, seated = screen.lobby, screen.lobby.seated
    own = [Look(person.colour, person.avatar) for person in seated] + [Look()] * len(lobby.rivals)
    looks = seat_looks(own, [person.avatar for person in lobby.people])
    rows = []
    for person in lobby.people:
        more = Action(person.name, opens=("person", person.id)) if _choices_for(screen, person) else None
        rows.append(
            Row(
                person.name,
                f"person {person.id}",
                note=person.handicap,
                marks=_marks(screen, person),
                colour=looks[seated.index(person)].colour if person in seated else person.colour,
                avatar=person.avatar,
                tone="strong" if person in seated else "quiet",
                action=more,
            )
        )
    for seat, rival in enumerate(lobby.rivals, len(seated)):
        kind, level, look = kind_words(rival.kind), LEVEL_WORDS.get(rival.level, rival.level), looks[seat]
        rows.append(Row(kind, f"rival {seat}", marks=(level,), colour=look.colour, avatar=look.avatar))
    people = Section("people", _("At the table"), tuple(rows), side=1)
    return people, _offers(screen), _removed(screen), _swatches(lobby)


def people_page(screen: Screen) -> Page:
    return Page("menu", _("Who is here"), people_sections(screen))


def person_page(screen: Screen, person_id: str) -> Page | None:
    person = next((each for each in screen.lobby.people if each.id == person_id), None)
    rows = _choices_for(screen, person) if person else ()
    return Page("menu", person.name, (Section("person", rows=rows),)) if person and rows else None


def look_page(lobby: Lobby) -> Page | None:
    return (
        Page("menu", _("Your avatar"), (_avatars(lobby, lobby.you), _swatches(lobby))) if lobby.you else None
    )


def look_action(lobby: Lobby) -> Action | None:
    return Action(_("Your avatar"), opens=("look",), key="v") if lobby.you else None


def seat_action(screen: Screen) -> Action | None:
    """Asks for a seat in the games to come, or gives it up."""
    lobby = screen.lobby
    if lobby.you.role == "watching" if lobby.you else screen.at_laptop:
        return Action(_("Take a seat"), (SetWatching(False),), then="table")
    if lobby.you and lobby.has_company:
        return Action(_("Just watch"), (SetWatching(True),), then="table", note=_("From the next game on."))
    return None


def _choices_for(screen: Screen, person: Person) -> tuple[Row, ...]:
    actions = [look_action(screen.lobby), seat_action(screen)] if person.you else []
    if person.id in screen.can_hand_on_to and not person.keeper:
        actions.append(Action(_("Make them the organiser"), (HandOn(person.id),), then="back"))
    if person.id in screen.can_remove:
        asked = Confirm(
            _("Remove {name}?", name=person.name),
            _("They leave the table, and cannot come back until you let them. Their scores are kept."),
            _("Yes, remove them"),
        )
        actions.append(Action(_("Remove from the table"), (Remove(person.id),), then="back", confirm=asked))
    return (*own_settings(screen, person), *map(button, filter(None, actions)))


def _marks(screen: Screen, person: Person) -> tuple[Text, ...]:
    lobby = screen.lobby
    marks = (
        _ROLES[person.role] if person.present else _("away"),
        _("organiser") if person.keeper and lobby.has_company else "",
        _("you") if person.you else "",
        _("phone") if person.phone and screen.at_laptop else "",
        *(() if person.handicap else own_values(lobby, person)),
        "" if person.timer_s is None else _("timer {length}", length=timer_words(person.timer_s)),
    )
    return tuple(filter(None, marks))


def _offers(screen: Screen) -> Section:
    rows = tuple(
        Row(
            _("Handicap for {name}?", name=person.name),
            f"offer {person.id}",
            note=offer.words,
            tone="warn",
            action=Action(_("Give it"), (SetOption(offer.option, offer.value, person.id),)),
        )
        for person in screen.lobby.people
        if (offer := person.offer) and screen.can_change_plan
    )
    return Section("offers", rows=rows, side=1)


def _removed(screen: Screen) -> Section:
    rows = tuple(
        Row(
            _("Let {name} back", name=each.name),
            f"removed {each.id}",
            note=_("They can then sit down again."),
            action=Action(_("Let back"), (LetBack(each.id),)),
        )
        for each in screen.lobby.removed
        if screen.lobby.yours
    )
    return Section("removed", _("Removed"), rows, side=1)


def _avatars(lobby: Lobby, you: Person) -> Section:
    """An avatar that someone else has names them, and cannot be picked."""
    owners, rows = {person.avatar: person.name for person in lobby.people if not person.you}, []
    for number, avatar in enumerate(AVATARS):
        yours = you.avatar == number
        owner = "" if yours else owners.get(number, "")
        pick = None if owner else Action(avatar.name, (SetAvatar(number),), chosen=yours)
        colour = you.colour if yours else None
        rows.append(Row(avatar.name, f"avatar {number}", owner, colour=colour, action=pick, avatar=number))
    return Section("avatars", _("Who will you be?"), tuple(rows), "swatches")


def _swatches(lobby: Lobby) -> Section:
    """A colour that someone else has names them, and cannot be picked."""
    you, rows = lobby.you, []
    owners = {person.colour: person for person in lobby.people}
    for colour, name in enumerate(_COLOUR_WORDS if you and you.role != "watching" else ()):
        owner, key = owners.get(colour), str(colour + 1) if colour < 9 else ""
        row = Row(name, f"colour {colour}", colour=colour, avatar=owner.avatar if owner else None)
        if owner and not owner.you:
            rows.append(replace(row, value=owner.name))
        else:
            rows.append(replace(row, action=Action(name, (SetColour(colour),), key=key, chosen=bool(owner))))
    return Section("colours", _("Your colour"), tuple(rows), "swatches", side=1)
