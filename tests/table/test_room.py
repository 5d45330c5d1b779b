import itertools
import random

import pytest
from msgspec.structs import replace

from fairtable.room.following import OFFER_MS, START_MS, Declined, Dropped
from fairtable.room.lobby import draw_up, nonce_for
from fairtable.room.notes import MAX_COUNT, Fixture, Hold, Member, Offer, Rival, Tally, Who
from fairtable.room.room import MAX_HOLD_LEAD, CannotDo
from tests.table.rooms import PLAN, TABLE, Rooms


def drops(rooms, name):
    return [news.why for news in rooms.news[name] if isinstance(news, Dropped)]


def test_a_quiet_table_sends_nothing():
    rooms = Rooms("ABCD")
    before = rooms.frames
    rooms.run(30_000)
    assert rooms.listed() == ["A", "B", "C", "D"]
    assert rooms.frames == before


def test_everything_reaches_a_peer_at_the_end_of_a_chain_of_relays():
    rooms = Rooms("AB")
    rooms.arrive("C", via=["B"])
    rooms.arrive("D", via=["C"])
    rooms["D"].say(0, "hello", rooms.now_ms)
    assert rooms.play("A") == ["A", "B", "C", "D"]
    assert rooms.played("D") == rooms.played("A")
    assert rooms.heard("A") == ["hello"]
    assert rooms.standings()["D"] == (1, 0, 1)


def test_a_note_lost_with_its_link_comes_by_another_route():
    rooms = Rooms("ABC")
    rooms["A"].say(0, "hello", rooms.now_ms)
    _, sends = rooms["A"].drain(rooms.now_ms)
    rooms.wires["A", "B"] += [frame for key, frame in sends if key == rooms["B"].me]
    rooms.cut("A", "C")
    rooms.run()
    assert rooms.heard("C") == ["hello"]


def test_equal_names_are_told_apart():
    rooms = Rooms("A")
    long = "x" * 24
    rooms["A"].set_members(
        [Member(n, name, True) for n, name in enumerate(["Sam", "sam", "Sam 2", long, long])]
    )
    rooms.run()
    assert rooms.listed() == ["Sam", "sam 2", "Sam 2 2", long, "x" * 22 + " 2"]


def test_the_next_to_have_arrived_takes_the_lobby_as_it_stood():
    rooms = Rooms("ABC")
    rooms["A"].set_plan(replace(PLAN, timer_s=90))
    rooms.leave("A")
    rooms.run(500)
    assert (rooms.keepers(), rooms.listed(), rooms.lobby().plan.timer_s) == ({"B"}, ["B", "C"], 90)
    rooms.kill("B")
    rooms.run(25_000)
    assert (rooms.keepers(), rooms.listed()) == ({"C"}, ["C"])


def test_a_peer_that_was_cut_off_does_not_bring_back_a_stale_lobby():
    rooms = Rooms("ABC")
    rooms.split("C")
    rooms.run(10_000)
    assert rooms["C"].keeper == rooms["C"].me
    rooms["A"].set_plan(replace(PLAN, timer_s=90))
    rooms.heal()
    rooms.run()
    assert (rooms.keepers(), rooms.lobby().plan.timer_s) == ({"A"}, 90)


def test_two_games_begun_during_a_split_are_noticed_and_both_counted():
    rooms = Rooms("ABCD")
    rooms.split("AB")
    rooms.run(10_000)
    rooms.begin("A")
    rooms.begin("C")
    rooms.heal()
    rooms.run(8000)
    assert set(rooms["A"].elsewhere) == {rooms["C"].me, rooms["D"].me}
    assert set(rooms["D"].elsewhere) == {rooms["A"].me, rooms["B"].me}
    assert all(len(rooms.played(name)) == 1 and not drops(rooms, name) for name in "ABCD")
    rooms.finish("ABCD")
    assert rooms.standings() == {"A": (2, 1, 1), "C": (2, 1, 1), "B": (1, 0, 1), "D": (1, 0, 1)}


