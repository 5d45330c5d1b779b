"""The game as one screen sees it: the view, the live flags and the half-made choice."""

from functools import cached_property

from msgspec.structs import replace

from fairtable.rules import View
from lanrace.games.paradox import hints, words
from lanrace.games.paradox.board import Board, Panel, RoadCard, Tone, Traveller
from lanrace.games.paradox.cards import Bar, Flux
from lanrace.games.paradox.effort import effort
from lanrace.games.paradox.hope import outlook
from lanrace.games.paradox.pictures import card_of, panel_of, tried_on
from lanrace.games.paradox.rules import ParadoxRules, open_among
from lanrace.games.paradox.state import FACE_DOWN, ROADS, ZONE_ROADS, Slot, State
from lanrace.games.paradox.twists import TWISTS
from lanrace.games.presenting import Around, Draft
from lanrace.words import Text, _, sentences

NOTHING, TURNING_UP = -1, -2
"""A draft is the handle picked, or one of these, and then the paradox aimed at, or `NOTHING`."""
TRIED = -3
"""It ends a draft that was made between turns, which is no choice until its player presses again."""

_HELPFUL_GAIN = 15
_USUAL_CARDS_A_PARADOX = 3


class Seen:
    def __init__(self, rules: ParadoxRules, view: View[State], around: Around, draft: Draft = ()) -> None:
        self.rules, self.view, self.around = rules, view, around
        self.state = state = view.state
        flux = rules.data.flux
        by_value = sorted(view.hand.items(), key=lambda held: (flux[held[1]].value, held[1]))
        self.hand = {handle: flux[face] for handle, face in by_value}
        self.open = sorted(state.open_slots, key=lambda slot: slot.letter)
        mine = around.asked and view.seat == state.seat
        self.my_turn = mine and state.phase == "turn"
        self.placing = mine and state.phase == "place"
        self.in_play = bool(self.hand) and state.phase != "over"
        self.hints = rules.data.hints_of(view.seat)
        self.can_flag = self.in_play and rules.data.has_flags and not self.hints
        """With hints, flags go up by themselves."""
        picked, aim = draft[:2] if len(draft) >= 2 else (NOTHING, NOTHING)
        held = picked in self.hand and not self.placing
        self.picked = picked if held or (self.my_turn and picked == TURNING_UP) else NOTHING
        """Between turns a card is only tried, to see what it would do."""
        self.card = self.hand.get(self.picked)
        self.aim = self.slot(aim)

    @property
    def draft(self) -> Draft:
        return (self.picked, self.aim.paradox if self.aim else NOTHING)

    @property
    def turn(self) -> int | None:
        """Whose move the table waits for. It is the same through every step between two turns."""
        if self.state.phase in ("shuffle", "setup", "over"):
            return None
        return self.state.next_seat if self.state.phase == "draw" else self.state.seat

    @property
    def stuck(self) -> bool:
        return self.my_turn and not self.rules.can_lay(self.state, list(self.view.hand.values()))

    @property
    def must_burn(self) -> bool:
        return self.stuck and self.state.next_face_down is None

    @cached_property
    def stars(self) -> dict[int, int]:
        return hints.stars(self.rules, self.view) if self.my_turn else {}

    def slot(self, paradox: int) -> Slot | None:
        return next((slot for slot in self.open if slot.paradox == paradox), None)

    def name(self, slot: Slot) -> Text:
        return words.named(slot.letter, self.rules.data.paradoxes[slot.paradox].title)

    def flags(self, seat: int | None) -> tuple[int, ...]:
        """A person's live flags if there are any, and otherwise the logged ones."""
        if seat is None or not self.state.hands[seat] or not self.rules.data.has_flags:
            return ()
        logged = self.state.flags[seat]
        by_itself = seat in self.around.bots or self.rules.data.hints_of(seat)
        raised = logged if by_itself else self.around.signals.get(seat, logged)
        return open_among(self.state, raised)

    def bars(self, slot: Slot, card: Flux) -> Bar | None:
        """A card that is tried between turns is for later, when a resting paradox may take it."""
        return self.rules.bars(self.state, slot, card) if self.my_turn else self.rules.needs(slot).bars(card)

    def tone(self, slot: Slot, card: Flux) -> Tone:
        if self.bars(slot, card):
            return "barred"
        needs = self.rules.needs(slot)
        if (after := needs.after(card)).met:
            return "clears"
        gain = effort(needs) - effort(after)
        return "helps" if gain >= _HELPFUL_GAIN else "harms" if gain < 0 else "wastes"

    def effect(self, slot: Slot, card: Flux) -> Text:
        """A few words on what the card would do, for the paradox's own panel."""
        if bar := self.bars(slot, card):
            return words.bar_label(bar, card)
        after = self.rules.needs(slot).after(card)
        return _("clears it") if after.met else _("then needs {needs}", needs=words.needs_words(after))

    def forecast(self, slot: Slot, card: Flux) -> Text:
        if bar := self.bars(slot, card):
            return words.bar_sentence(bar, card, self.name(slot))
        if (tone := self.tone(slot, card)) == "clears":
            return _("That clears it.")
        letter, needs = words.letter(slot.letter), words.needs_words(self.rules.needs(slot).after(card))
        if tone == "harms":
            return _("{letter} then needs {needs}: a step back.", letter=letter, needs=needs)
        if tone == "wastes":
            return _("{letter} then needs {needs}: hardly a help.", letter=letter, needs=needs)
        return _("{letter} then needs {needs}.", letter=letter, needs=needs)

    def board(self) -> Board:
        state, data = self.state, self.rules.data
        twist = TWISTS[data.twist]
        flags = [self.flags(seat) for seat in range(len(state.hands))]
        deck, dealing = len(data.flux) - data.remove, state.phase in ("shuffle", "setup")
        return Board(
            zones=words.ZONES,
            roads=tuple(self._road(road) for road in range(ROADS)),
            car=state.car,
            panels=tuple(self._panel(slot, flags) for slot in self._shown()),
            hand=tuple(
                replace(card_of(card, data.twist), action=f"card:{handle}", starred=handle in self.stars)
                for handle, card in self.hand.items()
            ),
            players=tuple(
                Traveller(len(hand), tuple(words.letter(s.letter) for s in self.open if s.paradox in raised))
                for hand, raised in zip(state.hands, flags, strict=True)
            ),
            turn=self.turn,
            pile=len(state.pile),
            cards_left=deck if dealing else state.cards_left,
            to_clear=state.to_clear,
            won=self.rules.outcome(state).won if state.phase == "over" else None,
            twist=_("{place}: {rule}", place=twist.place, rule=twist.label) if twist.place else "",
            twist_rule=twist.label if twist.place else "",
            has_flags=data.has_flags,
            deck=deck,
            needed=0 if dealing else state.cards_left - outlook(data, state).spare,
            low=not dealing and state.cards_left < _USUAL_CARDS_A_PARADOX * state.to_clear,
            last_seat=state.last[0] if state.last else None,
        )

    def _shown(self) -> list[Slot]:
        """Open paradoxes, and cleared ones in the gaps they left, so that the others keep their places."""
        latest = self.state.last[1] if self.state.last else NOTHING
        cleared = [slot for slot in self.state.slots if slot.cleared]
        cleared.sort(key=lambda slot: (slot.paradox == latest, slot.road))
        by_letter = {slot.letter: slot for slot in self.open}
        for slot in reversed(cleared):
            if len(by_letter) < ZONE_ROADS and (slot.letter < ZONE_ROADS or slot.paradox == latest):
                by_letter.setdefault(slot.letter, slot)
        return [by_letter[letter] for letter in sorted(by_letter)]

    def _road(self, road: int) -> RoadCard:
        shortcuts = [f"aim:{slot.paradox}" for slot in self.open if slot.road == road]
        if self.my_turn and (next_up := self.state.next_face_down) and next_up.road == road:
            shortcuts.append("turn-up")
        return RoadCard(
            letters=tuple(words.letter(slot.letter) for slot in self.open if slot.road == road),
            face_down=sum(slot.road == road and slot.paradox == FACE_DOWN for slot in self.state.slots),
            action=f"place:{road}",
            shortcut=shortcuts[0] if shortcuts and self.in_play and not self.placing else "",
        )

    def _panel(self, slot: Slot, flags: list[tuple[int, ...]]) -> Panel:
        data, latest = self.rules.data, self.state.last[2] if self.state.last else NOTHING
        laid = [data.flux[face] for face in slot.laid]
        panel = panel_of(
            data.paradoxes[slot.paradox], slot.letter, laid, data.twist, fresh=latest in slot.laid
        )
        resting = slot.open and slot.paradox == self.rules.resting(self.state)
        panel = replace(
            panel,
            number=slot.paradox,
            flags=tuple(seat for seat, raised in enumerate(flags) if slot.paradox in raised),
            aimed=slot is self.aim,
            action=f"aim:{slot.paradox}",
            flag_action=f"flag:{slot.paradox}",
            resting=resting,
            status=_("Resting. Needs {needs}", needs=panel.needs) if resting else panel.status,
            zone=slot.road // ZONE_ROADS,
        )
        if not (self.card and slot.open):
            return panel
        tone, effect = self.tone(slot, self.card), self.effect(slot, self.card)
        return replace(
            panel,
            tone=tone,
            effect=effect,
            status=effect,
            tried=None if tone == "barred" else tried_on(panel, self.rules.needs(slot), self.card),
            spoken=sentences(panel.spoken, self.forecast(slot, self.card)),
        )
