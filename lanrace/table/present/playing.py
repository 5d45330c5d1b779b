"""A game in progress, on one person's screen."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fairtable.node.snapshot import GameSnapshot, TableSnapshot
from fairtable.room.people import Attendance, Attendee
from fairtable.room.times import ANSWER_MS
from fairtable.words import fingerprint_words
from lanrace.games.presenting import Scene, input_action
from lanrace.screens.colours import Look, seat_looks
from lanrace.screens.screen import Playing, SeatCard
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.play.inputs import entered_by
from lanrace.table.play.seat import LocalSeat
from lanrace.table.play.shown_game import ShownGame
from lanrace.table.present.absence import Absences
from lanrace.words import Text, _, listed, sentences


def playing_of(
    shown: ShownGame,
    local: LocalSeat | None,
    visitor: Visitor,
    table: TableSnapshot,
    absences: Absences,
    looks: Sequence[Look],
    left_out: Text,
    due_ms: int | None,
) -> Playing:
    """`looks` are by seat. `due_ms` is when this screen's timer runs out."""
    game, seat, rights = shown.snapshot, shown.seat_of(visitor), table.rights(visitor.number)
    assert game.fingerprint
    marks = absences.marks(shown.frame.stand_ins if shown.frame else (), shown.marks.resting)
    is_covered = bool(local and local.resting)
    waiting, asked = shown.prompt.waiting if shown.prompt else (), None if is_covered else shown.asking(seat)
    pause = _why_still(game, table, absences) if game.live else ""
    silence = None if pause else game.silence
    scene = shown.kit.presenter.scene(shown.view(seat), shown.around(seat), visitor.draft)
    return Playing(
        game.terms.game,
        fingerprint_words(game.fingerprint),
        tuple(
            SeatCard(name, marks[n], n in waiting, looks[n].colour, looks[n].avatar)
            for n, name in enumerate(shown.names)
        ),
        seat,
        _covered(scene) if is_covered and not scene.finished else scene,
        timer_ms=None if due_ms is None else max(due_ms - shown.clock_ms, 0),
        race=shown.race.race if shown.race else None,
        refusal=visitor.refusal,
        pause=pause,
        can_unpause=table.pause is not None and rights.may("lift"),
        can_branch=rights.may("branch"),
        can_skip=shown.can_skip(visitor),
        resting=is_covered,
        race_ms=shown.race_ms,
        can_pause=table.pause is None and rights.may("pause"),
        can_end=rights.may("end"),
        can_retake=rights.may("retake"),
        question=asked.number if asked else None,
        awaited=absences.awaited(silence) if silence else "",
        awaited_ms=max(silence.until_ms - shown.now_ms, 0) if silence else None,
        left_out=left_out,
        fouls=absences.fouls,
        entered=entered_by(shown, visitor) if asked and input_action(scene) else None,
        cues=shown.cues.get(seat, ()),
    )


def looks_at(attendance: Attendance, own: Sequence[Look]) -> list[Look]:
    """With the gaps filled, so that no bot has the avatar of someone at the table."""
    return seat_looks(own, {each.avatar for each in attendance.listed if each.member.is_person})


def own_looks(game: GameSnapshot, table: TableSnapshot) -> dict[int, Look]:
    """By seat, to remember. Someone whose avatar was taken tonight keeps it for the next time."""
    return {seat: Look(each.colour, each.member.avatar) for seat, each in _seated(game, table).items()}


def shown_looks(game: GameSnapshot, table: TableSnapshot) -> list[Look]:
    """By seat. Someone who has gone gives their colour and avatar up to whoever has taken it."""
    ranked = sorted(_seated(game, table).items(), key=lambda each: each[1].state != "gone")
    colours = {attendee.colour: seat for seat, attendee in ranked}
    avatars = {attendee.avatar: seat for seat, attendee in ranked}
    own = {
        seat: Look(
            attendee.colour if colours[attendee.colour] == seat else None,
            attendee.avatar if avatars[attendee.avatar] == seat else None,
        )
        for seat, attendee in ranked
    }
    return looks_at(table.attendance, [own.get(seat, Look()) for seat in range(len(game.terms.seats))])


def _seated(game: GameSnapshot, table: TableSnapshot) -> dict[int, Attendee]:
    return {seat: each for who, seat in game.lineup.seating().items() if (each := table.attendance.find(who))}


def _covered(scene: Scene) -> Scene:
    """While a bot covers for someone, their screen says so and asks nothing of them."""
    prompt = _("A bot is playing for you.")
    return replace(scene, prompt=prompt, actions=(), preview=(), coach="", coach_touch="")


def _why_still(game: GameSnapshot, table: TableSnapshot, absences: Absences) -> Text:
    if table.pause:
        return _("{name} paused the table.", name=table.attendance.name_of(table.pause.by))

    def named(keys: Iterable[bytes]) -> Text:
        return listed(absences.name_of(game.terms.peers.index(key)) for key in keys)

    still = table.standstill
    if still.resuming:
        return _(
            "Waiting for {names} to come back with Carry on at the home screen, or `lanrace resume`. "
            "Every seat is kept.",
            names=named(still.resuming),
        )
    if not still.missing:
        return ""
    if still.undecided:
        return _(
            "Waiting up to {seconds} s for {names} to choose to go on too.",
            seconds=ANSWER_MS // 1000,
            names=named(still.undecided),
        )
    if still.undecided is not None:
        return _("Agreeing to go on without the others…")
    cannot = _("Cannot reach {names}, and too few are left to carry on.", names=named(still.missing))
    if still.want_to_branch:
        names = named(still.want_to_branch)
        return sentences(cannot, _("{names} chose to go on without them. Join in, or wait.", names=names))
    return sentences(
        cannot, _("Play goes on when they are back, tonight or another day.") if game.plays else ""
    )
