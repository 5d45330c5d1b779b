"""Ways to make a simulated peer dishonest."""

from fairtable.agree import messages as m


class Cheat:
    """Stands between a peer's honest code and its pen."""

    def __init__(self, sim, index, scheme):
        """`scheme(cheat, purpose, ballot, seat, payload)` returns True if it has dealt with the message."""
        self.node = sim.nodes[index]
        self.node.honest = False
        self.struck = False
        make = self.node.match_type

        def rigged(*arguments):
            match = make(*arguments)
            self.replica = replica = match._replica
            self.sign_honestly = replica._sign

            def sign(purpose, ballot, seat, payload):
                if scheme(self, purpose, ballot, seat, payload):
                    self.struck = True
                else:
                    self.sign_honestly(purpose, ballot, seat, payload)

            replica._sign = replica._voter._sign = sign
            player = match._player
            player._standing_move = lambda position, need, seat: player.move(position, seat)
            return match

        self.node.match_type = rigged

    @property
    def step(self):
        return self.replica._log.step

    @property
    def kind(self):
        return self.step.need.kind

    @property
    def seed(self):
        return self.replica._player.seed

    def say(self, purpose, ballot, seat, payload, to=None, author=None, keep=True):
        """Sign anything, and send it to these peers or to all. With `to=()` it is withheld."""
        author = self.node.index if author is None else author
        message = m.sign(self.node.identity, self.step.body(purpose, ballot, seat, author, payload))
        self.send(message.signed, to)
        if keep:
            self.replica.pool.add(message, trusted=True)
            self.replica.pool.evidence.clear()
        return True

    def send(self, signed, to=None):
        for neighbour in self.replica._relay.neighbours.values():
            if to is None or neighbour.peer in to:
                neighbour.send(signed)

    def withhold(self, purpose, ballot, seat, payload):
        """Act as though it had been said, and never let it out."""
        for neighbour in self.replica._relay.neighbours.values():
            neighbour.repair = lambda *_: None
            neighbour.send_final = lambda *_: None
        return self.say(purpose, ballot, seat, payload, to=())
