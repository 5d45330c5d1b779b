"""One or two liars start, offer and forge branches. Honest peers follow every branch that they may.

A game is stopped at a random moment. The liars then branch without the honest peers or beside them, from
the true end of the log or another place, and try one more trick in the branch.
"""

import random
from contextlib import suppress

from msgspec import structs

from fairtable import record
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.audit import audit
from fairtable.encoding import digest, pack, unpack
from fairtable.result import result_of
from tests.core import medley
from tests.core.simulator import GRACE_MS, Broken, Simulator, make_terms, unsigned
from tests.core.test_branches import following, with_fork
from tests.core.test_opened_seeds import LowestFirst, highest_card

PHASES = ("seal", "draw", "plan", "pick", "flip", "draw", "plan", "pass")
LAST_STOP = 8
TRICKS = ("none", "plan again", "plan again", "frame", "grind")


def steady_bot(view, level, stream):
    """Its moves follow from its cards alone, so two games differ only if their draws do."""
    is_plan = PHASES[view.state.phase] == "plan"
    return r.Move((0,), (min(view.hand, key=view.hand.get),) if is_plan else ())


def signed_in(finals):
    return b"".join(signed.body for data in finals for signed in unpack(data, m.Final).entry.signed)


class Branchers:
    def __init__(self, seed):
        self.dice = dice = random.Random(f"branches {seed}")
        peers = dice.choice([2, 2, 3, 4, 4, 5])
        self.liars = sorted(dice.sample(range(peers), dice.randint(1, peers // 2)))
        self.honest = [peer for peer in range(peers) if peer not in self.liars]
        terms = make_terms(seed, range(peers), max_steps=128)
        self.old = Simulator(seed, terms, LowestFirst(peers, PHASES), steady_bot)
        self.old.think_ms = 20
        self.trick = dice.choice(TRICKS)
        self.sins = {}
        """By liar, a move that only its seed would show to be illegal."""
        self.second_plans = []
        self.followers = []

    def run(self):
        """What came of it, in a word or two."""
        self._play_a_while()
        terms, is_true = self._draw_up()
        self.followers = [peer for peer in self.honest if self._follows(peer, terms)]
        if not is_true:
            found = self._audit(terms, self._match(self.liars[0])._log.finals, [])
            if found and found.sound and len(found.finals) >= terms.branch.step:
                raise Broken("a forged branch verifies")
            return "forged"
        starters = terms.branch.starters
        has_the_log = any(self._match(peer).step >= terms.branch.step for peer in starters)
        if self.trick == "grind" and {*starters} <= {*self.liars} and has_the_log:
            return self._grind(terms)
        sim = self._play(terms)
        for node in sim.nodes:
            if node.match is not None:
                self._check(node)
        return "followed" if self.followers else "not followed"

    def _match(self, peer):
        return self.old.nodes[peer].match

    def _play_a_while(self):
        old, dice = self.old.start(), self.dice
        for peer in self.liars:
            old.nodes[peer].honest = False
            if dice.random() < 0.5:
                self._play_the_highest_card(old.nodes[peer])
        stop = dice.choice([4, 4, *range(LAST_STOP + 1)])
        old.run(GRACE_MS, lambda: self._match(self.liars[0]).step >= stop)
        old.run(dice.choice([0, 0, 10]))

    def _play_the_highest_card(self, node):
        def choose(seat, move):
            if move.cards and node.index not in self.sins:
                move = self.sins[node.index] = highest_card(node, seat)
            node.match.choose(seat, move, node.sim.now)

        node.match._player.vet = lambda pool, seat, move: move
        node.choose = choose

    def _draw_up(self):
        """The terms, and whether they name a place that the game really passed."""
        dice, match = self.dice, self._match(self.liars[0])
        starters = {peer for peer in self.liars if dice.random() < 0.7}
        starters |= {peer for peer in self.honest if dice.random() < 0.35}
        keys = [self.old.terms.peers[peer] for peer in starters or self.liars[:1]]
        terms = match.branch_terms(keys, dice.randbytes(32))
        step = max(0, match.step - dice.choice([0, 0, 0, 1, 1, 2, 3]))
        terms = with_fork(terms, step=step, previous=self._ending_at(match, step))
        if dice.random() < 0.85:
            return terms, True
        field, value = dice.choice([("previous", bytes(32)), ("nonce", bytes(32)), ("step", step + 1)])
        return with_fork(terms, **{field: value}), False

    def _ending_at(self, match, step):
        if not step:
            return self.old.terms.id
        vote = unpack(unpack(match._log.finals[step - 1], m.Final).votes[0].body, m.Body)
        return unpack(vote.payload, m.Vote).entry

    def _follows(self, peer, terms):
        match, fork = self._match(peer), terms.branch
        if not match.leads_to(terms):
            return False
        undone = match.step - fork.step
        if not 0 <= undone <= (peer not in fork.starters) or fork.previous != self._ending_at(
            match, fork.step
        ):
            raise Broken(f"an honest peer at step {match.step} follows a branch from elsewhere: {fork}")
        return True

    def _start(self, old, terms, peers):
        sim = following(old, terms, self.old.seed)
        sim.think_ms = 20
        for peer in peers:
            sim.nodes[peer].start()
        return sim

    def _play(self, terms):
        sim = self._start(self.old, terms, [*self.liars, *self.followers])
        if trick := {"plan again": self._plan_again, "frame": self._frame}.get(self.trick):
            for peer in self.liars:
                trick(sim.nodes[peer])
        playing = [node for node in sim.nodes if node.match is not None]
        honest = [node for node in playing if node.honest]
        has_ended = sim.run(5 * GRACE_MS, lambda: all(node.match.can_close for node in honest or playing))
        starters = terms.branch.starters
        if not has_ended and 2 * sum(peer in self.followers for peer in starters) > len(starters):
            sim.finish(20 * GRACE_MS)
        return sim

    # Tricks

    def _plan_again(self, node):
        old = self._match(node.index)._log.step
        if node.index in old.position.sealed and old.number == node.sim.terms.branch.step:
            prompt, move = self._match(node.index)._player.moves[node.index]
            other = structs.replace(move, action=(medley.CARS - 1,))
            node.match._player.moves[node.index] = prompt, other
            self.second_plans.append(other)

    def _frame(self, node):
        for peer in self.honest:
            body = node.match._log.step.body("vote", 0, -1, node.index, m.Vote(bytes(32), bytes(32)))
            node.match._watch.caught[peer] = m.Evidence((m.sign(node.identity, body).signed,))

    def _grind(self, terms):
        """Another nonce, and a second branch for padding, must leave every draw as it was."""
        starters, states = terms.branch.starters, []
        keys = [terms.peers[peer] for peer in starters]
        for is_padded in (False, True):
            sim = self._start(self.old, structs.replace(terms, nonce=digest("try", is_padded)), starters)
            nodes = [sim.nodes[peer] for peer in starters]
            if is_padded:
                sim.run(GRACE_MS, lambda nodes=nodes: nodes[0].match.fingerprint)
                if not nodes[0].match.ended:
                    sim = self._start(sim, nodes[0].match.branch_terms(keys, bytes(32)), starters)
            match = sim.nodes[starters[0]].match
            if not sim.run(10 * GRACE_MS, lambda match=match: match.ended):
                raise Broken("a branch of liars alone does not end")
            states.append(match._log.step.position.game)
        if states[0] != states[1]:
            raise Broken("liars chose the draws of their branch")
        return "ground"

    # What must hold of any record, even with every seed pasted in

    def _audit(self, terms, finals, evidence):
        seeds = {node.index: node.secret for node in self.old.nodes}
        with suppress(record.NotARecord):
            return audit(
                record.write(self.old.nodes[0].identity, terms, finals, evidence, seeds), self.old.rules
            )
        return None

    def _check(self, node):
        match = node.match
        found = self._audit(match.terms, match._log.finals, match._watch.caught.values())
        inherited, parts = signed_in(found.finals[: match.terms.branch.step]), signed_in(found.finals)
        if any(found.checks[peer] == "cheated" for peer in self.honest):
            raise Broken(f"an honest peer is named: {found.problems}")
        sinners = [peer for peer, move in self.sins.items() if pack(move) in inherited]
        if any(found.checks[peer] == "checked" for peer in sinners):
            raise Broken("a branch hides what a cheat did before it")
        if any(pack(move) in parts for move in self.second_plans):
            raise Broken("a sealed plan was made again")
        if result := result_of(found, (), {}, ()):
            if any(found.checks[peer] != "checked" for peer in self.honest if found.seeds[peer]):
                raise Broken(f"a true record doubts an honest peer: {found.checks}")
            if any(peer in result.places for peer in self.honest if peer not in self.followers):
                raise Broken("a branch is scored against a peer that had no part in it")


@unsigned
def search_branches(seed):
    return Branchers(seed).run()
