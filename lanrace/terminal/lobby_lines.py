"""The lines of the lobby's menu, and what each does."""

from collections.abc import Callable, Sequence
from functools import partial

from fairtable.terms import MAX_SEATS
from lanrace.games.contract import LEVELS, Choice, Option
from lanrace.table.api.ports import Table
from lanrace.table.api.screen import Lobby, Person, Rival
from lanrace.terminal.dialling import dial_item
from lanrace.terminal.dialogs import InputDialog, MenuDialog
from lanrace.terminal.display import Display
from lanrace.terminal.widgets import Item

_TIMERS_S = (15, 30, 45, 60, 120, 300, 0)
_SWITCH = (Choice("off", "off"), Choice("on", "on"))
_MAX_WORD_CHARS = 20
_MAX_PATH_CHARS = 1000


class LobbyLines:
    def __init__(self, display: Display, table: Table) -> None:
        self._display, self._table = display, table

    def settings(self, lobby: Lobby) -> list[Item]:
        table = self._table
        games = [Choice(game.name, game.title, game.blurb) for game in lobby.games]
        items = [
            self._start(lobby),
            Item(""),
            self._chooser(lobby, "Game", games, lobby.game, table.pick_game),
        ]
        items += [self._option(lobby, option) for option in lobby.options if option.kind != "seats"]
        items += self._rivals(lobby)
        if not lobby.alone:
            note = "How long a plan may take. To give one person longer, pick their name."
            choose = partial(self._set_timer, None)
            items.append(
                self._chooser(lobby, "Timer", _timers(lobby.timer_s), str(lobby.timer_s), choose, note)
            )
        return items

    def _start(self, lobby: Lobby) -> Item:
        if not lobby.yours:
            keeper = lobby.organiser or "an organiser"
            note = "The organiser picks the game and starts it. Meanwhile, ? shows the rules."
            return Item(
                f"Waiting for {keeper} to start",
                self._display.redraw,
                note=note,
                style="warn bold",
                id="start",
            )
        note = lobby.cannot_start or "Enter starts. The arrow keys and the mouse change the rest."
        return Item(
            "Start the game",
            self._table.start,
            note=note,
            style="dim" if lobby.cannot_start else "good bold",
            id="start",
        )

    def _chooser(
        self,
        lobby: Lobby,
        label: str,
        choices: Sequence[Choice],
        value: str,
        choose: Callable[[str], object],
        note: str = "",
        more: Sequence[Item] = (),
    ) -> Item:
        """A line that steps through choices, and lists them on Enter."""
        values = [choice.value for choice in choices]
        at = values.index(value) if value in values else -1
        shown = choices[at] if at >= 0 else Choice(value, value)
        note = shown.blurb or note
        if not lobby.yours:
            return Item(label, self._display.redraw, shown.label, note=note)

        def step(by: int) -> None:
            choose(values[(at + by) % len(values)])

        def pick() -> None:
            items = [
                Item(choice.label, partial(choose, choice.value), note=choice.blurb) for choice in choices
            ]
            self._display.open(MenuDialog(label, lambda: [*items, *more], selected=shown.label))

        return Item(label, partial(step, 1) if choices is _SWITCH else pick, shown.label, step, note=note)

    def _option(self, lobby: Lobby, option: Option) -> Item:
        more = []
        if option.prefix:
            more.append(Item("From a word…", lambda: self._display.errand(self._ask_word(option))))
        if option.kind == "file":
            more.append(Item("From a file…", lambda: self._display.errand(self._ask_file(option))))
        return self._chooser(
            lobby,
            option.label,
            _SWITCH if option.kind == "switch" else option.choices,
            lobby.values.get(option.name, option.default),
            partial(self._table.set_option, option.name),
            option.help,
            more,
        )

    async def _ask_word(self, option: Option) -> None:
        ask = InputDialog(
            option.label, "Type any word. The same word always gives the same one.", _MAX_WORD_CHARS
        )
        if word := await self._display.open(ask):
            self._table.set_option(option.name, option.prefix + word)

    async def _ask_file(self, option: Option) -> None:
        ask = InputDialog(
            option.label, "Type the file's path, or drop the file on this window.", _MAX_PATH_CHARS
        )
        if path := await self._display.open(ask):
            self._table.set_option(option.name, path.strip("'\""))

    def _rivals(self, lobby: Lobby) -> list[Item]:
        level = lobby.rivals[0].level if lobby.rivals else "medium"

        def set_count(kind: str, count: str) -> None:
            others = [rival for rival in lobby.rivals if rival.kind != kind]
            self._table.set_rivals([*others, *[Rival(kind, level)] * int(count)])

        def set_level(level: str) -> None:
            self._table.set_rivals([Rival(rival.kind, level) for rival in lobby.rivals])

        items = []
        for kind, words in lobby.rival_kinds.items():
            count = sum(rival.kind == kind for rival in lobby.rivals)
            counts = [
                Choice(str(number), str(number or "none")) for number in range(count + _free_seats(lobby) + 1)
            ]
            items.append(
                self._chooser(
                    lobby, f"{kind.capitalize()}s", counts, str(count), partial(set_count, kind), words
                )
            )
        if lobby.rivals:
            levels = [Choice(name, name) for name in LEVELS]
            items.append(
                self._chooser(lobby, "Their level", levels, level, set_level, "How well the rivals play.")
            )
        return items

    def people(self, lobby: Lobby) -> list[Item]:
        seated = _seated(lobby)
        items = []
        for person in lobby.people:
            style = f"seat{seated.index(person) % MAX_SEATS} bold" if person in seated else "dim"
            open_menu = partial(self._display.open, MenuDialog(person.name, partial(self._about, person.id)))
            label = f"{'●' if person in seated else '○'} {person.name}"
            run = open_menu if self._about(person.id, lobby) else self._display.redraw
            note = "" if run is not open_menu else f"Enter: choices for {person.name} alone."
            items.append(
                Item(label, run, tags(lobby, person), note=note, style=style, id=f"person {person.id}")
            )
        return items

    def rival_seats(self, lobby: Lobby) -> list[Item]:
        items = []
        for seat, rival in enumerate(lobby.rivals, len(_seated(lobby))):
            items.append(
                Item(
                    f"● [{rival.kind}]",
                    self._display.redraw,
                    rival.level,
                    style=f"seat{seat % MAX_SEATS}",
                    id=f"rival {seat}",
                )
            )
        return items

    def free_seats(self, lobby: Lobby) -> list[Item]:
        return [Item("○ free seat", style="dim")] * (0 if lobby.alone else _free_seats(lobby))

    def dialling(self, lobby: Lobby) -> list[Item]:
        return [] if lobby.alone else [dial_item(self._display, self._table)]

    def scores(self, lobby: Lobby) -> list[Item]:
        """They can be selected only so that a long list scrolls."""
        rows = [
            Item(
                s.name, self._display.redraw, f"{s.points:>6} {s.wins:>4} {s.games:>6}", id=f"score {number}"
            )
            for number, s in enumerate(lobby.scores)
        ]
        return (
            [Item(""), Item("Tonight", value="points wins  games", style="accent bold"), *rows]
            if rows
            else []
        )

    def _about(self, person_id: str, lobby: Lobby | None = None) -> list[Item]:
        """What this screen may change about one person."""
        table, guest = self._table, self._table.local
        lobby = lobby or guest.screen().lobby
        person = next((person for person in lobby.people if person.id == person_id), None)
        if person is None:
            return []
        items = []
        if lobby.yours and not lobby.alone:
            timers = [Choice("", "the table's"), *_timers(person.timer_s)]
            own = "" if person.timer_s is None else str(person.timer_s)
            choose = partial(self._set_timer, person_id)
            items.append(
                self._chooser(lobby, "Own timer", timers, own, choose, "More time for this seat alone.")
            )
        if lobby.yours and person in _seated(lobby):
            items += [self._own_option(lobby, each, person) for each in lobby.options if each.kind == "seats"]
        if person.you and has_company(lobby):
            watching = person.role == "watching"
            items.append(
                Item("Take a seat" if watching else "Just watch", partial(guest.set_watching, not watching))
            )
        if lobby.yours and not person.you:
            if person.present:
                items.append(Item("Make them the organiser", partial(table.hand_on, person_id)))
            items.append(Item("Remove from the table", partial(table.remove, person_id), style="bad"))
        return items

    def _set_timer(self, person_id: str | None, value: str) -> None:
        self._table.set_timer(int(value) if value else None, person_id)

    def _own_option(self, lobby: Lobby, option: Option, person: Person) -> Item:
        value = person.values.get(option.name, option.default)
        choose = partial(self._table.set_option, option.name, person=person.id)
        return self._chooser(lobby, option.label, option.choices, value, choose, option.help)


