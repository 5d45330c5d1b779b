"""The `Guest` port: what one person does at this peer. A wish that fails is answered on their screen."""

from fairtable.room.room import CannotDo
from fairtable.rules import Illegal
from lanrace.games import find, playable
from lanrace.games.contract import BadSetup
from lanrace.games.presenting import Topic
from lanrace.table.api.screen import Screen
from lanrace.table.lobby import plans
from lanrace.table.peer import Peer
from lanrace.table.people import Visitor
from lanrace.table.present import views
from lanrace.table.present.announcements import chat_is_on
from lanrace.table.seat import LocalSeat
from lanrace.table.sitting import Sitting


class PeerGuest:
    def __init__(self, peer: Peer, visitor: Visitor) -> None:
        self._peer = peer
        self._visitor = visitor

    @property
    def token(self) -> str:
        return self._visitor.token

    def screen(self) -> Screen:
        return views.screen_of(self._peer, self._visitor)

    def help(self) -> tuple[Topic, ...]:
        if run := views.on_screen(self._peer, self._visitor):
            return run.sitting.kit.presenter.help()
        lobby = self._peer.room.lobby
        if lobby is None or lobby.plan.game not in playable():
            return ()
        try:
            return plans.rehearse(lobby.plan).presenter.help()
        except BadSetup:
            return plans.rehearse(plans.usual_plan(find(lobby.plan.game))).presenter.help()

    def press(self, action: str, clock_ms: int = 0) -> None:
        visitor, run = self._visitor, views.on_screen(self._peer, self._visitor)
        if run is None or not self._may_act():
            return
        sitting, local = run.sitting, self._seat()
        visitor.refusal = ""
        if not (local and local.wake()):
            self._press(sitting, local, action, clock_ms)
        self._peer.settle()

    def _press(self, sitting: Sitting, local: LocalSeat | None, action: str, clock_ms: int) -> None:
        visitor, seat = self._visitor, local.seat if local else None
        clock_ms = local.race_clock(clock_ms) if local else 0
        pressed = sitting.kit.presenter.press(
            sitting.view(seat), sitting.around(seat), visitor.draft, action, clock_ms
        )
        if local and pressed.signal is not None:
            local.signal = pressed.signal
            sitting.marks_changed()
        if local and pressed.move and sitting.still:
            visitor.refusal = "The table is paused."
            return
        try:
            if local and pressed.move:
                local.play(pressed.move)
        except Illegal as error:
            visitor.refusal = str(error)
        else:
            visitor.draft, visitor.refusal = pressed.draft, pressed.refusal

    def report_clock(self, race: int, clock_ms: int) -> None:
        run, local = self._peer.games.current, self._seat()
        if run and local and run.sitting.race and run.sitting.race.race == race and not run.sitting.still:
            run.sitting.set_time()
            local.report_clock(clock_ms)
            self._peer.wake()

    def say(self, text: str) -> None:
        peer = self._peer
        if not self._may_act():
            return
        try:
            if not chat_is_on(peer.room):
                raise CannotDo("This game is played in silence, so chat is off.")
            peer.room.say(self._visitor.number, text, peer.now_ms())
        except CannotDo as error:
            peer.people.tell(self._visitor, str(error))
        peer.settle()

    def rest(self) -> None:
        if self._may_act() and (local := self._seat()):
            local.rest("break")

    def skip(self) -> None:
        run = views.on_screen(self._peer, self._visitor)
        if run and self._may_act() and views.can_skip(run.sitting, self._visitor):
            run.sitting.skip()
            self._peer.settle()

    def dismiss_result(self) -> None:
        run, people = views.on_screen(self._peer, self._visitor), self._peer.people
        if run and run.sitting.ended and self._may_act():
            self._visitor.dismissed = run.sitting.id
            self._visitor.guided &= not run.sitting.seat_of(self._visitor)
            if self._visitor in (people.local, people.deputy):
                people.television.dismissed = run.sitting.id

    def set_watching(self, watching: bool) -> None:
        if self._may_act():
            self._visitor.wants_seat, self._peer.must_save = not watching, True
            self._peer.settle()

    def set_guided(self, guided: bool) -> None:
        if self._may_act():
            self._visitor.guided = guided

    def set_connected(self, connected: bool) -> None:
        visitor = self._visitor
        if connected != (visitor.offline_since_ms is None) and self._may_act():
            visitor.offline_since_ms = None if connected else self._peer.now_ms()
            if local := self._seat():
                local.connection_changed()

    def leave(self) -> None:
        """The person at the keyboard only gives up their seat. Their machine leaves when the table closes."""
        if not self._may_act():
            return
        if local := self._seat():
            local.rest("break")
        self._visitor.wants_seat, self._peer.must_save = False, True
        if self._visitor.number:
            self._peer.people.dismiss(self._visitor, "You left the table.")
        self._peer.settle()

    def _seat(self) -> LocalSeat | None:
        run = self._peer.games.current
        return run.sitting.seat_of(self._visitor) if run and not self._peer.closed else None

    def _may_act(self) -> bool:
        if self._peer.closed or self._visitor.closed or self._visitor is self._peer.people.television:
            return False
        self._peer.touch()
        return True
