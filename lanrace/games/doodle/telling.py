"""How doodle tells of what just happened. The screens take their timing from here."""

from collections.abc import Sequence

from fairtable.rules import Event, View
from lanrace.games.doodle import state as s
from lanrace.games.doodle.rules import wrong_guesses
from lanrace.games.doodle.themes import name_of, theme_of
from lanrace.games.drawings import read_drawing
from lanrace.games.presenting import Beat, Cue
from lanrace.words import Text, _, _n, listed

THEME_MS, SCORES_MS = 3000, 6000
LEAST_STROKES_MS, MOST_STROKES_MS, STROKE_MS, LOOK_MS = 1200, 3200, 220, 700
MISTAKE_MS, ALL_MISTAKES_MS = 1700, 6000
ANSWER_MS = 3000


def tell(view: View[s.State], names: Sequence[str], event: Event) -> Beat:
    state = view.state
    match event:
        case s.Round(number, things):
            line = _("Round {number}: {theme}", number=number, theme=theme_of(things[0]))
            return Beat((line,), "reveal", THEME_MS, cues=(Cue("theme", duration_ms=THEME_MS),))
        case s.Dealt():
            return Beat((_("Everybody draw!"),), "turn", cues=(Cue("draw-start"),))
        case s.Drawn():
            return Beat((_("Pens down! What did they draw?"),), "turn", cues=(Cue("guess-start"),))
        case s.Shown(seat):
            strokes = len(read_drawing(state.players[seat].drawing))
            time_ms = min(LEAST_STROKES_MS + STROKE_MS * strokes, MOST_STROKES_MS)
            cue = Cue("stroke-reveal", seat, (strokes,), time_ms)
            return Beat((_("{name} drew this.", name=names[seat]),), "move", time_ms + LOOK_MS, cues=(cue,))
        case s.WrongGuess(seat, thing, by):
            time_ms = min(MISTAKE_MS, ALL_MISTAKES_MS // len(wrong_guesses(state, seat)))
            line = _n(
                "{names} guessed: {thing}.",
                "{names} guessed: {thing}.",
                len(by),
                names=listed(names[each] for each in by),
                thing=name_of(state.board[thing - 1]),
            )
            return Beat((line,), "bad", time_ms, cues=(Cue("wrong-guess", seat, (len(by),), time_ms),))
        case s.Answer(seat, thing, right):
            lines = answer_words(state, seat), verdict_words(state, names, seat, right)
            cue = Cue("answer", seat, (len(right),), ANSWER_MS)
            return Beat(lines, "good" if right else "bad", ANSWER_MS, cues=(cue,))
        case s.Voided(seat):
            return Beat((_("{name} has gone, so their drawing scores for nobody.", name=names[seat]),))
        case s.Scores():
            cue = Cue("gallery", duration_ms=SCORES_MS)
            return Beat((leader_words(state, names),), "reveal", SCORES_MS, cues=(cue,))
    return Beat()


def answer_words(state: s.State, artist: int) -> Text:
    return _("The answer: {thing}!", thing=name_of(state.board[state.players[artist].thing - 1]))


def verdict_words(state: s.State, names: Sequence[str], artist: int, right: Sequence[int]) -> Text:
    if not right:
        return _("Nobody got it!")
    if len(right) > 1 and not wrong_guesses(state, artist):
        return _("Everybody got it!")
    return _n("{names} got it.", "{names} got it.", len(right), names=listed(names[seat] for seat in right))


def leader_words(state: s.State, names: Sequence[str]) -> Text:
    most = max(player.points for player in state.players)
    leaders = [name for name, player in zip(names, state.players, strict=True) if player.points == most]
    if len(leaders) == len(names):
        return _("Everybody is level.")
    return _n(
        "{names} has the most points.", "{names} have the most points.", len(leaders), names=listed(leaders)
    )
