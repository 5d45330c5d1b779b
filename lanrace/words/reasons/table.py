"""Why a table refuses what someone asks of it."""

from lanrace.words.message import Patterns, _later

REFUSALS: Patterns = {
    "cannot follow": _later("This machine cannot follow the game. {why}"),
    "cannot open game": _later("It cannot be opened: {detail}."),
    "impossible position": _later("It starts from a position that cannot be."),
    "no such colour": _later("There is no such colour."),
    "no such avatar": _later("There is no such avatar."),
    "avatar taken": _later("{name} has that avatar."),
    "colour taken": _later("{name} has that colour."),
    "blank name": _later("Type a name first."),
    "too many phones": _later("This laptop already serves {most} phones. Ask for another's QR code."),
    "game over": _later("That game is over."),
    "not seated": _later("Sit down first."),
    "starting": _later("The game is starting."),
    "too much chat": _later("That is a lot of messages. Wait a moment before the next."),
    "lobby unsettled": _later("Another laptop has just come. Try again in a moment."),
    "not playing": _later("Only someone who is playing can do that."),
    "no pauses left": _later("This laptop has had its {most} pauses in this game. Ask someone at another."),
    "no stops left": _later(
        "This laptop has stopped the table too often. Ask someone at another, or leave the table."
    ),
    "not organiser": _later("{name} is the organiser. Ask them."),
    "no lobby": _later("The table has no lobby yet."),
    "remove self": _later("You cannot remove yourself. Leave the table instead."),
    "remove own laptop": _later("That is the laptop that serves your page, so it must stay."),
    "remove in a game": _later("Nobody can be removed from a game under way. Try again when it is over."),
    "not at a screen": _later("{name} is not at a screen now."),
    "person gone": _later("That person is no longer at the table."),
    "no briefing": _later("No game is about to start."),
    "stop by a watcher": _later("Only those who play can stop the table."),
    "answered": _later("That has been answered already."),
    "no seat to retake": _later("There is no seat for you to ask for."),
    "no need to branch": _later("Nobody is being waited for, so there is no need to branch."),
    "no game": _later("There is no game under way."),
    "not their pause": _later("{name}, another player or the organiser can end the pause."),
    "still playing": _later("People are still playing."),
    "not away": _later("{name} is not away, so their place cannot be taken."),
    "too many requests": _later("Too many people are asking at once. Try again in a moment."),
    "under way": _later("A game is under way."),
    "no players": _later("Nobody has taken a seat yet."),
    "adding points": _later("The last game's points are being added."),
    "counting votes": _later("The votes are being counted."),
    "lacks the game": _later(
        "The machine of {name} lacks this game, or has other rules or bots for it. Pick another game, "
        "upgrade the older machine, or play from a browser."
    ),
    "nobody ready": _later("Nobody is ready yet."),
    "did not join": _later("This machine did not join the game. {why}"),
    "other terms": _later("Its terms are not those that the briefing showed."),
    "ballot closed": _later("The votes have been counted."),
    "not on the ballot": _later("That game is not on the ballot."),
    "no seat to vote": _later("Take a seat to vote."),
}
