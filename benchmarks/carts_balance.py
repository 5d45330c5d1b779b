"""Measures the cart race's bots, tracks, cup, handicaps, challenges and upgrades, for docs/balance.md."""

import statistics
import time
from collections import defaultdict
from dataclasses import replace
from itertools import chain

import click

from fairtable.encoding import digest
from fairtable.rules import Outcome
from lanrace.games.carts import GAME
from lanrace.games.carts.box import UPGRADES
from lanrace.games.carts.data import FIRST_UPGRADE
from lanrace.games.carts.grand_prix import GRAND_PRIX
from lanrace.games.carts.handicaps import HANDICAP
from lanrace.games.carts.presenter.standing import Standing
from lanrace.games.carts.presenter.words import card
from lanrace.games.carts.track_file import BUILT_IN, built_in
from lanrace.games.contract import LEVELS, Settings
from lanrace.games.cups import SoFar
from lanrace.games.presenting import Around
from lanrace.sim import BotGame, line_up, proportion

LONG_TRACKS = ("long-common", "kilnhill")
PAIRINGS = {
    "hard against medium": ["hard", "medium"],
    "medium against easy": ["medium", "easy"],
    "easy against random": ["easy", "random"],
    **{f"medium against three {level} veterans": ["medium", *[f"veteran-{level}"] * 3] for level in LEVELS},
}


def races(words, games, bot_of=lambda kit: kit.bot, **options):
    """The final states of the very races that `lanrace sim --seed 0` plays."""
    seats = line_up(GAME, words)
    kit = GAME.load(GAME.prepare(Settings(options), seats), seats)
    kit = replace(kit, bot=bot_of(kit))
    for number in range(games):
        game = BotGame(kit, seats, 0, number)
        game.finish()
        yield game.playout.state


def share(wins):
    rate = proportion(sum(wins), len(wins))
    return f"{rate.mean:.0%} ({rate.low * 100:.0f}-{rate.high * 100:.0f})"


def row(*cells):
    click.echo(f"| {' | '.join(cells)} |")


def heading(*cells):
    click.echo()
    row(*cells)
    click.echo("|---" * len(cells) + "|")


def levels(games):
    heading("wins of", *(built_in(track).name for track in LONG_TRACKS))
    for label, words in PAIRINGS.items():
        wins = [[race.finished[0] == 0 for race in races(words, games, track=t)] for t in LONG_TRACKS]
        row(label, *map(share, wins))


