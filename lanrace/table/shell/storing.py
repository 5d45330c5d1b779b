"""What a turn of the loop has to store, in the order that makes a kill at any moment safe."""

from collections.abc import Mapping

from msgspec.structs import replace

from fairtable import effects as fx
from fairtable.node.node import Node
from fairtable.node.outputs import Output
from fairtable.room.notes import Plan
from lanrace.games import playable
from lanrace.games.contract import Settings
from lanrace.store import Home
from lanrace.table.api.settings import Player
from lanrace.table.lobby.series import single
from lanrace.table.lobby.visitors import Visitors
from lanrace.table.present.cup_view import unfinished_words
from lanrace.table.present.report import GameReport
from lanrace.table.records import archive, saving
from lanrace.table.records.club import HomeClub
from lanrace.table.records.evening import Evening
from lanrace.table.records.reading import Reading, read_record
from lanrace.table.records.remembered import remember
from lanrace.table.records.shelf import keep_met
from lanrace.table.shell.wire import Wire


class Storing:
    def __init__(self, home: Home, node: Node, club: HomeClub, player: Player, evening: Evening) -> None:
        self.evening, self.club = evening, club
        self.begun: Plan | None = None
        """That of a game which has begun since the last turn."""
        self.finished: list[GameReport] = []
        """Games that have ended, or been shelved or released, since the last turn."""
        self.mismatches: list[tuple[GameReport, fx.Mismatch]] = []
        self._home, self._node, self._player = home, node, player
        self._rows: dict[bytes, list[fx.Row]] = {}
        self._saved: Evening | None = None

    def take(self, output: Output) -> None:
        for game_id, rows in output.rows.items():
            self._rows.setdefault(game_id, []).extend(rows)
        if output.memory:
            self.evening = replace(self.evening, memory=output.memory)

    def store(self, visitors: Visitors, wire: Wire) -> None:
        """A journal is written before the evening names it, and a record before its journal goes."""
        home, rows, self._rows = self._home, self._rows, {}
        finished, self.finished = list(dict.fromkeys(self.finished)), []
        for game_id, each in rows.items():
            home.append(game_id, each)
        for report in finished:
            if report.verdict is None and report.held.plays and report.held.stage != "settling":
                record = self.copy_record(report)
                self.keep(record, read_record(record, report.held.fixture.occasion), report.colours)
        self._save(visitors, wire)
        for report in finished:
            if report.held.stage == "released" and report.held.plays:
                home.drop_journal(report.held.id)
        if plan := self.begun:
            self.begun = None
            self._keep_settings(plan, alone=wire.mesh is None)
        while self.mismatches:
            visitors.tell_all(archive.keep_mismatch(home, *self.mismatches.pop(0)), "alarm")

    def keep(self, record: bytes, reading: Reading, colours: Mapping[int, int]) -> None:
        for number, seat in enumerate(reading.past.seats):
            if seat.person:
                self.club.note_person(seat.person.hex(), seat.name, colours.get(number))
        self.club.keep(record, reading)

    def copy_record(self, report: GameReport) -> bytes:
        """A game that was set aside earlier does not overwrite the copy of a later one."""
        path, occasion = self._player.record_path, report.held.fixture.occasion
        record = report.held.match.record()
        if report.held.match.fingerprint is None:
            return record
        if path and path.name and occasion.cup:
            number = 1 + len(occasion.legs_before)
            archive.write_copy(report, record, path.with_stem(f"{path.stem}-{number}"))
        if path and self._node.games.current in (None, report.held):
            archive.write_copy(report, record, path)
        return record

    def close(self, *, for_good: bool) -> None:
        """An evening is kept for its unfinished games or cup, or for people to come back to."""
        room, evening = self._node.room, self.evening
        in_company = (
            evening.ticket and not self._player.auto and (room.standings or len(room.company.people) > 1)
        )
        stopped = evening.ticket and self._node.pausing.stopped
        if for_good or not (evening.in_game or evening.cup or stopped or in_company):
            self._home.forget_table(evening.table_id)
        saving.tidy(self._home)

    def _keep_settings(self, plan: Plan, *, alone: bool) -> None:
        """What a script plays, or a cup or a challenge sets, is not what the people here chose."""
        if game := playable().get(plan.game) if plan.files else None:
            keep_met(self._home, game, Settings(plan.values, plan.files))
        if not (self._player.auto or plan.running_cup or plan.challenge):
            remember(self._home, single(plan), alone=alone)

    def _save(self, visitors: Visitors, wire: Wire) -> None:
        room, game = self._node.room, self._node.games.own
        if wire.mesh and (wire.ticket_changed or self._saved is None):
            wire.ticket_changed, self.evening = False, replace(self.evening, ticket=wire.mesh.ticket)
        if self.evening.visitors != (saved := visitors.saved()):
            self.evening = replace(self.evening, visitors=saved)
        if room.lobby and room.plan and self.evening != self._saved:
            names = tuple(each.name for each in (game.terms.shown_seats if game else room.company.listed))
            self.evening = replace(
                self.evening,
                game=game.terms.game if game else room.plan.game,
                names=names,
                cup=unfinished_words(room),
            )
            self._home.save_table(self.evening.table_id, room.lobby.title, saving.write_evening(self.evening))
            self._saved = self.evening
