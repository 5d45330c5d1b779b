"""The lobby's shelf: the games, cups and tracks to pick from, with the settings one step behind it."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from lanrace.screens.commands import Command, PickCup, PickGame
from lanrace.screens.cup_pages import running_cup, setting_cup_aside
from lanrace.screens.pages import Action, Emblem, Row, Section, TrackPicture
from lanrace.screens.screen import Lobby, Screen, TitleCard
from lanrace.screens.settings import TRACK, changed_settings, table_settings, track_option
from lanrace.words import _, _p, joined

_CHALLENGES = Emblem("way", "challenges")


def next_section(screen: Screen) -> Section:
    lobby, may = screen.lobby, screen.can_change_plan
    voting = bool(lobby.cup and lobby.cup.ballot)
    track = None if voting else lobby.track
    rows = [_game(lobby, voting)]
    if running_cup(lobby) or (lobby.cups and may):
        rows.append(_cup(lobby))
    if lobby.challenge or (lobby.can_challenge and may):
        rows.append(_challenge(lobby, may))
    if track:
        shelf = Action(_("Tracks"), opens=("tracks", lobby.game)) if track_option(lobby) else None
        rows.append(Row(_("Track"), TRACK, track.name, track.blurb, action=shelf))
    if not may:
        rows = [replace(row, choices=()) for row in rows]
    if settings := table_settings(screen):
        behind, changed = Action(_("Settings"), opens=("settings",)), changed_settings(lobby)
        rows += [replace(row, choices=(), action=behind) for row in settings if row.id in changed]
        note = joined(" · ", (row.label for row in settings))
        rows.append(Row(behind.label, "settings", note=note, action=replace(behind, key="e")))
    picture = TrackPicture(track) if track else None
    return Section(
        "next", _("Next game"), tuple(rows), picture=picture, note=lobby.cup.next_up if lobby.cup else ""
    )


def _boxes(
    lobby: Lobby,
    kind: Literal["game", "cup"],
    cards: Sequence[TitleCard],
    in_force: str,
    pick: Callable[[str], Command],
) -> tuple[Action, ...]:
    """Picking the one that is in force does nothing."""

    def box(card: TitleCard) -> Action:
        shown = Action(card.title, note=card.blurb, picture=Emblem(kind, card.name))
        if card.name == in_force:
            return replace(shown, chosen=True)
        return replace(shown, do=(pick(card.name),), confirm=setting_cup_aside(lobby))

    return tuple(map(box, cards))


def _game(lobby: Lobby, voting: bool) -> Row:
    name = "" if voting else lobby.game
    row = Row(_("Game"), "game", choices=_boxes(lobby, "game", lobby.games, name, PickGame))
    if picked := next((each for each in lobby.games if each.name == name), None):
        return replace(row, value=picked.title, note=picked.blurb, picture=Emblem("game", name))
    return replace(row, value=_("by vote") if voting else name)


def _cup(lobby: Lobby) -> Row:
    cup, note = running_cup(lobby), _("A cup is several games in a row, and ends on a podium.")
    boxes = _boxes(lobby, "cup", lobby.cups, cup.name if cup else "", PickCup)
    if not cup:
        return Row(_("Cup"), "cup", _p("no cup", "none"), note, choices=boxes)
    single = Action(
        _("Single games"),
        (PickCup(""),),
        confirm=setting_cup_aside(lobby),
        note=_("Pick each game as you go."),
        picture=Emblem("way", "single"),
    )
    return Row(_("Cup"), "cup", cup.title, note, picture=Emblem("cup", cup.name), choices=(*boxes, single))


def _challenge(lobby: Lobby, may: bool) -> Row:
    ladder = Action(_("Challenges"), opens=("challenges",), chosen=bool(lobby.challenge), picture=_CHALLENGES)
    return Row(
        _("Challenge"),
        "challenge",
        lobby.challenge or _p("no challenge", "none"),
        _("Learn the finer points one by one, and earn stars."),
        picture=_CHALLENGES if lobby.challenge else None,
        action=ladder if lobby.can_challenge and may else None,
    )
