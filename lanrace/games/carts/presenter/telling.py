"""The log: what happened, and why, where a player would ask.

Most lines come in two forms, for the reader's own cart and for another's, as a verb may change with who acts.
"""

from collections.abc import Sequence

from fairtable.rules import Event, Move, View
from lanrace.games.carts import events as e
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.choosing import Choosing
from lanrace.games.carts.presenter.staging import GLANCE_MS, Stager
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race
from lanrace.games.carts.turn import skid_jolts
from lanrace.games.carts.veterans import is_near
from lanrace.games.presenting import Around, Beat, Sound
from lanrace.words import Text, _, _n, _p, from_data, joined, listed, ordinal, sentences

_LOUDEST_LAST: tuple[Sound, ...] = ("", "move", "reveal", "turn", "good", "bad", "finish")
_ACTS = {
    DONE: _("You ended your turn."),
    STOKE: _("You stoked."),
    EXTRA: _("You took the extra space."),
    WAKE: _("You rode the wake."),
}
_NO_MOVE = _("No move, and down to gear 1.")
_PLUCK = _("You are at the back, so pluck gives you an extra space and cools 1 more.")


def choice_words(choice: Choosing, move: Move) -> Text:
    """`choice` shows `move` as sent."""
    kinds, faces = choice.road.kinds, choice.faces
    if choice.phase == "act":
        return _ACTS[move.action[0]]
    if choice.phase == "plan" and faces:
        return _("You played {cards} in gear {gear}.", cards=words.added_up(kinds, faces), gear=choice.gear)
    if choice.phase == "plan":
        return _("You stood still.")
    cards = _cards(choice.road.names(faces))
    if choice.phase == "pick":
        return _("You took {card}.", card=cards)
    return _("You discarded {cards}.", cards=cards) if faces else _("You kept your cards.")