@pytest.mark.parametrize("seed", range(12))
def test_lobbies_converge_after_any_cuts_and_restarts(seed):
    dice, rooms = random.Random(seed), Rooms("ABCDE", seed)
    for _ in range(12):
        one, other = dice.sample(sorted(rooms.rooms), 2)
        match dice.randrange(4):
            case 0:
                rooms.split([one, other])
            case 1:
                rooms.link(one, other)
            case 2:
                rooms.arrive(one, via=[other], memory=rooms.kill(one), epoch=dice.randrange(10**7))
            case 3:
                rooms.cut(one, other)
        rooms.run(dice.choice([100, 1000, 5000]))
    for one, other in itertools.pairwise(sorted(rooms.rooms)):
        rooms.link(one, other)
    rooms.run(12_000)
    assert len(rooms.keepers()) == 1
    assert sorted(rooms.listed()) == list("ABCDE")


def test_those_who_waited_rotate_in():
    rooms = Rooms("ABCDEFGH")
    assert rooms.play("A") == list("ABCDEF")
    assert rooms.play("A") == list("GHABCD")
    assert rooms.play("A") == list("EFGHAB")
    rooms.arrive("I", seated=False)
    assert rooms.standings()["A"] == (6 + 4 + 2, 1, 3)


def test_people_take_seats_before_rivals():
    rooms = Rooms("ABCDE")
    rooms["A"].set_plan(replace(PLAN, rivals=(Rival("X", "bot", "easy"), Rival("Y", "bot", "easy"))))
    assert rooms.play("A") == list("ABCDEX")


def test_a_removed_peer_learns_it_and_is_heard_no_more():
    rooms = Rooms("ABC")
    with pytest.raises(CannotDo, match="A keeps the lobby"):
        rooms["B"].remove(rooms.who("C"))
    rooms["A"].remove(rooms.who("C"))
    rooms.run()
    rooms["C"].say(0, "boo", rooms.now_ms)
    rooms.run()
    assert rooms["C"].is_removed(rooms.who("C"))
    assert [sitter.name for sitter in rooms["B"].lobby.people] == ["A", "B"]
    assert rooms.heard("A") == rooms.heard("B") == []


def test_nobody_is_removed_from_a_game_under_way():
    rooms = Rooms("AB")
    rooms.begin("A")
    with pytest.raises(CannotDo, match="under way"):
        rooms["A"].remove(rooms.who("B"))
    rooms["A"]._keeping.remove([rooms.who("B")])
    rooms.run()
    assert not rooms["B"].is_removed(rooms.who("B"))


def with_terms(fixture, **changes):
    return replace(fixture, terms=replace(fixture.terms, **changes))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda f: with_terms(f, data=b"another track"),
        lambda f: with_terms(f, grace_ms=100),
        lambda f: with_terms(f, nonce=bytes(32)),
        lambda f: with_terms(f, seats=(f.terms.seats[0], replace(f.terms.seats[1], answer_ms=1))),
        lambda f: with_terms(f, seats=(f.terms.seats[0], replace(f.terms.seats[1], name="Fool"))),
    ],
)
def test_terms_that_differ_from_the_lobby_are_declined(tamper):
    rooms = Rooms("AB")
    keeper = rooms["A"]
    keeper.following.follow(tamper(keeper.following.draw_up(PLAN, keeper.next_up(), keeper.cards)), True, 0)
    rooms.run()
    assert rooms.played("B") == []
    assert any(isinstance(news, Declined) for news in rooms.news["B"])
    assert drops(rooms, "A") == ["called off"]


def test_a_lobby_cannot_seat_someone_who_only_watches():
    rooms = Rooms("A")
    rooms.arrive("B", seated=False)
    keeper = rooms["A"]
    people = tuple(replace(sitter, wants_seat=True) for sitter in keeper.lobby.people)
    keeper._keeping.lobby = replace(keeper.lobby, people=people)
    keeper.following.follow(keeper.following.draw_up(PLAN, people, keeper.cards), True, rooms.now_ms)
    rooms.run()
    assert rooms.played("B") == []


@pytest.mark.parametrize("fresh_tickets", [False, True])
def test_old_terms_are_not_played_twice_even_after_a_restart(fresh_tickets):
    rooms = Rooms("AB")
    old = rooms.begin("A")
    rooms.finish("AB")
    rooms.kill("B")
    rooms.arrive("B")
    tickets = tuple(card.ticket for card in rooms["A"].cards.values()) if fresh_tickets else old.tickets
    rooms["A"].following.follow(replace(old, tickets=tickets), True, rooms.now_ms)
    rooms.run()
    assert rooms.played("B") == []


