"""Stores what a turn of the loop has produced, in the order that makes a kill at any moment safe."""

from collections.abc import Collection

from msgspec.structs import replace

from fairtable import effects as fx
from fairtable.net.table import Ticket
from fairtable.node.outputs import Output
from fairtable.node.snapshot import Snapshot, TableSnapshot
from fairtable.room.notes import Plan
from lanrace.games import playable
from lanrace.games.contract import Settings
from lanrace.store import Home
from lanrace.table.api.settings import Player
from lanrace.table.lobby.series import single
from lanrace.table.lobby.visitors import Visitors
from lanrace.table.records import saving
from lanrace.table.records.doubted import strike_doubted
from lanrace.table.records.evening import Evening
from lanrace.table.records.remembered import remember
from lanrace.table.records.saved_cup import unfinished_cup
from lanrace.table.records.shelf import keep_met
from lanrace.table.shell.game_session import GameSession


class EveningStore:
    def __init__(self, home: Home, player: Player, visitors: Visitors, evening: Evening) -> None:
        self.evening, self.visitors = evening, visitors
        self._home, self._player = home, player
        self._rows: dict[bytes, list[fx.Row]] = {}
        self._saved: Evening | None = None
        self._doubted: frozenset[bytes] | None = None

    def take(self, output: Output) -> None:
        for game_id, rows in output.rows.items():
            self._rows.setdefault(game_id, []).extend(rows)
        if output.memory:
            self.evening = replace(self.evening, memory=output.memory)

    def store(self, snapshot: Snapshot, ticket: Ticket | None, finished: Collection[GameSession]) -> None:
        """A journal is written before the evening names it, and a record before its journal goes.

        The `finished` games have ended, or been shelved or released, since the last turn.
        """
        rows, self._rows = self._rows, {}
        for game_id, each in rows.items():
            self._home.append(game_id, each)
        for session in finished:
            session.keep_if_unaudited()
        self._save_evening(snapshot, ticket)
        if (table := snapshot.table).lobby and table.doubted != self._doubted:
            strike_doubted(self._home, table.doubted, {result.root for result in table.results})
            self._doubted = table.doubted
        for session in finished:
            if session.game.stage == "released" and session.game.plays:
                self._home.drop_journal(session.game.id)

    def keep_settings(self, plan: Plan) -> None:
        """What a script plays, or a cup or a challenge sets, is not what the people here chose."""
        if game := playable().get(plan.game) if plan.files else None:
            keep_met(self._home, game, Settings(plan.values, plan.files))
        if not (self._player.auto or plan.running_cup or plan.challenge):
            remember(self._home, single(plan), alone=self.evening.ticket is None)

    def close(self, table: TableSnapshot, *, for_good: bool) -> None:
        """An evening is kept for its unfinished games or cup, or for people to come back to."""
        evening = self.evening
        has_company = not self._player.auto and (table.standings or len(table.attendance.people) > 1)
        is_awaited = evening.ticket and (has_company or table.stopped)
        if for_good or not (evening.in_game or evening.cup or is_awaited):
            self._home.forget_table(evening.table_id)
        saving.tidy(self._home)

    def _save_evening(self, snapshot: Snapshot, ticket: Ticket | None) -> None:
        table, game, visitors = snapshot.table, snapshot.own, self.visitors
        self.evening = replace(self.evening, ticket=ticket, visitors=visitors.saved(), chat=visitors.chat)
        if table.lobby and table.plan and self.evening != self._saved:
            names = tuple(each.name for each in (game.terms.shown_seats if game else table.attendance.listed))
            self.evening = replace(
                self.evening,
                game=game.terms.game if game else table.plan.game,
                names=names,
                cup=unfinished_cup(table),
            )
            data = saving.write_evening(self.evening)
            self._home.save_table(self.evening.table_id, table.lobby.opener, data)
            self._saved = self.evening
