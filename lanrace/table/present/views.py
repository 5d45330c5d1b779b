"""One person's `Screen`, from what this peer knows."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from fairtable.room import notes
from fairtable.room.following import OFFER_MS
from fairtable.room.notes import Who
from fairtable.room.room import Room
from fairtable.words import fingerprint_words
from lanrace.games import find, playable
from lanrace.games.presenting import Scene
from lanrace.games.wording import listed
from lanrace.table.api.screen import GameCard, Lobby, Person, Playing, Rival, Score, Screen, SeatCard
from lanrace.table.games import Run
from lanrace.table.lobby.options import rival_kinds
from lanrace.table.lobby.plans import values_for
from lanrace.table.peer import Peer
from lanrace.table.people import Visitor
from lanrace.table.present.announcements import chat_is_on, name_of, split_warning
from lanrace.table.sitting import Sitting


def person_id(who: Who) -> str:
    return f"{who.key[:12].hex()}-{who.number}"


def screen_of(peer: Peer, visitor: Visitor) -> Screen:
    run, playing, result = on_screen(peer, visitor), None, None
    if run:
        playing = _playing(peer, run.sitting, visitor)
        if run.sitting.ended and run.sitting.playback.caught_up:
            result = run.archive.result(playing.seat)
    return Screen(
        _lobby(peer, visitor),
        playing,
        result,
        tuple(visitor.log),
        can_chat=chat_is_on(peer.room) and visitor is not peer.people.television,
        closed=visitor.closed or peer.closed,
        guided=visitor.guided,
    )


def on_screen(peer: Peer, visitor: Visitor) -> Run | None:
    run = peer.games.current
    shows = (
        run and run.sitting.shown and run.sitting.match.fingerprint and visitor.dismissed != run.sitting.id
    )
    return run if shows else None


def scene_of(sitting: Sitting, visitor: Visitor) -> Scene:
    seat = sitting.number_of(visitor)
    return sitting.kit.presenter.scene(sitting.view(seat), sitting.around(seat), visitor.draft)


def can_skip(sitting: Sitting, visitor: Visitor) -> bool:
    """Playback is shared by this peer's screens, so it goes on while any of its seats is still racing."""
    if sitting.playback.caught_up or not (visitor.number == 0 or sitting.seat_of(visitor)):
        return False
    return sitting.all_finished() if sitting.seats else bool(sitting.ended)


def _playing(peer: Peer, sitting: Sitting, visitor: Visitor) -> Playing:
    assert sitting.shown and sitting.match.fingerprint
    sitting.set_time()
    following, local = peer.room.following, sitting.seat_of(visitor)
    marks = sitting.fates.marks(sitting.shown.stand_ins, sitting.marks.resting)
    waiting = sitting.prompt.waiting if sitting.prompt else ()
    due_ms = local.due_ms if local and not local.resting else None
    decides = bool(local or (visitor.number == 0 and sitting.seats)) and following.live
    return Playing(
        sitting.terms.game,
        fingerprint_words(sitting.match.fingerprint),
        tuple(SeatCard(name, marks[n], n in waiting) for n, name in enumerate(sitting.fates.names)),
        local.seat if local else None,
        scene_of(sitting, visitor),
        timer_ms=None if due_ms is None else max(due_ms - sitting.clock_ms, 0),
        race=sitting.race.race if sitting.race else None,
        refusal=visitor.refusal,
        pause=_pause(peer.room, sitting),
        can_unpause=decides and peer.room.paused,
        can_branch=decides
        and (following.gathering or following.stuck)
        and not (peer.room.paused or following.offer),
        can_skip=can_skip(sitting, visitor),
        resting=bool(local and local.resting),
        race_ms=sitting.race_ms,
    )


