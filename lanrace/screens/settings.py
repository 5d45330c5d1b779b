"""The settings of the next game, for the whole table and for one person. A new setting is a row here."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fairtable.rules import USUAL_TIMER_S
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games.contract import LEVELS, Choice, Option
from lanrace.screens.commands import MOST_VALUE_CHARS, Command, SetOption, SetRivals, SetTimer
from lanrace.screens.pages import Action, Entry, Page, Row, Section
from lanrace.screens.screen import Lobby, Person, Rival, Screen
from lanrace.words import Text, _, _n, _p, from_data, joined, sentences

TRACK = "track"
"""The option that `Lobby.track` is the picture of."""
LEVEL_WORDS = dict(zip(LEVELS, (_("easy"), _("medium"), _("hard")), strict=True))

_TIMERS_S = (15, 30, 45, 60, 120, 300, 0)
_SWITCH = (Choice("off", _("off")), Choice("on", _("on")))
_MOST_WORD_CHARS = 20


def settings_page(screen: Screen) -> Page | None:
    rows = tuple(table_settings(screen))
    is_lobby = not (screen.playing or screen.briefing)
    return Page("menu", _("Settings"), (Section("settings", rows=rows),)) if rows and is_lobby else None


def table_settings(screen: Screen) -> list[Row]:
    """Whoever may not change them can still read them."""
    lobby = screen.lobby
    rows = [*_rivals(lobby), *(_option(screen, option, lobby.values) for option in _table_options(lobby))]
    if not lobby.alone:
        note = _("The longest wait for a choice. To give one person longer, pick their name.")
        rows.append(_timer(_("Timer"), lobby.timer_s, None, note))
    return rows if screen.can_change_plan else [replace(row, choices=()) for row in rows]


def changed_settings(lobby: Lobby) -> set[str]:
    """The ids of the rows that are not at their default. Rivals are listed among the people instead."""
    options = (each for each in lobby.options if lobby.values.get(each.name, each.default) != each.default)
    changed = {f"option {each.name}" for each in options}
    return changed if lobby.timer_s == USUAL_TIMER_S else {*changed, "timer"}


def track_option(lobby: Lobby) -> Option | None:
    """None if the next game has no tracks, or a cup sets its track."""
    return next((option for option in lobby.options if option.name == TRACK), None)


def _table_options(lobby: Lobby) -> list[Option]:
    """A track that has a picture stands on the lobby's shelf, and a game that is being voted on has none."""
    options = () if lobby.cup and lobby.cup.ballot else lobby.options
    return [each for each in options if each.kind != "seats" and not (each.name == TRACK and lobby.track)]


def own_settings(screen: Screen, person: Person) -> list[Row]:
    """What the organiser may set for one person."""
    lobby, rows = screen.lobby, []
    if screen.can_change_plan and not lobby.alone:
        note = _("The longest that this person may think about one choice.")
        rows.append(_timer(_("Own timer"), person.timer_s, person.id, note))
    if screen.can_change_plan and person.role != "watching" and not lobby.challenge:
        rows += [
            _option(screen, each, person.values, person.id) for each in lobby.options if each.kind == "seats"
        ]
    return rows


def own_values(lobby: Lobby, person: Person) -> list[Text]:
    """In words, each setting in which this person differs from the usual."""
    return [
        joined(" ", (option.label, choice.label))
        for option in lobby.options
        for choice in option.choices
        if option.default != choice.value == person.values.get(option.name)
    ]


def typed_values(screen: Screen, option: Option) -> list[Action]:
    """The ways to give an option a value that is not among its choices."""
    actions = []
    if option.prefix:
        entry = Entry("value", _("Type any word. The same word always gives the same one."), _MOST_WORD_CHARS)
        actions.append(
            Action(_("From a word"), (SetOption(option.name, option.prefix),), entry=entry, key="w")
        )
    if option.kind == "file" and screen.at_laptop:
        entry = Entry("value", _("Type the file's path, or drop the file on this window."), MOST_VALUE_CHARS)
        actions.append(Action(_("From a file"), (SetOption(option.name, ""),), entry=entry, key="f"))
    return actions


def kind_words(kind: str) -> Text:
    """The name of a kind of rival. Any but `bot` is a game's own."""
    return _("bot") if kind == "bot" else from_data(plain(kind, MAX_NAME_CHARS))


def timer_words(timer_s: int) -> Text:
    if not timer_s:
        return _("off")
    return (
        _("{seconds} s", seconds=timer_s) if timer_s % 60 else _n("{count} min", "{count} min", timer_s // 60)
    )


def _setting(
    name: str,
    label: Text,
    choices: Sequence[Choice],
    value: str,
    command: Callable[[str], Command],
    note: Text,
) -> Row:
    """Picking the value that is in force does nothing."""
    shown = next((each for each in choices if each.value == value), Choice(value, value))
    actions = tuple(
        Action(each.label, note=each.blurb, chosen=True)
        if each.value == value
        else Action(each.label, (command(each.value),), note=each.blurb)
        for each in choices
    )
    return Row(label, name, shown.label, sentences(note, shown.blurb), choices=actions)


def _option(screen: Screen, option: Option, values: dict[str, str], person: str | None = None) -> Row:
    row = _setting(
        f"option {option.name}",
        option.label,
        _SWITCH if option.kind == "switch" else option.choices,
        values.get(option.name, option.default),
        lambda value: SetOption(option.name, value, person),
        option.help,
    )
    return row if person else replace(row, choices=(*row.choices, *typed_values(screen, option)))


def _timer(label: Text, timer_s: int | None, person: str | None, note: Text) -> Row:
    offered_s = sorted({*_TIMERS_S, timer_s or 0}, key=lambda each: (not each, each))
    choices = [Choice("", _("the table's"))] if person else []
    choices += [Choice(str(each), timer_words(each)) for each in offered_s]

    def command(value: str) -> Command:
        return SetTimer(int(value) if value else None, person)

    return _setting("timer", label, choices, "" if timer_s is None else str(timer_s), command, note)


def _rivals(lobby: Lobby) -> list[Row]:
    level = lobby.rivals[0].level if lobby.rivals else lobby.rival_level

    def count_row(kind: str, note: Text) -> Row:
        others = tuple(rival for rival in lobby.rivals if rival.kind != kind)
        count = len(lobby.rivals) - len(others)
        counts = [
            Choice(str(n), str(n) if n else _p("no rivals", "none"))
            for n in range(count + lobby.free_seats + 1)
        ]

        def command(value: str) -> Command:
            return SetRivals(others + (Rival(kind, level),) * int(value))

        label = _("Bots") if kind == "bot" else from_data(f"{kind.capitalize()}s")
        return _setting(f"rivals {kind}", label, counts, str(count), command, note)

    def set_level(value: str) -> Command:
        return SetRivals(tuple(Rival(rival.kind, value) for rival in lobby.rivals))

    rows = [count_row(kind, note) for kind, note in lobby.rival_kinds.items()]
    if lobby.rivals:
        levels, note = [Choice(*each) for each in LEVEL_WORDS.items()], _("How well the rivals play.")
        rows.append(_setting("level", _("Their level"), levels, level, set_level, note))
    return rows
