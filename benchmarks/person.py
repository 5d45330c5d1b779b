"""Someone who races by the screen alone: `free-only` on, gear 2, and no time taken to think."""

import asyncio
import random
import time

DRAW_EVERY_S = 0.02
TRIES = 6
"""How often they pick other cards when a plan is sure to skid."""


async def watch_rounds(table, rounds):
    """When each round's plan was first asked for on this screen."""
    me, changed, asked_s = table.local, asyncio.Event(), {}
    table.subscribe(changed.set)
    while len(asked_s) <= rounds and not (screen := me.screen()).result:
        if screen.playing and screen.playing.question is not None:
            if "gear:2" in _actions(me):
                asked_s.setdefault(screen.playing.question, time.monotonic())
                _plan(me)
            else:
                me.press(next(each.id for each in _actions(me).values() if each.primary))
        await changed.wait()
        await asyncio.sleep(DRAW_EVERY_S)
        changed.clear()
    return list(asked_s.values())


def _actions(me):
    return {each.id: each for each in me.screen().playing.scene.actions}


def _cards(me, *, lifted):
    cards = (each for each in _actions(me).values() if each.id.startswith("card:"))
    return [each.id for each in cards if each.enabled and each.selected == lifted]


def _plan(me):
    for name in ("free-only", "gear:2"):
        if (action := _actions(me)[name]).enabled and not action.selected:
            me.press(name)
    for _ in range(TRIES):
        for card in _cards(me, lifted=True):
            me.press(card)
        while not _actions(me)["go"].enabled and (cards := _cards(me, lifted=False)):
            me.press(random.choice(cards))
        if _actions(me)["go"].enabled and not _actions(me)["go"].risky:
            break
    me.press("go")