def tracks(games):
    """Each bot has the first seat in half of its races. Fails unless the better one wins most of them."""
    heading("track", "hard against medium", "medium against easy", "rounds", "fewest", "most")
    for track in BUILT_IN:
        wins = [
            [
                race.finished[0] == seat
                for seat, words in enumerate((pair, pair[::-1]))
                for race in races(words, games // 2, track=track)
            ]
            for pair in (["hard", "medium"], ["medium", "easy"])
        ]
        rounds = [race.round for race in races(["medium"] * 4, games, track=track)]
        row(built_in(track).name, *map(share, wins), *spread(rounds))
        if any(2 * sum(won) <= len(won) for won in wins):
            raise click.ClickException(f"On {track}, the better bot does not win most races.")


def generated(games):
    """Ten races on each track. Fails if a track cannot be played, or a race is too short or too long."""
    rounds = [
        race.round
        for word in range(games * 5 // 4)
        for race in races(["medium"] * 4, 10, track=f"seed:word {word}")
    ]
    heading("generated tracks", "races of four medium bots", "rounds", "fewest", "most")
    row(str(len(rounds) // 10), f"{len(rounds):,}", *spread(rounds))
    if not 5 <= min(rounds) <= max(rounds) <= 20:
        raise click.ClickException("A race on a generated track must take 5 to 20 rounds.")


def spread(rounds):
    return f"{statistics.mean(rounds):.1f}", str(min(rounds)), str(max(rounds))


def standings_by_race(words, number):
    """The seats, best first, after each race of one Grand Prix. The later race decides level points."""
    seats = line_up(GAME, words)
    points, ranks, carried = [0] * len(seats), (), ()
    for race in range(GRAND_PRIX.legs):
        leg = GRAND_PRIX.leg(SoFar(race, digest("balance", number), ranks, carried))
        kit = GAME.load(GAME.prepare(Settings({**leg.usual, **leg.values}), seats), seats)
        game = BotGame(kit, seats, number, race)
        game.finish()
        places = kit.rules.outcome(game.playout.state).places
        for place, seat in enumerate(places):
            points[seat] += len(seats) - place
        ranks = tuple(sorted(places, key=lambda seat: -points[seat]))
        carried = tuple(kit.carried(game.playout.state))
        yield ranks


def cups(games):
    """Fails unless the cup is still open at half way."""
    heading("Grand Prix of medium bots", "cups", "won by the leader after two races")
    for field in (3, 4, 6):
        played = [list(standings_by_race(["medium"] * field, number)) for number in range(games // 2)]
        held = [ranks[1][0] == ranks[-1][0] for ranks in played]
        row(f"{field} carts", str(len(held)), share(held))
        if statistics.mean(held) >= 0.7:
            raise click.ClickException("The leader after two races must win under 70 % of cups.")


def handicaps(games):
    """Fails unless the most help lets an easy bot win 40 % of its races against a medium one."""
    steps = [choice.value for choice in HANDICAP.choices[1:]]
    heading("easy against medium, helped", *steps)
    every = defaultdict(list)
    for track in BUILT_IN:
        wins = {
            step: [race.finished[0] == 0 for race in races(["easy", "medium"], games // 2, **options)]
            for step in steps
            for options in [{"track": track, HANDICAP.name: step}]
        }
        row(built_in(track).name, *map(share, wins.values()))
        for step in steps:
            every[step] += wins[step]
        if statistics.mean(wins[steps[-1]]) < 0.4:
            raise click.ClickException(f"On {track}, the top handicap is too small.")
    row("all", *map(share, every.values()))


def tapping_at_random(kit):
    """The first seat has simple controls, and presses any of the plans on its screen."""
    around = Around(("", ""), asked=True, standing=Standing(simple=True).draft)

    def move(view, level, stream):
        if view.seat:
            return kit.bot(view, level, stream)
        if answer := kit.presenter.standing_answer(view, around):
            return answer
        route = stream.pick(kit.presenter.scene(view, around, ()).board.routes)
        return kit.presenter.press(view, around, (), route.action, 0).move

    return move


def simple(games):
    """Fails unless random taps, with the most help, beat an easy bot at least half of the time."""
    steps = HANDICAP.choices[0].value, HANDICAP.choices[-1].value
    heading("random simple controls against easy, helped", *steps)
    every = defaultdict(list)
    for track in BUILT_IN:
        for step in steps:
            played = races(["easy", "easy"], games // 4, tapping_at_random, track=track, handicap=step)
            every[step].append([race.finished[0] == 0 for race in played])
        row(built_in(track).name, *(share(wins[-1]) for wins in every.values()))
        if statistics.mean(every[steps[-1]][-1]) < 0.5:
            raise click.ClickException(f"On {track}, simple controls lose too often.")
    row("all", *(share(list(chain(*wins))) for wins in every.values()))


def twelve(games):
    """Six hard bots race six medium ones. Fails unless all finish, and the hard ones come out ahead."""
    heading("twelve carts", "won by hard", "mean place of hard", "of medium", "rounds", "fewest", "most")
    winning_rows = []
    for track in BUILT_IN:
        played = list(races(["hard", "medium"] * 6, games // 10, track=track))
        if any(len(race.finished) < len(race.carts) for race in played):
            raise click.ClickException(f"On {track}, the flag fell before every cart had finished.")
        hard, medium = (
            statistics.mean(race.finished.index(seat) + 1 for race in played for seat in range(first, 12, 2))
            for first in (0, 1)
        )
        wins, rounds = [race.finished[0] % 2 == 0 for race in played], [race.round for race in played]
        row(built_in(track).name, share(wins), f"{hard:.1f}", f"{medium:.1f}", *spread(rounds))
        if hard >= medium:
            raise click.ClickException(f"On {track}, hard does not beat medium among twelve.")
        winning_rows += [race.grid.index(race.finished[0]) // 2 for race in played]
    heading("row of the grid", "share of the wins")
    for number in range(6):
        row(str(number + 1), share([each == number for each in winning_rows]))


def goals_met(challenge, level, games):
    """For each race that a bot of this level drives in the player's seat, whether it met each goal."""
    rivals = [level if kind == "bot" else f"{kind}-{level}" for kind, level in challenge.rivals]
    for race in races([level, *rivals], games, **challenge.values):
        yield [goal.met(race, Outcome(tuple(race.finished))) for goal in challenge.goals]


def challenges(games):
    """Fails unless a hard bot, which only tries to win, meets each goal now and then."""
    heading("challenge", "goal", *LEVELS)
    for challenge in GAME.challenges:
        by_level = [zip(*goals_met(challenge, level, games // 4), strict=True) for level in LEVELS]
        for goal, *met in zip(challenge.goals, *by_level, strict=True):
            row(challenge.title, goal.words, *map(share, met))
            if statistics.mean(met[-1]) < 0.1:
                raise click.ClickException(f"In {challenge.title}, {goal.words!r} is out of reach.")


def upgrades(games):
    """Four medium bots pick at random, so that holding a card says nothing else about a cart."""

    def picking_at_random(kit):
        return lambda view, level, stream: kit.bot(
            view, "random" if view.state.phase == "pick" else level, stream
        )

    wins = defaultdict(list)
    for track in LONG_TRACKS:
        for race in races(["medium"] * 4, 2 * games, picking_at_random, track=track, workshop="on"):
            for cart in race.carts:
                for face in set(cart.upgrades):
                    wins[face].append(race.finished[0] == cart.seat)
    heading("upgrade", "speed", "symbols and cost", "wins of its holders")
    for face, kind in enumerate(UPGRADES, FIRST_UPGRADE):
        row(kind.name, str(kind.speed), ", ".join(card(face, kind).symbols), share(wins[face]))


def thinking(games):
    """With every option on, since each new set of tokens makes a bot work out its pace notes again."""
    times_ms = []

    def timed(kit):
        def move(view, level, stream):
            began_s = time.process_time()
            chosen = kit.bot(view, level, stream)
            if level == "hard":
                times_ms.append(1000 * (time.process_time() - began_s))
            return chosen

        return move

    for track in LONG_TRACKS:
        list(races(["hard"] * 6, max(1, games // 40), timed, track=track, workshop="on", sky="on"))
    heading("choices of six hard bots", "median", "p99", "longest")
    figures = statistics.median(times_ms), statistics.quantiles(times_ms, n=100)[98], max(times_ms)
    row(f"{len(times_ms):,}", *(f"{ms:.1f} ms" for ms in figures))


PARTS = {
    part.__name__: part
    for part in (levels, tracks, generated, cups, handicaps, simple, twelve, challenges, upgrades, thinking)
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", default=400, type=click.IntRange(2), help="Races for each figure.")
def main(parts, games):
    for name in parts or PARTS:
        PARTS[name](games)


if __name__ == "__main__":
    main()
