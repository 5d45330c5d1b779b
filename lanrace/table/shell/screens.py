"""Puts one person's `Screen` together from the node's snapshot and the session that they are shown."""

from msgspec.structs import replace

from lanrace.games import find
from lanrace.screens.screen import Screen
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.present.announcements import chat_is_on
from lanrace.table.present.lobby_view import briefing_of, lobby_of, questions_of
from lanrace.table.shell.loop import Shell


def screen_of(shell: Shell, visitor: Visitor) -> Screen:
    snapshot, session, now_ms = shell.snapshot, shell.sessions.on_screen(visitor), shell.now_ms()
    table, number, visitors = snapshot.table, visitor.number, shell.visitors
    rights, has_result = table.rights(number), bool(snapshot.last_ended and not snapshot.live)
    result = None
    if session and session.has_result:
        cup = table.lobby.cup if table.lobby else None
        result = session.result(session.shown.seat_of(visitor))
        result = replace(result, in_cup=cup is not None and cup == session.game.lineup.occasion.cup)
    lobby = lobby_of(
        table,
        number,
        shell.reach,
        shell.announcer.notice,
        shell.club.offers,
        has_result=has_result,
        league_revision=shell.club.latest.revision,
    )
    return Screen(
        lobby,
        session.playing(visitor, table, now_ms) if session else None,
        result,
        tuple(visitor.log),
        can_chat=chat_is_on(snapshot) and visitor is not visitors.television,
        closed=visitor.closed or shell.closed,
        guided=visitor.guided,
        briefing=briefing_of(table, number, now_ms),
        questions=questions_of(snapshot, number),
        waiting=visitor.waiting,
        brisk=visitors.brisk,
        on_tv=visitor is visitors.television,
        at_laptop=visitor is visitors.local,
        can_change_plan=rights.may("change plan"),
        can_stop=rights.may("stop"),
        can_mend_league=may_mend_league(shell, visitor),
        can_remove=tuple(sorted(person.hex() for person in rights.removable)),
        can_hand_on_to=tuple(sorted(person.hex() for person in rights.may_hand_on_to)),
        can_sit_again=bool(visitor.closed and not shell.closed and not visitor.is_removed),
        drawn_tracks=tuple(
            each.shown
            for each in shell.club.drawn.waiting.values()
            if each.visitor == number or may_mend_league(shell, visitor)
        ),
        can_draw_track=bool(lobby.track) and find(lobby.game).has_track_editor,
    )


def may_mend_league(shell: Shell, visitor: Visitor) -> bool:
    return visitor is shell.visitors.local or shell.snapshot.table.rights(visitor.number).may("organise")
