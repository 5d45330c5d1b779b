"""The table's menu. A front end adds what belongs to its own device, such as the sound."""

from msgspec.structs import replace

from lanrace.screens import commands as c
from lanrace.screens.lobby_page import goals_section
from lanrace.screens.pages import Action, Confirm, Page, Row, Section, button, prose
from lanrace.screens.people_pages import look_action, seat_action
from lanrace.screens.screen import Playing, Screen
from lanrace.words import Text, _


def menu_page(screen: Screen) -> Page:
    lobby, playing = screen.lobby, None if screen.result or screen.briefing else screen.playing
    actions: list[Action | None] = [*game_actions(playing)] if playing else []
    if len(lobby.people) > 1:
        actions.append(Action(_("Who is here"), opens=("people",), key="w"))
    if playing and lobby.cup:
        actions.append(Action(_("Cup standings"), opens=("standings",), key="u"))
    if playing:
        actions.append(Action(_("Fair play"), opens=("fair-play",), key="y"))
    actions.append(Action(_("Phones and TV"), opens=("invite",), then="back", key="t"))
    if not (screen.briefing or (playing and playing.seat is not None)):
        actions.append(Action(_("League"), opens=("league",), key="g"))
        actions.append(Action(_("History and replays"), opens=("history",), key="h"))
    rows = [*map(button, filter(None, (*actions, look_action(lobby), seat_action(screen))))]
    shared = _("The speed is shared by every screen on this laptop.")
    rows += [
        _switch(each.label, each.keys[0] if each.keys else "", each.selected, c.Press(each.id))
        for each in (playing.scene.actions if playing and not playing.resting else ())
        if each.place == "menu"
    ]
    rows.append(_switch(_("Coach"), "c", screen.guided, c.SetGuided(not screen.guided)))
    rows.append(_switch(_("Brisk moves"), "f", screen.brisk, c.SetBrisk(not screen.brisk), shared))
    ways_out = [_stop()] if screen.can_stop else []
    ways_out.append(Action(_("Leave the table"), opens=("leave",), key="q"))
    sections = (
        goals_section(lobby),
        Section("choices", rows=tuple(rows), kind="buttons"),
        Section("leaving", rows=tuple(map(button, ways_out)), kind="buttons"),
        prose("address", *(_("Laptops join at {address}.", address=each) for each in lobby.addresses[:1])),
    )
    return Page("menu", _("Menu"), sections)


def game_actions(playing: Playing) -> list[Action]:
    actions = []
    if playing.can_unpause:
        actions.append(_carry_on())
    elif playing.can_pause:
        actions.append(
            Action(_("Pause"), (c.Pause(True),), then="table", key="p", note=_("For the whole table."))
        )
    if playing.seat is not None and not playing.resting:
        note = _("A bot plays for you until you return.")
        actions.append(Action(_("Take a break"), (c.Rest(),), then="table", key="b", note=note))
    return [*actions, *ways_on(playing)]


def ways_on(playing: Playing) -> list[Action]:
    """What a person can do about a game that cannot go on, or goes on without them."""
    actions = []
    if playing.can_retake:
        note = _("If those playing agree.")
        actions.append(Action(_("Take my seat back"), (c.Retake(),), then="table", key="r", note=note))
    if playing.can_end:
        note = _("Nobody wins it, and the table goes back to the lobby.")
        asked = Confirm(_("End the game?"), note, _("Yes, end the game"))
        actions.append(
            Action(_("End the game"), (c.EndGame(),), then="table", confirm=asked, key="e", note=note)
        )
    return actions


def ways_on_page(playing: Playing) -> Page | None:
    """The actions that stand on the game's own screen, in its pause if it has one."""
    actions = [replace(_carry_on(), primary=True)] if playing.can_unpause else []
    actions += [branch_action()] if playing.can_branch else []
    actions += ways_on(playing)
    return Page("menu", _("Paused"), actions=tuple(actions)) if actions else None


def _carry_on() -> Action:
    return Action(_("Carry on"), (c.Pause(False),), then="table", key="p")


def branch_action() -> Action:
    why = _(
        "Bots take the empty seats. If you are too few, the game goes on as a branch, "
        "which is not scored against those who are missing."
    )
    asked = Confirm(_("Go on without them?"), why, _("Yes, go on without them"))
    return Action(_("Go on without them"), (c.Branch(),), confirm=asked, key="b")


def _stop() -> Action:
    note = _("The table closes for everyone. Seats and scores are kept for another night.")
    asked = Confirm(_("Stop for tonight?"), note, _("Yes, stop for tonight"))
    return Action(_("Stop for tonight"), (c.StopForTonight(),), then="table", confirm=asked, key="s")


def _switch(label: Text, key: str, on: bool, toggle: c.Command, note: Text = "") -> Row:
    return Row(
        label, key, _("on") if on else _("off"), note, action=Action(label, (toggle,), key=key, chosen=on)
    )


def fair_play_page(playing: Playing) -> Page:
    """What the tick over a game stands for."""
    good = Row(_("Every move so far has been checked, and none was false."), tone="good")
    rows = (
        *([Row(each, tone="bad") for each in playing.fouls] or [good]),
        Row(_("The shuffles are checked again when the game ends.")),
        Row(_("Fingerprint: {words}. It is the same on every screen.", words=playing.fingerprint)),
    )
    return Page("menu", _("Fair play"), (Section("fair-play", rows=rows, kind="prose"),))
