"""What every game's presenter owes the screens."""

from msgspec.structs import replace

from fairtable import rules as r
from fairtable.encoding import pack
from lanrace.games.drawings import scribble
from lanrace.games.inputs import TextInput
from lanrace.games.presenting import Around
from lanrace.words import as_json
from tests.conformance.setups import bots, deal, stream, walk

MOST_PRESSES = 12


def names(setup):
    return tuple(f"Player {seat}" for seat in range(len(setup.seats)))


def entries(wanted):
    """What a screen may supply: nothing, the most that fits, and last something ordinary."""
    if isinstance(wanted, TextInput):
        return [
            b"",
            wanted.take("\U0001f600" * 999),
            wanted.take("<b>{name}</b> \x1b[2J"),
            wanted.take("tea"),
        ]
    return [b"", b"\0\1\2\3" * (wanted.most_bytes // 4), scribble(stream("scribble"))]


def test_every_state_can_be_shown_and_told(setup):
    kit, told = setup.kit(), []
    playout, presenter = deal(kit, 0), kit.presenter
    viewers = [None, *range(len(setup.seats))]

    def show(seat, events, guided):
        view, before = playout.view(seat), pack(playout.state)
        around = Around(names(setup), bots=(1,), guided=guided)
        scene = presenter.scene(view, around, ())
        assert scene.title and as_json(scene)
        told.extend(presenter.tell(view, around, events).lines)
        assert len(presenter.hand_words(view)) >= len(view.hand)
        assert isinstance(presenter.result_words(view.state, seat or 0), str)
        assert presenter.press(view, around, (), "no such action", 0).move is None
        assert pack(playout.state) == before

    for seat in viewers:
        show(seat, (), guided=True)
    for step, events in enumerate(walk(kit, bots(kit, 0, "easy"), playout)):
        for seat in viewers if step < 40 else [viewers[step % len(viewers)]]:
            show(seat, events, guided=step % 3 == 0)
    for seat in viewers:
        show(seat, (), guided=False)
    assert told and all(told)
    assert all(topic.heading and topic.paragraphs for topic in presenter.help()) and presenter.help()


def test_an_enabled_action_never_leads_to_an_illegal_move(setup):
    kit, luck, pressed_moves = setup.kit(), stream("presses"), []
    playout, presenter, fallback = deal(kit, 0), kit.presenter, bots(kit, 0)

    def press_all(view, around, draft, clock_ms):
        actions = presenter.scene(view, around, draft).actions
        keys = [key for action in actions if action.enabled for key in action.keys]
        assert len(set(keys)) == len(keys), "two actions share a key"
        assert len({action.id for action in actions}) == len(actions)
        assert sum(action.input is not None for action in actions) <= 1, "two actions ask for input"
        for action in actions:
            entered = entries(action.input) if action.input else [b""]
            *others, pressed = (
                presenter.press(view, replace(around, entered=each), draft, action.id, clock_ms)
                for each in entered
            )
            for other in others:
                assert other.refusal or other.move is None or playout.turn_over(view.seat, other.move)
            if not action.enabled:
                assert pressed.refusal and pressed.move is None, action
                continue
            assert not pressed.refusal, action
            if pressed.move is not None:
                playout.turn_over(view.seat, pressed.move)
            yield pressed

    def decide(view):
        around = Around(names(setup), waiting=(view.seat,), asked=True)
        ask = kit.rules.ask(view.state)
        clock_ms = ask.limit_ms - 1 if isinstance(ask, r.Snatch) else 0
        if (move := presenter.automatic(view, around)) is not None:
            return move
        draft = ()
        for _ in range(MOST_PRESSES if len(pressed_moves) < 25 else 0):
            results = list(press_all(view, around, draft, clock_ms))
            assert results, "nothing can be pressed"
            pressed = luck.pick(results)
            if pressed.move is not None:
                pressed_moves.append(pressed.move)
                return pressed.move
            draft = pressed.draft
        return fallback(view)

    for _ in walk(kit, decide, playout):
        pass
    assert pressed_moves
