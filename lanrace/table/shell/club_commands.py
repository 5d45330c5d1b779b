"""Carries out the commands that change this laptop's league and its shelf. No other laptop hears of them."""

from fairtable.node.outputs import CannotDo
from lanrace.games import find
from lanrace.screens import commands as c
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.records.drawn_tracks import checked_card
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.plan_commands import change_plan
from lanrace.table.shell.screens import may_mend_league
from lanrace.words import _


def mend_league(shell: Shell, visitor: Visitor, command: c.LeagueCommand) -> None:
    if not may_mend_league(shell, visitor):
        raise CannotDo(_("Only the organiser, or the person at this laptop, can change its league."))
    note = shell.club.mend(command)
    shell.visitors.tell(
        visitor, _("Undone: {change}", change=note.words) if isinstance(command, c.Undo) else note.words
    )


def save_track(shell: Shell, visitor: Visitor, game_name: str, text: str) -> str:
    game, drawn = find(game_name), shell.club.drawn
    card = checked_card(game, text)
    if may_mend_league(shell, visitor):
        return drawn.shelve(card, text)
    if not (person := shell.snapshot.table.person(visitor.number)):
        raise CannotDo(_("Type a name and sit down first."))
    is_new = drawn.offer(game, text, visitor.number, person.name)
    news = _("{name} drew the track {track}. See it under Tracks.", name=person.name, track=card.name)
    for keeper in shell.visitors.by_number.values():
        if may_mend_league(shell, keeper):
            shell.visitors.tell(keeper, news, notice=is_new and not shell.snapshot.live)
    return ""


def decide_on_track(shell: Shell, visitor: Visitor, command: c.ShelfCommand) -> None:
    drawn = shell.club.drawn
    waiting = drawn.find(command.number)
    withdrawn = isinstance(command, c.DropTrack) and waiting.visitor == visitor.number
    if not (withdrawn or may_mend_league(shell, visitor)):
        raise CannotDo(_("Only the organiser, or the person at this laptop, can change its shelf."))
    card, track_id = waiting.shown.card, ""
    if isinstance(command, c.KeepTrack):
        track_id = drawn.shelve(card, waiting.text)
        news = _("{track} is on the shelf.", track=card.name)
    else:
        news = _("{track} was not kept.", track=card.name)
    del drawn.waiting[command.number]
    shell.visitors.tell(visitor, news)
    if (maker := shell.visitors.by_number.get(waiting.visitor)) and maker is not visitor:
        shell.visitors.tell(maker, news, notice=True)
    if isinstance(command, c.KeepTrack) and command.race:
        change_plan(shell, visitor.number, c.PickTrack(track_id))
