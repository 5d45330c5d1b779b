"""The end of a game: places, story, review, the verdict on its fairness, and what comes next."""

from collections.abc import Sequence

from msgspec.structs import replace

from lanrace.games.story import Lesson
from lanrace.screens.commands import DismissResult
from lanrace.screens.cup_pages import awards_section, ballot_section, standings_section
from lanrace.screens.gallery import TITLE as GALLERY
from lanrace.screens.gallery import gallery_section, open_gallery
from lanrace.screens.lobby_page import scores_section
from lanrace.screens.pages import (
    Action,
    ChartPicture,
    Figure,
    Page,
    Podium,
    Row,
    Section,
    Stars,
    Tone,
    button,
    prose,
)
from lanrace.screens.screen import Place, Result, Screen, SeatCard
from lanrace.screens.shelf_pages import play_challenge
from lanrace.words import Text, _, _n, joined, sentences

_PLACES, _STANDINGS, _STORY, _REVIEW = _("Places"), _("Standings"), _("Story"), _("Review")
_LESSON_KEYS = "xyz"
_CHECKS = {
    "checked": _("✓ checked"),
    "cheated": _("✗ cheated"),
    "not checked": _("not checked"),
    "seed not opened": _("seed not opened"),
}


def result_page(screen: Screen, result: Result) -> Page:
    """The sections that come a moment late are last, so that no tab changes its place."""
    lobby, playing = screen.lobby, screen.playing
    cup = lobby.cup if result.in_cup else None
    replayable = result.ok is not None and not screen.closed
    first, later = _sections(
        result, playing.seats if playing else (), playing.seat if playing else None, replayable
    )
    middle = []
    if cup:
        standings = standings_section(cup, _STANDINGS)
        ahead = _("Next: {game}", game=cup.next_up) if cup.next_up else ""
        middle.append(replace(standings, note=sentences(standings.note, ahead)))
        middle += [] if screen.closed else [ballot_section(lobby, keyed=False, tab=_STANDINGS)]
    more = [Action(_("Seeds"), opens=("seeds",), key="s")]
    if replayable:
        more.insert(0, Action(_("Replay"), opens=("replay",), key="r"))
        more += [open_gallery(result.gallery_id)] if result.gallery_id else []
        more.append(Action(_("Save the record"), opens=("record",), key="d"))
    sections = (
        *first,
        *middle,
        *later,
        Section("more", rows=tuple(map(button, more)), kind="buttons", side=1),
        *(() if cup else (scores_section(lobby, _("Tonight")),)),
    )
    return Page("result", _("Result"), sections, _ways_on(screen, result), screen.closed)


def ending_page(result: Result, seats: Sequence[SeatCard], seat: int | None) -> Page:
    """The result at the end of a replay."""
    first, later = _sections(result, seats, seat)
    gallery = gallery_section(result.gallery, [seat.name for seat in seats], GALLERY)
    return Page("result", _("How it ended"), (*first, *later, gallery)).tidied()


def seeds_page(result: Result) -> Page:
    """The verdict, with every note and every seed in full."""
    seeds = tuple(
        Row(each.name, value=_CHECKS.get(each.check, _("being checked")), note=each.seed)
        for each in result.places
        if each.seed or each.check
    )
    return Page("list", _("Seeds"), (replace(_fairness(result), tab=""), Section("seeds", rows=seeds)))


def _ways_on(screen: Screen, result: Result) -> tuple[Action, ...]:
    lobby = screen.lobby
    if result.in_cup and lobby.cup and lobby.cup.over:
        return (Action(_("To the podium"), opens=("podium",), primary=True),)
    if screen.closed:
        return ()
    on = Action(_("Play on"), (DismissResult(),), primary=True)
    if not (result.stars and lobby.can_challenge and screen.can_change_plan):
        return (on,)
    ladder = Action(_("Challenges"), opens=("challenges",), key="c")
    if not (lobby.next_challenge and any(star.earned for star in result.stars)):
        return on, ladder
    onward = play_challenge(_("Next challenge"), lobby.game, lobby.next_challenge)
    return replace(onward, primary=True), replace(on, primary=False, key="p"), ladder


