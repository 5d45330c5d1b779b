"""The games that this machine has kept, and what can be done with each."""

from lanrace.screens.club import Club, PastCard
from lanrace.screens.commands import Strike
from lanrace.screens.gallery import open_gallery
from lanrace.screens.mending_pages import with_undo
from lanrace.screens.pages import Action, Confirm, Page, Row, Section, button, prose
from lanrace.words import _

GAMES_A_PAGE = 30


def history_page(club: Club, page: int, may_mend: bool) -> Page:
    last = max(0, club.history_length() - 1) // GAMES_A_PAGE
    page = min(page, last)
    rows = tuple(_game_row(past) for past in club.history(page * GAMES_A_PAGE, GAMES_A_PAGE))
    empty = _("No games yet. Each one that you finish is kept here, to watch again with every hand shown.")
    turns = ((_("Newer"), page - 1, "n"), (_("Older"), page + 1, "o"))
    actions = [
        Action(label, opens=("history", str(other)), then="back", key=key)
        for label, other, key in turns
        if 0 <= other <= last
    ]
    games = Section("history", rows=rows, kind="cards") if rows else prose("empty", empty)
    shown = Page("list", _("History and replays"), (games,), tuple(actions))
    return with_undo(shown, club) if may_mend else shown


def game_page(club: Club, number: int, may_mend: bool) -> Page | None:
    if not (past := club.past_game(number)):
        return None
    check = _("Anyone can check it with the command “lanrace verify”.")
    actions = [
        Action(_("Watch the replay"), opens=("replay", str(number)), key="r", primary=True),
        Action(_("Save the record"), opens=("record", str(number)), key="s", note=check),
    ]
    if past.gallery_id:
        actions.insert(1, open_gallery(past.gallery_id))
    if may_mend:
        actions += [
            Action(
                _("Give {name}'s result to someone else", name=player.name),
                opens=("give", str(number), str(player.seat)),
            )
            for player in past.players
        ]
        why = _("It leaves the history, the league and the records. You can undo this.")
        asked = Confirm(_("Strike this game out?"), why, _("Yes, strike it out"))
        actions.append(Action(_("Strike it out"), (Strike(number),), then="back", confirm=asked, key="x"))
    sections = (
        prose("about", past.when, past.setup, past.outcome),
        Section("choices", rows=tuple(map(button, actions)), kind="buttons"),
    )
    return Page("menu", _("Game {number}: {title}", number=number, title=past.title), sections)


def _game_row(past: PastCard) -> Row:
    action = Action(_("Open"), opens=("game", str(past.id)))
    lines = (past.setup,) if past.setup else ()
    return Row(past.title, str(past.id), past.when, past.outcome, lines, action=action)
