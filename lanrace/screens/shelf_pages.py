"""What there is to pick from: the shelf of tracks and the ladder of challenges."""

from msgspec.structs import replace

from lanrace.games.contract import TrackCard
from lanrace.screens.club import Club, Ladder, Rung, ShelfTrack
from lanrace.screens.commands import DismissResult, DropTrack, KeepTrack, PickChallenge, PickTrack, Start
from lanrace.screens.cup_pages import setting_cup_aside
from lanrace.screens.pages import Action, Confirm, Page, Row, Section, Stars, TrackPicture, prose
from lanrace.screens.screen import DrawnTrack, Screen
from lanrace.screens.settings import track_option, typed_values
from lanrace.words import Text, _, _n

_SOURCES = {
    "of the day": _("Track of the day"),
    "built in": _("Built in"),
    "yours": _("On this laptop"),
    "met": _("Met at other tables"),
}


def track_facts(card: TrackCard) -> Text:
    return _(
        "{laps} of {spaces}, {bends}",
        laps=_n("{count} lap", "{count} laps", card.laps),
        spaces=_n("{count} space", "{count} spaces", card.length),
        bends=_n("{count} bend", "{count} bends", len(card.limits)),
    )


def tracks_page(screen: Screen | None, club: Club, game: str) -> Page | None:
    """The home screen gives no `screen`. A table shows only the shelf of its next game."""
    if screen and game != screen.lobby.game:
        return None
    may_pick, picked = screen is None or _may_pick_track(screen, game), screen.lobby.track if screen else None
    waiting = tuple(_drawn_row(each) for each in (screen.drawn_tracks if screen else ()) if each.game == game)
    shelf, sections = club.shelf(game), [Section("shelf", _("Waiting to be kept"), waiting, "cards")]
    for source, title in _SOURCES.items():
        rows = [_track_row(track, picked, may_pick) for track in shelf if track.source == source]
        if source == "yours" and (screen is None or screen.at_laptop):
            how = _("Every .toml track file in {folder} is on the shelf.", folder=club.track_folder)
            kept = _("A track that you race at someone else's table is kept too.")
            rows.append(Row(_("Add one…"), "add", note=how, lines=(kept,), tone="quiet"))
        sections.append(Section("shelf", title, tuple(rows), "cards"))
    return Page("list", _("Tracks"), tuple(sections), _other_tracks(screen) if screen else ())


def _may_pick_track(screen: Screen, game: str) -> bool:
    return screen.can_change_plan and screen.lobby.game == game and track_option(screen.lobby) is not None


def _other_tracks(screen: Screen) -> tuple[Action, ...]:
    """The ways to a track that is not on the shelf."""
    draw = [Action(_("Draw a track"), opens=("editor",), key="d")] if screen.can_draw_track else []
    option = track_option(screen.lobby)
    typed = typed_values(screen, option) if option and screen.can_change_plan else []
    return (*draw, *(replace(action, then="back") for action in typed))


def _track_row(track: ShelfTrack, picked: TrackCard | None, may_pick: bool) -> Row:
    if not (card := track.card):
        name = track.id.rpartition("/")[2]
        mend = _("Mend this file first. The command “lanrace tracks” lists all its mistakes.")
        return Row(f"✗ {name}", track.id, note=mend, lines=(track.trouble,), tone="bad")
    chosen = picked is not None and (card.course or card.name) == (picked.course or picked.name)
    action = Action(_("Race here"), (PickTrack(track.id),), then="back", chosen=chosen) if may_pick else None
    lines = (card.blurb,) if card.blurb else ()
    return Row(card.name, track.id, "", track_facts(card), lines, picture=TrackPicture(card), action=action)


def _drawn_row(track: DrawnTrack) -> Row:
    card, look = track.card, Action(_("Look at it"), opens=("drawn", str(track.number)))
    note = _("Drawn by {name}", name=track.by)
    return Row(card.name, f"drawn {track.number}", note=note, picture=TrackPicture(card), action=look)


def drawn_page(screen: Screen, number: int) -> Page | None:
    """A guest's track, for whoever decides on it and for whoever drew it."""
    if not (track := next((each for each in screen.drawn_tracks if each.number == number), None)):
        return None
    actions = [Action(_("Throw away"), (DropTrack(number),), then="back", key="t")]
    if screen.can_mend_league:
        actions.insert(0, Action(_("Keep"), (KeepTrack(number),), then="back", key="k"))
        if _may_pick_track(screen, track.game):
            race = Action(_("Keep and race here"), (KeepTrack(number, True),), then="table", primary=True)
            actions.insert(0, race)
    stays = _("It stays only if the organiser, or the person at this laptop, keeps it.")
    about = prose("drawn", _("Drawn by {name}", name=track.by), track_facts(track.card), stays)
    return Page("list", track.card.name, (replace(about, picture=TrackPicture(track.card)),), tuple(actions))


def play_challenge(label: Text, game: str, name: str, confirm: Confirm | None = None) -> Action:
    return Action(label, (DismissResult(), PickChallenge(game, name), Start()), then="table", confirm=confirm)


def challenges_page(screen: Screen | None, club: Club) -> Page | None:
    """With the stars of the table's one player, or on the home screen of the person at this machine."""
    if screen and not (screen.lobby.can_challenge and screen.can_change_plan):
        return None
    person = screen.lobby.seated[0].id if screen and screen.lobby.seated else ""
    confirm = setting_cup_aside(screen.lobby) if screen else None
    sections = tuple(_ladder(ladder, confirm) for ladder in club.ladders(person))
    return Page("list", _("Challenges"), sections or (prose("empty", _("No game here has any challenges.")),))


def _ladder(ladder: Ladder, confirm: Confirm | None) -> Section:
    earned, most = sum(rung.stars for rung in ladder.rungs), sum(len(rung.goals) for rung in ladder.rungs)
    due = next((rung for rung in ladder.rungs if rung.open and not rung.stars), None)

    def row(place: int, rung: Rung) -> Row:
        if not rung.open:
            shut = _("Earn a star in the challenge before this one to open it.")
            return Row(rung.title, f"{ladder.game} {rung.name}", _("locked"), shut, place=place, tone="quiet")
        play = play_challenge(_("Play"), ladder.game, rung.name, confirm)
        return Row(
            rung.title,
            f"{ladder.game} {rung.name}",
            note=rung.lesson,
            lines=tuple(_("A star: {goal}", goal=goal) for goal in rung.goals),
            place=place,
            picture=Stars(rung.stars, len(rung.goals)),
            action=replace(play, chosen=rung is due),
        )

    title = _("{game}: {earned} of {most} ★", game=ladder.title, earned=earned, most=most)
    return Section("ladder", title, tuple(row(*each) for each in enumerate(ladder.rungs, 1)), "cards")
