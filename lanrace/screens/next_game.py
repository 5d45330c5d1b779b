"""The lobby's shelf: the games, cups and tracks to pick from, with the settings one step behind it."""

from msgspec.structs import replace

from lanrace.screens.commands import Command, PickCup, PickGame
from lanrace.screens.cup_pages import running_cup, setting_cup_aside
from lanrace.screens.pages import Action, Emblem, Row, Section, TrackPicture
from lanrace.screens.screen import Lobby, Screen
from lanrace.screens.settings import TRACK, changed_settings, table_settings
from lanrace.words import Text, _, _p, joined

_CHALLENGES = Emblem("way", "challenges")


def next_section(screen: Screen) -> Section:
    lobby, may = screen.lobby, screen.can_change_plan
    voting = bool(lobby.cup and lobby.cup.ballot)
    track = None if voting else lobby.track
    rows = [_game(lobby, voting, may)]
    if running_cup(lobby) or (lobby.cups and may):
        rows.append(_cup(lobby, may))
    if lobby.challenge or (lobby.can_challenge and may):
        rows.append(_challenge(lobby, may))
    if track:
        can_browse = any(option.name == TRACK for option in lobby.options)
        shelf = Action(_("Tracks"), opens=("tracks", lobby.game)) if can_browse else None
        rows.append(Row(_("Track"), TRACK, track.name, track.blurb, action=shelf))
    behind = Action(_("Settings"), opens=("settings",), key="e")
    rows += [replace(row, choices=(), action=replace(behind, key="")) for row in changed_settings(screen)]
    if settings := table_settings(screen):
        note = joined(" · ", (row.label for row in settings))
        rows.append(Row(behind.label, "settings", note=note, action=behind))
    picture = TrackPicture(track) if track else None
    return Section(
        "next", _("Next game"), tuple(rows), picture=picture, note=lobby.cup.next_up if lobby.cup else ""
    )


def _box(lobby: Lobby, title: Text, blurb: Text, picture: Emblem, pick: Command | None) -> Action:
    """With nothing to `pick`, it is the one in force."""
    if pick is None:
        return Action(title, note=blurb, chosen=True, picture=picture)
    return Action(title, (pick,), confirm=setting_cup_aside(lobby), note=blurb, picture=picture)


def _game(lobby: Lobby, voting: bool, may: bool) -> Row:
    picked = next((each for each in lobby.games if each.name == lobby.game and not voting), None)
    boxes = tuple(
        _box(
            lobby,
            each.title,
            each.blurb,
            Emblem("game", each.name),
            None if each is picked else PickGame(each.name),
        )
        for each in lobby.games
        if may
    )
    if picked:
        return Row(
            _("Game"), "game", picked.title, picked.blurb, picture=Emblem("game", picked.name), choices=boxes
        )
    return Row(_("Game"), "game", _("by vote") if voting else lobby.game, choices=boxes)


def _cup(lobby: Lobby, may: bool) -> Row:
    cup, note = running_cup(lobby), _("A cup is several games in a row, and ends on a podium.")
    boxes = [
        _box(
            lobby,
            each.title,
            each.blurb,
            Emblem("cup", each.name),
            None if cup and cup.name == each.name else PickCup(each.name),
        )
        for each in lobby.cups
    ]
    if not cup:
        return Row(_("Cup"), "cup", _p("no cup", "none"), note, choices=tuple(boxes))
    boxes.append(
        _box(lobby, _("Single games"), _("Pick each game as you go."), Emblem("way", "single"), PickCup(""))
    )
    return Row(
        _("Cup"), "cup", cup.title, note, picture=Emblem("cup", cup.name), choices=tuple(boxes) if may else ()
    )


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