def _pause(room: Room, sitting: Sitting) -> str:
    following, peers = room.following, sitting.terms.peers
    if sitting.ended:
        return ""
    if room.paused:
        return f"{room.hold.by} paused the table."
    gathering = following.gathering or any(card.gathering for card in following.players().values())
    awaited = following.awaited() if gathering and (following.gathering or not following.plays) else []

    def named(keys: Iterable[bytes]) -> str:
        return listed(sitting.fates.name_of(peers.index(key)) for key in keys)

    if (awaited or sitting.missing) and room.lobby and sitting.id in room.lobby.counted:
        return (
            "The lobby says that this game was finished without you. Give it up, or go on without the others."
        )
    if awaited:
        how = "with Carry on at the home screen, or `lanrace resume`"
        return f"Waiting for {named(awaited)} to come back {how}. Every seat is kept."
    if not sitting.missing:
        return ""
    keen = [key for key, card in following.players().items() if card.offer]
    if following.offer:
        undecided = [key for key in following.offer.keys if key != room.me and key not in keen]
        wait = f"Waiting up to {OFFER_MS // 1000} s for {named(undecided)} to choose to go on too."
        return wait if undecided else "Agreeing to go on without the others…"
    cannot = (
        f"Cannot reach {named(peers[peer] for peer in sitting.missing)}, and too few are left to carry on."
    )
    if keen:
        return f"{cannot} {named(keen)} chose to go on, with hidden cards dealt again. Join in, or wait."
    if not following.plays:
        return cannot
    return f"{cannot} Play goes on when they are back, tonight or another day."


@cache
def _game_cards() -> tuple[GameCard, ...]:
    return tuple(GameCard(game.name, game.title, game.blurb) for game in playable().values())


def _lobby(peer: Peer, visitor: Visitor) -> Lobby:
    room, mesh = peer.room, peer.wire.mesh
    lobby = room.lobby or notes.Lobby("", notes.Plan("", 0))
    plan = lobby.plan
    game = find(plan.game) if plan.game in playable() else None
    people = _people(room, lobby, visitor)
    spare = plan.max_seats - sum(person.role == "playing" for person in people)
    warnings = [peer.notice, split_warning(room), mesh.warning if mesh else ""]
    if any(person.you and person.role == "waiting" for person in people):
        warnings.append("Every seat is taken. You can watch, and get a seat in turn after the next game.")
    if room.keeper not in room.cards:
        warnings.append(f"{name_of(room, Who(room.keeper, 0))} has gone. Someone else is taking the lobby.")
    return Lobby(
        lobby.title,
        tuple(map(str, mesh.addresses)) if mesh else (),
        bool(mesh and mesh.ticket.code),
        _game_cards(),
        plan.game,
        game.options if game else (),
        {option.name: option.default for option in game.options} | values_for(plan, room.next_up())
        if game
        else {},
        people,
        tuple(Rival(rival.kind, rival.level) for rival in plan.rivals[:spare]),
        rival_kinds(game) if game else {},
        plan.timer_s,
        room.keeper == room.me and (visitor.number == 0 or visitor is peer.people.deputy),
        "The game is starting." if room.following.stage == "starting" else room.cannot_start(),
        tuple(Score(s.name, s.points, s.wins, s.games) for s in lobby.standings),
        tuple(filter(None, warnings)),
    )


def _people(room: Room, lobby: notes.Lobby, visitor: Visitor) -> tuple[Person, ...]:
    seated = {sitter.who for sitter in room.next_up()}
    connected = {Who(key, m.number) for key, c in room.cards.items() for m in c.members if m.connected}

    def role(sitter: notes.Sitter) -> Literal["playing", "waiting", "watching"]:
        return "playing" if sitter.who in seated else "waiting" if sitter.wants_seat else "watching"

    return tuple(
        Person(
            person_id(sitter.who),
            sitter.shown,
            role(sitter),
            phone=sitter.who.number != 0,
            you=sitter.who == Who(room.me, visitor.number),
            keeper=sitter.who == Who(room.keeper, 0),
            present=sitter.who in connected,
            timer_s=sitter.timer_s,
        )
        for sitter in lobby.people
    )