def test_only_the_keeper_starts_a_game():
    rooms = Rooms("ABC")
    sitters, tickets = rooms["C"].next_up(), tuple(rooms[name].following.ticket for name in "ABC")
    terms = draw_up(PLAN, sitters, nonce_for(TABLE, tickets, b""), rooms.judges["C"].prepare)
    rooms["C"].following.follow(Fixture(terms, tuple(s.who for s in sitters), tickets), True, rooms.now_ms)
    rooms.run()
    assert rooms.played("A") == rooms.played("B") == []


def test_a_start_that_a_peer_misses_is_called_off_and_can_be_made_again():
    rooms = Rooms("ABC")
    rooms["A"].start(rooms.now_ms)
    rooms.kill("C")
    rooms.run(START_MS + 1000)
    assert drops(rooms, "A") == drops(rooms, "B") == ["called off"]
    assert rooms.play("A") == ["A", "B"]


def test_a_latecomer_watches_and_cannot_hold_the_table():
    rooms = Rooms("AB")
    fixture = rooms.begin("A")
    rooms.arrive("C")
    assert (rooms["C"].following.fixture, rooms["C"].following.plays) == (fixture, False)
    with pytest.raises(CannotDo):
        rooms["C"].set_hold(Hold(state="pause"))
    rooms["C"].hold = Hold(5, "stop", fixture.terms.id)
    rooms.run()
    assert rooms["A"].hold.state == "go"


def test_a_pause_outlives_its_maker_and_anyone_ends_it():
    rooms = Rooms("ABC")
    rooms.begin("A")
    rooms["C"].set_hold(Hold(state="pause", by="C"))
    rooms.run()
    rooms.kill("C")
    rooms.run()
    assert rooms["A"].paused and rooms["B"].paused
    rooms["B"].set_hold(Hold(state="go"))
    rooms.run()
    assert not rooms["A"].paused


def test_marks_count_only_from_a_seats_own_peer():
    rooms = Rooms("AB")
    rooms.begin("A")
    rooms["B"].mark({0: "idle", 1: "break"}, {0: (9,), 1: (1, 2)})
    rooms.run()
    marks = rooms["A"].marks()
    assert (marks.resting, marks.signals) == ({1: "break"}, {1: (1, 2)})


def test_after_a_stop_all_gather_until_the_last_is_back():
    rooms = Rooms("ABC")
    fixture = rooms.begin("A")
    rooms["B"].set_hold(Hold(state="stop", by="B"))
    rooms.run()
    memories = {name: rooms.leave(name) for name in "ABC"}
    for name in "CB":
        rooms.arrive(name, memory=memories[name])
        rooms.report(name)
    rooms.run(60_000)
    assert rooms["B"].following.gathering and rooms["C"].following.gathering
    assert rooms["B"].following.awaited() == [rooms.who("A").key]
    rooms.arrive("A", memory=memories["A"])
    for room in rooms.rooms.values():
        assert (room.following.fixture, room.following.gathering, room.hold.state) == (fixture, False, "go")


def split_game():
    rooms = Rooms("ABCD")
    old = rooms.begin("A")
    rooms.split("AB")
    rooms.report("ABCD", stuck=True)
    return rooms, old


def test_a_branch_takes_the_connected_peers_and_tells_those_left_behind():
    rooms, old = split_game()
    rooms["B"].carry_on(rooms.now_ms)
    rooms.run(10_000)
    assert rooms["A"].following.fixture == rooms["B"].following.fixture == old
    rooms["A"].carry_on(rooms.now_ms)
    rooms.run()
    branch = rooms["A"].following.fixture
    assert branch == rooms["B"].following.fixture
    assert branch.terms.branch.starters == (0, 1)
    assert rooms["A"].memory.left == (old.terms.id,)
    assert rooms["A"].memory.fixture == branch
    rooms.report("AB")
    rooms.heal()
    for _ in range(25):
        rooms.run(200)
        assert not any(rooms[name].elsewhere for name in "ABCD")
    assert drops(rooms, "C") == drops(rooms, "D") == ["left behind"]
    assert (rooms["C"].following.fixture, rooms["C"].following.plays) == (branch, False)
    assert rooms.played("A") == [old, branch]


def test_two_offers_at_once_make_one_branch():
    rooms, old = split_game()
    for name in "AB":
        rooms[name].carry_on(rooms.now_ms)
    rooms.run()
    assert rooms["A"].following.fixture == rooms["B"].following.fixture != old


def rig(room, **lies):
    card = room._card
    room._card = lambda: replace(card(), **lies)