class Teller:
    def __init__(self, rules: CartRules, view: View[Race], around: Around) -> None:
        self._rules, self._seat, self._names = rules, view.seat, around.names
        self._race = view.state
        self._road = rules.road(view.state)

    def tell(self, events: Sequence[Event]) -> Beat:
        stager = Stager(self._race, self._road)
        told = [self._beat(event) for event in events]
        beats = [Beat(), *told, *map(stager.beat, events)]
        asides = (
            beat.asides if stager.is_news(event) else beat.lines
            for event, beat in zip(events, told, strict=True)
        )
        return Beat(
            tuple(line for beat in beats for line in beat.lines),
            max((beat.sound for beat in beats), key=_LOUDEST_LAST.index),
            max(beat.hold_ms for beat in beats),
            tuple(line for beat in beats for line in beat.notices),
            tuple(cue for beat in beats for cue in beat.cues),
            tuple(line for lines in asides for line in lines),
        )

    def _beat(self, event: Event) -> Beat:
        match event:
            case e.Lots():
                return Beat(self._lots())
            case e.Pick():
                return Beat((self._pick(event),), "move")
            case e.Round(number):
                return self._round(number)
            case e.Reveal():
                return Beat(sound="reveal")
            case e.Reshuffle(seat) if seat == self._seat:
                return Beat((_("Your deck ran out, so your discard pile became a new one."),))
            case e.Flip(seat, cards):
                return self._flip(seat, cards)
            case e.Drive():
                blocked = self._blocked(event)
                notices = blocked * (event.seat == self._seat)
                return Beat((self._drive(event), *blocked), "move", notices=notices, asides=blocked)
            case e.Cool():
                return Beat((self._cool(event),))
            case e.Toll():
                return self._toll(event)
            case e.Turn() if event.choked or event.stalled:
                lines = (sentences(self._why_still(event), _NO_MOVE),)
                return Beat(lines, "bad", notices=lines * (event.seat == self._seat))
            case e.Discard():
                return Beat((self._discard(event),))
            case e.Finish(seat, place):
                sound: Sound = "finish" if place == 1 or seat == self._seat else "good"
                lines = (self._finish(seat, place),)
                return Beat(lines, sound, notices=lines * (seat == self._seat))
            case e.Flag():
                lines = (_("That was the last round allowed. Carts still out are placed as they stand."),)
                return Beat(lines, notices=lines)
        return Beat()

    def _lots(self) -> tuple[Text, ...]:
        you = _p("in a list of names", "you")
        grid = joined(", ", (you if seat == self._seat else self._names[seat] for seat in self._race.grid))
        lines = [_("The grid, from the front: {names}.", names=grid)]
        if effect := words.sky_words(self._road.sky):
            lines.append(_("Sky: {sky}. {effect}", sky=from_data(self._road.sky.name), effect=effect))
        bends = zip(self._rules.data.track.bends, self._race.tokens, strict=True)
        for number, (bend, token) in enumerate(bends, 1):
            if effect := words.TOKEN_WORDS[token][1]:
                lines.append(
                    _("Token on {bend}: {effect}", bend=from_data(bend.name), effect=effect)
                    if bend.name
                    else _("Token on bend {number}: {effect}", number=number, effect=effect)
                )
        for seat in self._race.grid:
            helps = words.handicap_words(self._rules.data.handicap(seat))
            if helps and not self._race.carts[seat].veteran:
                lines.append(
                    _("You got a handicap: {helps}.", helps=helps)
                    if seat == self._seat
                    else _("{name} got a handicap: {helps}.", name=self._names[seat], helps=helps)
                )
        return tuple(lines)

    def _pick(self, event: e.Pick) -> Text:
        card = words.card_name(event.card)
        if event.seat == self._seat:
            return _("You took {card}.", card=card)
        return _("{name} took {card}.", name=self._names[event.seat], card=card)

    def _round(self, number: int) -> Beat:
        has_pluck = self._seat is not None and self._race.carts[self._seat].run.pluck
        leader = self._rules.outcome(self._race).places[0]
        tells_leader = self._seat is None and number > 1 and not self._race.finished
        lead = _("{name} leads.", name=self._names[leader]) if tells_leader else ""
        line = sentences(_("Round {round}.", round=number), _PLUCK if has_pluck else lead)
        return Beat((line,), "turn" if self._seat in self._race.asked else "")

    def _flip(self, seat: int, cards: Sequence[str]) -> Beat:
        """Pace cards are told with the move. Others matter only to the player who loses them."""
        lost = [name for name in cards if not name.isdigit()]
        if not lost or seat != self._seat:
            return Beat()
        line = _("Your flip passed over {cards}, now discarded.", cards=_cards(lost))
        return Beat((line,), "reveal", GLANCE_MS)

    def _drive(self, event: e.Drive) -> Text:
        own, name = event.seat == self._seat, self._names[event.seat]
        spaces, speed = event.spaces, self._race.carts[event.seat].run.speed
        match event.by:
            case "cards":
                return self._played(event)
            case "stoke" if own:
                return _("You stoked and flipped {flip}: speed {speed}.", flip=spaces, speed=speed)
            case "stoke":
                return _(
                    "{name} stoked and flipped {flip}: speed {speed}.", name=name, flip=spaces, speed=speed
                )
            case "extra" if own:
                return _("You took the extra space: speed {speed}.", speed=speed)
            case "extra":
                return _("{name} took the extra space: speed {speed}.", name=name, speed=speed)
            case "wake" if own:
                return _("You rode the wake for {spaces}, which is not speed.", spaces=spaces)
            case "wake":
                return _("{name} rode the wake for {spaces}, which is not speed.", name=name, spaces=spaces)
        return self._veteran(event)

    def _played(self, event: e.Drive) -> Text:
        run, speed = self._race.carts[event.seat].run, event.spaces
        cards = words.added_up(self._rules.kinds, run.cards)
        if run.flips:
            cards = _("{cards} (flipped {flips})", cards=cards, flips=listed(map(str, run.flips)))
        if event.seat == self._seat and not run.bill:
            return _("You played {cards}: speed {speed}.", cards=cards, speed=speed)
        if event.seat == self._seat:
            return _n(
                "You played {cards}, paying {count} ember: speed {speed}.",
                "You played {cards}, paying {count} embers: speed {speed}.",
                run.bill,
                cards=cards,
                speed=speed,
            )
        name = self._names[event.seat]
        if not run.bill:
            return _("{name} played {cards}: speed {speed}.", name=name, cards=cards, speed=speed)
        return _n(
            "{name} played {cards}, paying {count} ember: speed {speed}.",
            "{name} played {cards}, paying {count} embers: speed {speed}.",
            run.bill,
            name=name,
            cards=cards,
            speed=speed,
        )

    def _blocked(self, event: e.Drive) -> tuple[Text, ...]:
        if not (short := event.spaces - event.gained):
            return ()
        if event.seat == self._seat:
            line = _n(
                "You stopped {count} short: both spots were taken there.",
                "You stopped {count} short: both spots were taken on {count} spaces in a row.",
                short,
            )
        else:
            line = _n(
                "{name} stopped {count} short: both spots were taken there.",
                "{name} stopped {count} short: both spots were taken on {count} spaces in a row.",
                short,
                name=self._names[event.seat],
            )
        return (line,)

    def _veteran(self, event: e.Drive) -> Text:
        name, spaces, began = self._names[event.seat], event.spaces, self._race.carts[event.seat].run.began
        column, bends = self._rules.column(self._race.veteran_card, event.seat), self._road.ahead(began, 1)
        if not (bends and is_near(bends[0], began)):
            if spaces < column.top:
                return _("{name} drove {spaces}, braking for the bend.", name=name, spaces=spaces)
            return _("{name} drove {spaces} at top speed.", name=name, spaces=spaces)
        if spaces < bends[0].limit + column.bonus:
            return _(
                "{name} drove {spaces} through one bend and stopped before the next.",
                name=name,
                spaces=spaces,
            )
        return _(
            "{name} drove {spaces} near the bend: its limit of {limit}, plus {bonus}.",
            name=name,
            spaces=spaces,
            limit=bends[0].limit,
            bonus=column.bonus,
        )

    def _cool(self, event: e.Cool) -> Text:
        name, embers, jolts = self._names[event.seat], event.embers, event.jolts
        if event.seat == self._seat:
            cooled = _n("You cooled {count} ember.", "You cooled {count} embers.", embers)
            shed = _n("You shed {count} jolt.", "You shed {count} jolts.", jolts)
        else:
            cooled = _n("{name} cooled {count} ember.", "{name} cooled {count} embers.", embers, name=name)
            shed = _n("{name} shed {count} jolt.", "{name} shed {count} jolts.", jolts, name=name)
        return sentences(cooled if embers else "", shed if jolts else "")

    def _toll(self, event: e.Toll) -> Beat:
        speed, limit = self._race.carts[event.seat].run.speed, event.limit
        if event.cost > speed - limit:
            bend = _("speed {speed} at limit {limit} on rough road", speed=speed, limit=limit)
        else:
            bend = _("speed {speed} at limit {limit}", speed=speed, limit=limit)
        if event.paid < event.cost:
            lines = self._skid(event, bend)
            return Beat(lines, "bad", notices=lines * (event.seat == self._seat))
        embers = words.embers(event.cost, event.cost)
        if event.seat == self._seat:
            line = _("You paid {embers} for {bend}.", embers=embers, bend=bend)
        else:
            line = _(
                "{name} paid {embers} for {bend}.", name=self._names[event.seat], embers=embers, bend=bend
            )
        return Beat((line,))

    def _skid(self, event: e.Toll, bend: Text) -> tuple[Text, Text]:
        name, jolts = self._names[event.seat], skid_jolts(self._race.carts[event.seat].run.gear)
        why = _(
            "{bend} costs {embers}, but the boiler held {held}",
            bend=bend,
            embers=words.embers(event.cost, event.cost),
            held=event.paid,
        )
        if event.seat == self._seat:
            return _("You skidded: {why}.", why=why), _n(
                "You went back before the bend, took {count} jolt and fell to gear 1.",
                "You went back before the bend, took {count} jolts and fell to gear 1.",
                jolts,
            )
        return _("{name} skidded: {why}.", name=name, why=why), _n(
            "{name} went back before the bend, took {count} jolt and fell to gear 1.",
            "{name} went back before the bend, took {count} jolts and fell to gear 1.",
            jolts,
            name=name,
        )

    def _why_still(self, turn: e.Turn) -> Text:
        own, name = turn.seat == self._seat, self._names[turn.seat]
        if turn.choked and own:
            return _("You choked: too few playable cards for any gear in reach.")
        if turn.choked:
            return _("{name} choked: too few playable cards for any gear in reach.", name=name)
        if own:
            return _("You stalled: the driver dropped out.")
        return _("{name} stalled: the driver dropped out.", name=name)

    def _discard(self, event: e.Discard) -> Text:
        if event.seat == self._seat:
            return _("You discarded {cards}.", cards=_cards(event.cards))
        return _("{name} discarded {cards}.", name=self._names[event.seat], cards=_cards(event.cards))

    def _finish(self, seat: int, place: int) -> Text:
        if seat == self._seat:
            return _("You won the race!") if place == 1 else _("You finished {place}.", place=ordinal(place))
        if place == 1:
            return _("{name} won the race!", name=self._names[seat])
        return _("{name} finished {place}.", name=self._names[seat], place=ordinal(place))


def _cards(keys: Sequence[str]) -> Text:
    return listed(map(words.card_name, keys))
