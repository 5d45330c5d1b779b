"""What a player's machine did wrong, why a game stopped, and what the check of a record found."""

from lanrace.words.message import Patterns, _later, _n

OFFENCES: Patterns = {
    "part not asked for": _later("sent a part that was not asked for"),
    "part too long": _later("sent {size} bytes at a {step} step, where the limit is {limit}"),
    "unreadable part": _later("sent a part that cannot be read"),
    "wrong kind of part": _later("sent a part of the wrong kind"),
    "deck out of turn": _later("sealed a deck out of turn"),
    "other seed in branch": _later("brought another seed to the branch"),
    "wrong deck size": _later("sealed a deck of the wrong size"),
    "other move opened": _later("opened a different move from the one that was sealed"),
    "card in a race": _later("opened a card in a race"),
    "card not drawn": _later("played a card that was not drawn"),
    "illegal move": _later("made an illegal move ({why})"),
    "unreadable move": _later("made a move that the rules cannot read"),
    "card not held": _later("showed a card that it does not hold"),
    "key not held": _later("gave a key that it does not hold"),
    "cards swapped in shuffle": _later("shuffled cards in or out of the deck"),
    "false shuffle": _later("shuffled falsely"),
    "false decryption share": _later("gave a false decryption share"),
    "wrong card count": _later("opened the wrong number of cards"),
    "other card shown": _later("showed a different card from the one that was sealed"),
    "false deck": _later("sealed a false deck"),
    "false beacon share": _later("gave a false beacon share"),
    "grab in the past": _later("claimed a grab at a time that it had let pass"),
    "false race time": _later("held up a race with a false time"),
    "other blind opened": _later("opened a different blind from the one that was sealed"),
    "false key": _later("used a key that its seed does not give"),
    "own card unreadable": _later("cannot read a card of its own"),
    "two stories": _later("told two peers different things"),
    "false dice": _later("sealed dice that its seed does not give"),
    "steered a bot": _later("steered the bot that played for {name}"),
    "die out of range": _later("asked for a die of {sides} sides, where a die has 2 to {most}"),
    "too many numbers": _later("made a move of {size} numbers, where the limit is {most}"),
    "bytes for numbers": _later("made a move of bytes, where only numbers were asked for"),
    "too many bytes": _later("made a move of {size} bytes, where the limit is {limit}"),
    "offence at entry": _later("{offence} at entry {entry}"),
}
"""Each follows the name of whoever did it."""

STOPS: Patterns = {
    "seat of another machine": _later("That seat belongs to another machine."),
    "nothing to choose": _later("That seat has nothing to choose now."),
    "unsafe libsodium": _later(
        "The libsodium on this machine cannot check a shuffle safely, so it will not play with a shared "
        "deck. Upgrade libsodium, or take PyNaCl's own: pip install --force-reinstall --only-binary :all: "
        "pynacl"
    ),
    "own offence": _later("This machine, or one of its bots, {why}. That is a fault in the program."),
    "out of step": _later("This machine is out of step: at step {step}, {detail}."),
    "game over a limit": _later(
        "The game '{game}' {offence}. That is a fault in the game: tell whoever made it."
    ),
}

FINDINGS: Patterns = {
    "damaged record": lambda entries, detail: _n(
        "After {count} entry, {detail}.", "After {count} entries, {detail}.", entries, detail=detail
    ),
    "stray seed": _later("The seed at byte {offset} is out of place."),
    "false branch": _later("This branch does not follow from the game that it left: {detail}."),
    "false entry": _later("Entry {number} is false: {detail}."),
    "impossible entry": _later("Entry {number} leads where the rules cannot follow ({detail})."),
    "false seed": _later("The seed given for {name} is not the one that was sealed."),
    "false evidence": _later("Evidence {number} is false: {detail}."),
    "too much evidence": _later("The record holds more evidence than a table can have."),
    "put out unproved": _later("This record puts {name} out of the game with no proof."),
    "excused": _later("{name} {offence}, which release 0.1.0 did not count as cheating."),
    "cheated": _later("{name} {offence}."),
    "cut off": _later("The file is cut off: its end is missing."),
    "unfinished": lambda entries: _n(
        "The game is unfinished after {count} entry.",
        "The game is unfinished after {count} entries.",
        entries,
    ),
    "seed not opened": _later("The cards of {name} went unchecked: that seed was not opened."),
    "void as too long": _later("The game is void: it ran too long."),
    "void by a false card": _later("The game is void: a false card showed."),
    "is a branch": _later("This game is a branch of another, from its step {step}."),
    "parent ending": _later("That game's ending was then {ending}, signed by {signers}."),
    "fork": _later("{starters} went on at step {step}, when the ending was {ending}."),
}