def has_company(lobby: Lobby) -> bool:
    return not lobby.alone or len(lobby.people) > 1


def _seated(lobby: Lobby) -> list[Person]:
    return [person for person in lobby.people if person.role == "playing"]


def _free_seats(lobby: Lobby) -> int:
    return max(0, MAX_SEATS - len(_seated(lobby)) - len(lobby.rivals))


def _timer_words(timer_s: int) -> str:
    return "off" if not timer_s else f"{timer_s} s" if timer_s % 60 else f"{timer_s // 60} min"


def _timers(current_s: int | None) -> list[Choice]:
    offered_s = sorted({*_TIMERS_S, current_s or 0}, key=lambda timer_s: (not timer_s, timer_s))
    return [Choice(str(timer_s), _timer_words(timer_s)) for timer_s in offered_s]


def tags(lobby: Lobby, person: Person) -> str:
    found = ["away"] * (not person.present) + ["organiser"] * (person.keeper and has_company(lobby))
    found += ["you"] * person.you + ["phone"] * person.phone
    if person.role != "playing":
        found.append(person.role)
    else:
        for option in lobby.options:
            if (value := person.values.get(option.name, option.default)) != option.default:
                label = next((choice.label for choice in option.choices if choice.value == value), value)
                found.append(f"{option.label.lower()} {label}")
    if person.timer_s is not None:
        found.append(f"timer {_timer_words(person.timer_s)}")
    return ", ".join(found)
