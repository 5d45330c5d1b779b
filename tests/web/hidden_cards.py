"""Checks all the screens of a game that one page was sent, against the hands that the record later shows."""

import json


def cards_in(data, marker, path=()):
    """Each card anywhere in some JSON, with the path of field names that leads to it."""
    if isinstance(data, dict) and marker <= data.keys():
        yield path, data
    elif isinstance(data, dict):
        for name, value in data.items():
            yield from cards_in(value, marker, (*path, name))
    elif isinstance(data, list):
        for value in data:
            yield from cards_in(value, marker, path)


def check_carts_secrets(replay, screens):
    seat = screens[-1]["playing"]["seat"]
    dealt = {moment.hands[seat] for moment in replay.moments} if seat is not None else set()
    planned_from = set()
    for screen in screens:
        board = screen["playing"]["scene"]["board"]
        places = {path[3:5] for path, _ in cards_in(screen, {"kind", "value", "symbols"})}
        allowed = {("own", "hand"), ("own", "deck"), ("own", "discards")} if dealt else set()
        assert places <= allowed | ({("carts", "played")} if board["step"] != "plan" else set())
        if dealt and board["step"] == "plan" and board["own"]["hand"] and board["own"]["hand"][0]["action"]:
            planned_from.add(tuple(card["name"] for card in board["own"]["hand"]))
    assert planned_from <= dealt and bool(planned_from) == bool(dealt)


def check_paradox_secrets(replay, screens):
    hands = {}  # By how many cards are left to lay, which tells the moments of a game apart.
    for number, moment in enumerate(replay.moments):
        hands.setdefault(replay.playing(number).scene.board.cards_left, moment.hands)
    checked = 0
    for screen in screens:
        playing = screen["playing"]
        held = hands.get(playing["scene"]["board"]["cards_left"], ())
        secret = {card for seat, hand in enumerate(held) if seat != playing["seat"] for card in hand}
        drawn = [f"{card['colour']} {card['value']:+d}" for _, card in cards_in(screen, {"colour", "value"})]
        seen = json.dumps([screen, drawn])
        assert [card for card in secret if card in seen] == []
        checked += len(secret)
    assert checked > 50
