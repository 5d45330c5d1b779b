"""Tells the people at this peer what has changed at the table."""

from collections.abc import Iterable

from fairtable.node import outputs as o
from fairtable.node.members import REMOVED
from fairtable.node.snapshot import Closure, GameSnapshot, Snapshot, TableSnapshot
from fairtable.room.notes import Who
from fairtable.room.talk import Said
from lanrace.games import playable
from lanrace.table.lobby.visitors import ChatLine, Visitors
from lanrace.words import Text, _, listed, sentences
from lanrace.words.reasons import explained

STARTED = _("This game has started. Watch it, and you are in line for the next.")
LOSSES: dict[o.Loss, Text] = {
    "called off": _("The game did not start, because not every machine joined it."),
    "unready": _("The game did not start, because too few people were ready."),
    "branched": _("The game goes on as a branch, with bots in the empty seats."),
    "left behind": _("The others went on without this laptop, in a branch of their own."),
    "finished": _("That game was finished while you were away."),
    "deserted": _("Everyone who was playing that game has gone."),
    "given up": _("That game was given up."),
}
LOBBY_REPLACED = _(
    "The table was split for a while. The larger side's lobby stands, with its game and its cup."
)
FAREWELLS: dict[str, Text] = {
    "left": _("You left the table."),
    "removed": explained(REMOVED),
    "moved": _("Your place has moved to another screen."),
    "made room": _(
        "This laptop had no room for another phone. Sit down again, or ask for another's QR code."
    ),
    "refused": _("Someone at the table said no."),
    "unanswered": _("Nobody confirmed it, or that person came back."),
}


def chat_is_on(snapshot: Snapshot) -> bool:
    game = playable().get(snapshot.live.terms.game) if snapshot.live else None
    return game is None or game.chat


def split_warning(table: TableSnapshot) -> Text:
    names = _peer_names(table, table.elsewhere)
    return names and _(
        "The table split for a while, and another game is being played by {names}.", names=names
    )


def why_left_out(table: TableSnapshot, game: GameSnapshot, number: int) -> Text:
    """For a game that is just starting. Empty unless this person wanted a seat and has none."""
    person = table.person(number)
    if person is None or not person.member.wants_seat or number in game.seats:
        return ""
    if person.state != "here":
        why = _("Your screen was away when this game began.")
    elif person in table.lacking.get(game.terms.game, ()):
        return _("This laptop has another version of this game, or none. You can play another game.")
    elif person in table.next_up:
        why = _("You had not pressed Ready when this game began.")
    else:
        why = _("Every seat in this game is taken.")
    return sentences(why, _("Watch it, and you are in line for the next."))


def closure_words(closure: Closure) -> Text:
    match closure.why:
        case "stopped":
            return _(
                "{name} stopped the table for tonight.\n`lanrace resume` carries on with every seat.",
                name=explained(closure.detail),
            )
        case "removed":
            return explained(REMOVED)
        case "turned away":
            return explained(closure.detail)
        case "stranded":
            return _(
                "Nobody else from that game is at the table, so it cannot go on.\n"
                "`lanrace resume` tries again, and gets the result if they have finished it."
            )
        case "deserted":
            return _("Everyone else has left the table.")
        case loss:
            return _loss_words(loss)


class Announcer:
    def __init__(self, visitors: Visitors) -> None:
        self.notice: Text = ""
        """Why the last game came to nothing, for the lobby."""
        self._visitors = visitors
        self._before: TableSnapshot | None = None
        self._organiser: bytes | None = None

    def hear(self, news: o.News, snapshot: Snapshot) -> None:
        visitors = self._visitors
        match news:
            case o.LobbyReplaced():
                visitors.tell_all(LOBBY_REPLACED, notice=True)
            case o.Rebuffed(why) if explained(why) != self.notice:
                self.notice = explained(why)
                visitors.tell_all(self.notice, "alarm")
            case o.KnockAnswered() if news.number in visitors.knocks:
                visitors.knocks[news.number].answer = news.yes
            case o.Lost(why="called off" | "unready" | "branched"):
                self.notice = _loss_words(news)
                visitors.tell_all(self.notice, notice=True)
            case o.Lost() | o.Failed():
                self.notice = _loss_words(news)
                visitors.tell_all(self.notice, "alarm")
            case o.Seated():
                visitor = visitors.by_number.pop(news.asked_as)
                visitors.close(news.number, FAREWELLS["moved"])
                visitor.number, visitor.waiting = news.number, ""
                visitor.dismissed = snapshot.last_ended.id if snapshot.last_ended else b""
                visitors.by_number[news.number] = visitor
                if snapshot.live and news.number not in snapshot.live.seats:
                    visitors.tell(visitor, STARTED)
            case o.Unseated():
                visitors.close(news.number, FAREWELLS[news.why], is_removed=news.why == "removed")
            case Said(who, text, serial) if chat_is_on(snapshot):
                attendance = snapshot.table.attendance
                avatar = speaker.avatar if (speaker := attendance.find(who)) else None
                visitors.add_chat(ChatLine(who, serial, attendance.name_of(who), text), avatar)

    def look(self, snapshot: Snapshot) -> None:
        """Say how the table differs from when it was last looked at."""
        table, game, tell = snapshot.table, snapshot.live, self._visitors.tell_all
        if table.person(0) is None:
            return
        before, self._before = self._before or table, table
        self._look_at_people(before, table)
        if table.pause and not before.pause:
            tell(_("{name} paused the table.", name=table.attendance.name_of(table.pause.by)))
        elif before.pause and not table.pause and game and game.id == before.pause.game:
            name = table.attendance.name_of(table.lifted_by)
            tell(_("{name} ended the pause.", name=name) if table.lifted_by else _("The pause is over."))
        if not set(before.elsewhere).issuperset(table.elsewhere):
            tell(split_warning(table), "alarm")
        if lost := [key for key in table.unreachable if key not in before.unreachable]:
            tell(_("Lost touch with {names}. Waiting a little…", names=_peer_names(table, lost)))

    def _look_at_people(self, before: TableSnapshot, table: TableSnapshot) -> None:
        tell, then, now = self._visitors.tell_all, _others(before), _others(table)
        removed = {each.person for each in table.lobby.removed} if table.lobby else set()
        for person, name in now.items():
            if person not in then:
                tell(_("{name} came to the table.", name=name))
        for person, name in then.items():
            if person in removed and person not in now:
                tell(_("{name} was removed from the table.", name=name))
            elif person not in now:
                tell(_("{name} left the table.", name=name))
        organiser = table.attendance.organiser
        if (
            organiser
            and organiser.person != self._organiser
            and organiser.member.has_screen
            and organiser.member.is_person
        ):
            if self._organiser:
                tell(_("{name} is the organiser now.", name=organiser.name))
            self._organiser = organiser.person


def _others(table: TableSnapshot) -> dict[bytes, str]:
    """The name of everyone but the person at this machine, by id."""
    own = table.person(0)
    return {s.person: s.name for s in table.attendance.listed if s is not own and s.member.is_person}


def _loss_words(loss: o.Lost | o.Failed) -> Text:
    return LOSSES[loss.why] if isinstance(loss, o.Lost) else explained(loss.why)


def _peer_names(table: TableSnapshot, keys: Iterable[bytes]) -> Text:
    return listed(table.attendance.name_of(Who(key, 0)) for key in keys)