def _sections(
    result: Result, seats: Sequence[SeatCard], seat: int | None, replayable: bool = False
) -> tuple[list[Section], list[Section]]:
    """Those that there are at once, and those that come a moment later."""
    colours = {n: card.colour for n, card in enumerate(seats) if card.colour is not None}
    avatars = {n: card.avatar for n, card in enumerate(seats) if card.avatar is not None}
    figures = {
        each.seat: Figure(
            each.name,
            colours.get(each.seat, each.seat),
            each.mark,
            each.place,
            each.words,
            you=each.seat == seat,
            avatar=avatars.get(each.seat, each.seat),
        )
        for each in result.places
    }
    ranked = all(each.place for each in result.places)
    podium = (
        Podium(tuple(figures.values()), result.won is not False)
        if figures and (ranked or result.won)
        else None
    )
    stars = tuple(
        Row(star.goal, tone="strong" if star.earned else "quiet", picture=Stars(int(star.earned), 1))
        for star in result.stars
    )
    places = tuple(_place(each, figures[each.seat], each.seat in result.unsigned) for each in result.places)
    why = (Row(result.reason, tone="strong"),) if result.reason else ()
    first = [
        Section("outcome", result.headline, why, "prose", picture=podium, tab=_PLACES),
        Section("stars", rows=stars, kind="prose", tab=_PLACES),
        Section("places", rows=places, tab=_PLACES),
        _fairness(result),
    ]
    by_seat = tuple(figures[n] for n in sorted(figures))
    chart = ChartPicture(result.chart, by_seat) if result.chart else None
    awards = [(a.title, figures[a.seat], a.why) for a in result.awards]
    later = [Section("chart", picture=chart, side=1, tab=_STORY), awards_section(awards, _STORY)]
    return first, later + ([] if result.review is None else _review(result.review, replayable))


def _place(place: Place, figure: Figure, unsigned: bool) -> Row:
    how = (
        _("did not sign") if unsigned else "",
        _n("{count} drop-out", "{count} drop-outs", place.drop_outs) if place.drop_outs else "",
        place.words,
    )
    tone: Tone = "good" if place.check == "checked" else "bad" if place.check == "cheated" else "warn"
    return Row(
        place.name,
        value=_CHECKS.get(place.check, ""),
        note=joined(", ", how),
        marks=(place.mark,) if place.mark else (),
        place=place.place,
        colour=figure.colour,
        avatar=figure.avatar,
        tone=tone if place.check else "",
    )


def _fairness(result: Result) -> Section:
    doubtful = any(place.check not in ("", "checked") for place in result.places)
    verdicts: dict[bool | None, tuple[str, Tone]] = {
        None: ("…", "quiet"),
        True: ("?", "warn") if doubtful else ("✓", "good"),
        False: ("✗", "bad"),
    }
    sign, tone = verdicts[result.ok]
    rows = [
        Row(joined(" ", (sign, result.verdict)), tone=tone),
        Row(_("Fingerprint: {words}", words=result.fingerprint)),
    ]
    rows += [Row(_("Ending: {words}", words=result.ending))] if result.ending else []
    rows += [Row(note, tone="warn") for note in result.notes]
    return Section("fairness", "", tuple(rows), "prose", note=result.about_words, side=1, tab=_PLACES)


def _review(lessons: Sequence[Lesson], replayable: bool) -> list[Section]:
    about: Text = (
        _("The choices that cost you most, as the hard bot sees them knowing only what you knew.")
        if lessons
        else _("Well played! Knowing only what you knew, the hard bot finds nothing much better.")
    )
    sections = [replace(prose("review", about), title=_REVIEW, side=1, tab=_REVIEW)]
    for number, each in enumerate(lessons):
        rows = (
            Row(_("Played: {choice}", choice=each.played), tone="warn"),
            Row(_("Better: {choice}", choice=each.better), tone="good"),
            Row(each.why),
        )
        sections.append(Section("lesson", each.when, rows, "prose", side=1, tab=_REVIEW))
        if replayable and each.position:
            label = _("Show lesson {number}", number=number + 1)
            show = Action(label, opens=("lesson", str(number)), key=_LESSON_KEYS[number : number + 1])
            sections[-1] = replace(sections[-1], rows=(*rows, button(show)))
    return sections
