"""The lines of the lobby's menu, and what each does."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from fairtable.terms import MAX_SEATS
from lanrace.games.contract import LEVELS, Choice, Option, TrackCard
from lanrace.screens import commands as c
from lanrace.screens.colours import seat_colours
from lanrace.screens.screen import COLOURS, Lobby, Person, Rival
from lanrace.table.api.ports import Table
from lanrace.terminal.club.ladder import LadderPage
from lanrace.terminal.club.shelf import ShelfPage
from lanrace.terminal.dialling import dial_item
from lanrace.terminal.dialogs import InputDialog, MenuDialog
from lanrace.terminal.display import Display
from lanrace.terminal.lobby_cup import ballot_lines, leaving_cup, open_ballot, running_cup
from lanrace.terminal.styles import colour_name
from lanrace.terminal.widgets import Button, Item

TRACK = "track"
"""The option that `Lobby.track` is the picture of, and the `id` of its line."""

_TIMERS_S = (15, 30, 45, 60, 120, 300, 0)
_SWITCH = (Choice("off", "off"), Choice("on", "on"))
_MAX_WORD_CHARS = 20
_MAX_PATH_CHARS = 1000


class LobbyLines:
    def __init__(self, display: Display, table: Table) -> None:
        self._display, self._table = display, table

    def settings(self, lobby: Lobby) -> list[Item]:
        ballot = open_ballot(lobby)
        items = [*ballot_lines(self._display, self._table.local, ballot), Item("")] if ballot else []
        items += [self._start(lobby), Item(""), *self._what_to_play(lobby)]
        items += [
            self._option(lobby, option) for option in lobby.options if option.kind != "seats" and not ballot
        ]
        items += self._rivals(lobby)
        if not lobby.alone:
            note = "How long a plan may take. To give one person longer, pick their name."
            choose = partial(self._set_timer, None)
            items.append(
                self._chooser(lobby, "Timer", _timers(lobby.timer_s), str(lobby.timer_s), choose, note)
            )
        return items

    def _what_to_play(self, lobby: Lobby) -> list[Item]:
        cup, games = running_cup(lobby), [Choice(game.name, game.title, game.blurb) for game in lobby.games]
        items = [
            self._chooser(
                lobby, "Game", games, "by vote" if open_ballot(lobby) else lobby.game, self._pick_game
            )
        ]
        if lobby.cups:
            cups = [Choice("", "none", "Single games. A cup is several in a row, and ends on a podium.")]
            cups += [Choice(each.name, each.title, each.blurb) for each in lobby.cups]
            items.append(self._chooser(lobby, "Cup", cups, cup.name if cup else "", self._pick_cup))
        if lobby.challenge:
            note = "Enter shows its goals, and the other challenges."
            items.append(Item("Challenge", self.open_ladder, lobby.challenge, note=note))
        return items

    def _pick_game(self, name: str) -> None:
        lobby = self._table.local.screen().lobby
        if not (running_cup(lobby) and not open_ballot(lobby) and lobby.game == name):
            leaving_cup(self._display, lobby, partial(self._table.local.do, c.PickGame(name)))

    def _pick_cup(self, name: str) -> None:
        lobby = self._table.local.screen().lobby
        if not ((cup := running_cup(lobby)) and cup.name == name):
            leaving_cup(self._display, lobby, partial(self._table.local.do, c.PickCup(name)))

    def open_ladder(self) -> None:
        self._display.errand(self._climb())

    async def _climb(self) -> None:
        if rung := await self._display.open(LadderPage(self._table.club.ladders())):
            self._table.local.do(c.DismissResult())
            self._table.local.do(c.PickChallenge(*rung))
            self._table.local.do(c.Start())

    def open_colours(self) -> None:
        guest = self._table.local
        people = guest.screen().lobby.people
        owners = {person.colour: "yours" if person.you else person.name for person in people}
        items = [
            Item(
                f"● {name}", partial(guest.do, c.SetColour(n)), owners.get(n, ""), key=str(n + 1), style=name
            )
            for n, name in enumerate(COLOURS)
        ]
        own = next(
            (item.label for n, item in enumerate(items) for p in people if p.you and p.colour == n), ""
        )
        self._display.open(MenuDialog("Your colour", lambda: items, selected=own))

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
        label, note = "Start the game", "Enter starts. The arrow keys and the mouse change the rest."
        if ballot := open_ballot(lobby):
            label, note = "Count the votes" if ballot.voted else "Draw lots", "End the vote without waiting."
        return Item(
            label,
            partial(self._table.local.do, c.Start()),
            note=lobby.cannot_start or note,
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
        asks = {"w": ("From a word", self._ask_word)} if option.prefix else {}
        asks |= {"f": ("From a file", self._ask_file)} if option.kind == "file" else {}

        def ask(key: str) -> None:
            self._display.errand(asks[key][1](option))

        item = self._chooser(
            lobby,
            option.label,
            _SWITCH if option.kind == "switch" else option.choices,
            lobby.values.get(option.name, option.default),
            lambda value: self._table.local.do(c.SetOption(option.name, value)),
            option.help,
            [Item(f"{label}…", partial(ask, key)) for key, (label, _) in asks.items()],
        )
        if option.name != TRACK or not (card := lobby.track):
            return item
        more = [Button(key, label, partial(ask, key)) for key, (label, _) in asks.items()]

        def browse() -> None:
            self._display.errand(self._browse(lobby.game, card, more))

        run = browse if lobby.yours else item.run
        return replace(item, run=run, value=card.name, note=card.blurb or item.note, id=TRACK)

    async def _browse(self, game: str, picked: TrackCard, more: Sequence[Button]) -> None:
        page = ShelfPage(self._table.club.shelf(game), self._display.environment.home.folder, picked, more)
        if track := await self._display.open(page):
            self._table.local.do(c.PickTrack(track))

    async def _ask_word(self, option: Option) -> None:
        ask = InputDialog(
            option.label, "Type any word. The same word always gives the same one.", _MAX_WORD_CHARS
        )
        if word := await self._display.open(ask):
            self._table.local.do(c.SetOption(option.name, option.prefix + word))

    async def _ask_file(self, option: Option) -> None:
        ask = InputDialog(
            option.label, "Type the file's path, or drop the file on this window.", _MAX_PATH_CHARS
        )
        if path := await self._display.open(ask):
            self._table.local.do(c.SetOption(option.name, path.strip("'\"")))

    def _rivals(self, lobby: Lobby) -> list[Item]:
        level = lobby.rivals[0].level if lobby.rivals else lobby.rival_level

        def set_count(kind: str, count: str) -> None:
            others = [rival for rival in lobby.rivals if rival.kind != kind]
            self._table.local.do(c.SetRivals((*others, *[Rival(kind, level)] * int(count))))

        def set_level(level: str) -> None:
            self._table.local.do(c.SetRivals(tuple(Rival(rival.kind, level) for rival in lobby.rivals)))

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
        seated, colours = _seated(lobby), _seat_colours(lobby)
        items = []
        for person in lobby.people:
            style = f"{colours[seated.index(person)]} bold" if person in seated else "dim"
            open_menu = partial(self._display.open, MenuDialog(person.name, partial(self._about, person.id)))
            label = f"{'●' if person in seated else '○'} {person.name}"
            run = open_menu if self._about(person.id, lobby) else self._display.redraw
            note = "" if run is not open_menu else f"Enter: choices for {person.name} alone."
            items.append(
                Item(label, run, tags(lobby, person), note=note, style=style, id=f"person {person.id}")
            )
            items += self._handicap(lobby, person, run)
        return items

    def _handicap(self, lobby: Lobby, person: Person, open_menu: Callable[[], object]) -> list[Item]:
        items = []
        if words := person.handicap:
            note = f"{person.name}'s handicap: {words}"
            items.append(Item(f"  + {words}", open_menu, note=note, style="good", id=f"handicap {person.id}"))
        if (offer := person.offer) and lobby.yours:
            take = partial(self._table.local.do, c.SetOption(offer.option, offer.value, person.id))
            label, note = "  ? Give the league's handicap", f"{offer.words} Enter gives it."
            items.append(Item(label, take, note=note, style="warn", id=f"offer {person.id}"))
        return items

    def rival_seats(self, lobby: Lobby) -> list[Item]:
        items = []
        for seat, rival in enumerate(lobby.rivals, len(_seated(lobby))):
            items.append(
                Item(
                    f"● [{rival.kind}]",
                    self._display.redraw,
                    rival.level,
                    style=_seat_colours(lobby)[seat],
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
        if person.you and person.role != "watching":
            items.append(Item("Your colour", self.open_colours))
        if person.you and has_company(lobby):
            watching = person.role == "watching"
            items.append(
                Item(
                    "Take a seat" if watching else "Just watch",
                    partial(guest.do, c.SetWatching(not watching)),
                )
            )
        if lobby.yours and not person.you:
            if person.present:
                items.append(Item("Make them the organiser", partial(table.local.do, c.HandOn(person_id))))
            items.append(
                Item("Remove from the table", partial(table.local.do, c.Remove(person_id)), style="bad")
            )
        return items

    def _set_timer(self, person_id: str | None, value: str) -> None:
        self._table.local.do(c.SetTimer(int(value) if value else None, person_id))

    def _own_option(self, lobby: Lobby, option: Option, person: Person) -> Item:
        value = person.values.get(option.name, option.default)

        def choose(value: str) -> None:
            self._table.local.do(c.SetOption(option.name, value, person.id))

        return self._chooser(lobby, option.label, option.choices, value, choose, option.help)


def has_company(lobby: Lobby) -> bool:
    return not lobby.alone or len(lobby.people) > 1


def _seated(lobby: Lobby) -> list[Person]:
    return [person for person in lobby.people if person.role == "playing"]


def _seat_colours(lobby: Lobby) -> list[str]:
    chosen = [*(person.colour for person in _seated(lobby)), *(None for _ in lobby.rivals)]
    return [colour_name(colour) for colour in seat_colours(chosen)]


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
    elif not person.handicap:
        for option in lobby.options:
            if (value := person.values.get(option.name, option.default)) != option.default:
                label = next((choice.label for choice in option.choices if choice.value == value), value)
                found.append(f"{option.label.lower()} {label}")
    if person.timer_s is not None:
        found.append(f"timer {_timer_words(person.timer_s)}")
    return ", ".join(found)
