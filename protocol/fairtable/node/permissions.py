"""Who may do what. Each answer is the reason why not, or empty. Screens offer by these too."""

from fairtable.node.branching import Branching
from fairtable.node.following import Following
from fairtable.node.games import HeldGames
from fairtable.node.inputs import Deed
from fairtable.node.pausing import MOST_PAUSES, Pausing
from fairtable.node.requests import Requests
from fairtable.node.starting import Starting
from fairtable.reasons import Why, because
from fairtable.room.notes import Lineup, Who
from fairtable.room.room import Room

_NOT_PLAYING = because("not playing")
_NO_PAUSES_LEFT = because("no pauses left", most=MOST_PAUSES)
_NO_STOPS_LEFT = because("no stops left")


class Permissions:
    def __init__(
        self,
        room: Room,
        games: HeldGames,
        starting: Starting,
        following: Following,
        branching: Branching,
        pausing: Pausing,
        requests: Requests,
    ) -> None:
        self._room, self._games, self._starting, self._following = room, games, starting, following
        self._branching, self._pausing, self._requests = branching, pausing, requests

    def organise(self, number: int) -> Why:
        """Someone who only attends a laptop has the same say as the organiser, if that is their guest."""
        room, organiser = self._room, self._room.attendance.organiser
        own = room.attendance.people.get(Who(room.me, number))
        if (
            organiser
            and own
            and (own is organiser or (self._attends(number) and organiser.who.key == room.me))
        ):
            return ""
        return because("not organiser", name=organiser.name) if organiser else because("no lobby")

    def change_plan(self, number: int) -> Why:
        game = self._games.live
        starting = self._starting.briefing_until_ms is not None or (game and game.stage == "briefing")
        return self.organise(number) or (because("starting") if starting else "")

    def remove(self, number: int, person: bytes) -> Why:
        room, game = self._room, self._games.own
        if why := self.organise(number) or self.find(person):
            return why
        who = room.attendance.by_person[person].who
        if who == Who(room.me, number):
            return because("remove self")
        if who == Who(room.me, 0):
            return because("remove own laptop")
        if game and who.key != room.me and who in protected_by(game.lineup):
            return because("remove in a game")
        return ""

    def hand_on(self, number: int, person: bytes) -> Why:
        if why := self.organise(number) or self.find(person):
            return why
        attendee = self._room.attendance.by_person[person]
        return (
            ""
            if attendee.can_answer and attendee.member.is_person
            else because("not at a screen", name=attendee.name)
        )

    def find(self, person: bytes) -> Why:
        attendee = self._room.attendance.by_person.get(person)
        return "" if attendee and attendee.state != "gone" else because("person gone")

    def order(self, number: int, deed: Deed) -> Why:
        game, starting = self._games.live, self._starting
        attendee = self._room.attendance.people.get(Who(self._room.me, number))
        if attendee is None or attendee.state == "gone":
            return because("not seated")
        if deed == "start":
            return self.organise(number) or starting.cannot_start()
        if deed in ("start now", "call off"):
            return self.organise(number) or ("" if starting.call else because("no briefing"))
        if deed == "stop":
            between = not game and (not self.organise(number) or attendee.member.wants_seat)
            if not (between or self._plays(number)):
                return because("stop by a watcher")
            return "" if self._pausing.has_any_left("stop") else _NO_STOPS_LEFT
        if deed in ("retake", "stay") and self._following.branch_on_offer:
            return "" if self._plays(number) else _NOT_PLAYING
        if deed == "stay":
            return because("answered")
        if deed == "retake":
            old = self._requests.lost_game
            may = old and (number in old.seats or self._attends(number)) and not self._requests.retake
            return "" if may else because("no seat to retake")
        if deed == "branch":
            if not (game and game.stalled) or self._branching.offer or self._pausing.paused:
                return because("no need to branch")
            return "" if self._plays(number) else _NOT_PLAYING
        if game is None or game.stage != "playing":
            return because("no game")
        if deed == "pause":
            if not self._plays(number):
                return _NOT_PLAYING
            return "" if self._pausing.paused or self._pausing.has_any_left("pause") else _NO_PAUSES_LEFT
        if deed == "lift":
            pauser = self._pausing.pause.by if self._pausing.pause else None
            if (
                self._plays(number)
                or not self.organise(number)
                or self._room.attendance.state_of(pauser) != "here"
            ):
                return ""
            return because("not their pause", name=self._room.attendance.name_of(pauser))
        if game.stalled and self._plays(number):
            return ""
        return self.organise(number) or (because("still playing") if self._following.active(game) else "")

    def _attends(self, number: int) -> bool:
        attendee = self._room.attendance.people.get(Who(self._room.me, 0))
        return number == 0 and attendee is not None and attendee.looks_on

    def _plays(self, number: int) -> bool:
        """The person at a laptop speaks for its seats too."""
        game = self._games.own
        return game is not None and (number == 0 or number in game.seats)


def protected_by(lineup: Lineup) -> set[Who]:
    """No lobby can take a seat in a game that is under way, or remove a machine that serves one."""
    return {*lineup.players, *(Who(key, 0) for key in lineup.terms.peers)}
