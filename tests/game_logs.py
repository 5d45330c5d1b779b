"""The log of a game dealt on trust, as `Kit.story` and `Kit.review` are given it."""

from fairtable.effects import Frame
from fairtable.encoding import pack, unpack
from fairtable.stream import Stream
from lanrace.games.playout import Playout


def frame_of(playout, events, seats):
    state = unpack(pack(playout.state), playout.rules.state_type)
    return Frame(state, tuple(events), {seat: playout.view(seat).hand for seat in range(seats)}, ())


def bots_log(kit, levels, seed=0):
    """Each seat is played by the bot of its level."""
    stream = Stream(b"log %d" % seed)
    playout, log = Playout(kit.rules, stream), []
    while (events := playout.step(lambda view: kit.bot(view, levels[view.seat], stream))) is not None:
        log.append(frame_of(playout, events, len(levels)))
    return log