def test_nobody_leaves_for_a_branch_from_another_position():
    rooms, old = split_game()
    rooms.judges["A"].step += 1
    for name in "AB":
        rooms[name].carry_on(rooms.now_ms)
    rooms.run(2 * OFFER_MS)
    assert rooms["A"].following.fixture == rooms["B"].following.fixture == old


def test_a_branch_goes_ahead_without_a_player_who_does_not_choose_it():
    rooms, old = split_game()
    rooms["B"].carry_on(rooms.now_ms)
    rooms.run(OFFER_MS + 1000)
    assert rooms["B"].following.fixture.terms.starters == (rooms["B"].me,)
    assert rooms["A"].following.fixture == old


@pytest.mark.parametrize("since", ["healed", "healed and stuck again", "moved on"])
def test_an_old_offer_cannot_roll_a_game_back(since):
    rooms, old = split_game()
    rooms["A"].carry_on(rooms.now_ms)
    rooms.run()
    offer = rooms["A"].following.offer
    if since != "moved on":
        rooms.report("A")
        rooms.report("A", stuck=since != "healed")
    rooms.judges["A"].step += since == "moved on"
    rig(rooms["B"], game=offer.terms_id, left=(old.terms.id,))
    for key, frame in rooms["B"].drain(rooms.now_ms + 1000)[1]:  # It arrives before A next looks.
        if key == rooms["A"].me:
            rooms["A"].receive(rooms["B"].me, frame)
    rooms.run()
    assert all(fixture.terms.id != offer.terms_id for fixture in rooms.played("A"))


@pytest.mark.parametrize("honest_player_branches", [False, True])
def test_one_of_two_gets_no_new_deal_by_going_quiet(honest_player_branches):
    rooms = Rooms("AB")
    old = rooms.begin("A")
    rooms.report("AB", stuck=True)
    keys, tickets = old.terms.peers, tuple(rooms[name].following.ticket for name in "AB")
    rig(rooms["B"], offer=Offer(keys, tickets, rooms["B"].following._branch_of(keys, tickets).terms.id))
    rooms.run()
    if honest_player_branches:
        rooms["A"].carry_on(rooms.now_ms)
    rooms.run(2 * OFFER_MS)
    assert [it.terms.starters for it in rooms.played("A")[1:]] == [keys[:1]] * honest_player_branches


def test_neither_a_lobby_nor_one_players_tally_ends_a_game():
    rooms = Rooms("ABCD")
    old = rooms.begin("A")
    rooms.arrive("W", seated=False)
    keeping = rooms["W"]._keeping
    keeping.keeper, keeping.lobby = rooms["W"].me, replace(keeping.lobby, counted=(old.terms.id,))
    rooms["D"]._tallies = (Tally(old.terms.id, ()),)
    rooms.report("ABCD", stuck=True)
    rooms.run(10_000)
    assert rooms.keepers() == {"W"}
    assert [rooms[name].memory.fixture for name in "ABC"] == [old] * 3


@pytest.mark.parametrize("count", [MAX_HOLD_LEAD, MAX_COUNT])
def test_no_pause_is_too_great_to_end(count):
    rooms = Rooms("ABC")
    game = rooms.begin("A").terms.id
    rooms["C"].hold = Hold(count, "pause", game, "C")
    rooms.run()
    rooms.kill("C")
    rooms["A"].set_hold(Hold(state="go", by="A"))
    rooms.run()
    assert not rooms["A"].paused and not rooms["B"].paused
    rooms.finish("AB")
    assert rooms["A"].hold == Hold()


def test_a_returning_peer_learns_that_its_game_was_finished():
    rooms = Rooms("ABC")
    rooms.begin("A")
    memory = rooms.kill("C")
    rooms.finish("AB")
    rooms.play("A")
    rooms.arrive("C", memory=memory)
    rooms.report("C")
    rooms.run(5000)
    assert drops(rooms, "C") == ["finished"]
    assert rooms.standings()["C"] == (1, 0, 1)


def test_only_a_player_is_believed_about_a_game():
    rooms = Rooms("AB")
    rooms.play("A")
    rooms.arrive("C")
    rooms["C"]._tallies = (replace(rooms["A"].memory.tallies[0], game=bytes(32)),)
    rooms.run()
    assert rooms.standings()["A"] == (2, 1, 1)
    assert Who(rooms["C"].me, 0) not in [standing.who for standing in rooms.lobby().standings]
