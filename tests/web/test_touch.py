"""How the page behaves under a finger, from staged screens and with a clock that moves only when told to."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from lanrace.games.throttle.mazes import CARS, LETTERS
from lanrace.screens.screen import Line, Namesake, SeatCard
from lanrace.web import messages as m
from tests.web.stage import DOOR, SEEN_MS, Stage
from tests.web.staged import LOG, NAMES, QUESTION, Moment, guests_lobby, lobby, moments

pytestmark = pytest.mark.asyncio(loop_scope="module")

RACE, LONG_RACE = "throttle race, 3 yellow", "throttle race, 7 red"


async def begin(stage, name, **changes):
    screen = stage.as_new_game(replace(moments()[name].screen, **changes))
    await stage.enter(screen, moments()[name].topics)
    await stage.wait(SEEN_MS)
    return screen


def with_play(screen, **changes):
    return replace(screen, playing=replace(screen.playing, **changes))


def told(screen, *texts):
    lines = (Line(100 + len(screen.log) + n, text, notice=True) for n, text in enumerate(texts))
    return replace(screen, log=(*screen.log, *lines))


@pytest.mark.parametrize("name", ["carts plan", "result", "carts briefing"])
async def test_chat_is_sent_by_the_button_and_by_enter(stage, name):
    await begin(stage, name)
    await stage.tap("Log and chat")
    box = stage.page.get_by_role("dialog").get_by_label("Say something")
    await box.fill("one")
    await stage.tap("Send")
    await box.fill("two")
    await box.press("Enter")
    assert await stage.requests() == [{"do": "say", "text": "one"}, {"do": "say", "text": "two"}]


@pytest.mark.parametrize("sheet", [None, "Rules"])
async def test_each_notice_stays_five_seconds_or_until_tapped(stage, sheet):
    screen = await begin(stage, "carts plan")
    if sheet:
        await stage.tap(sheet)
    notice = stage.page.locator(".notice span:first-child")
    await stage.show(screen := told(screen, "Time ran out."))
    await stage.show(told(screen, "You skidded."))
    for text in ("Time ran out.", "You skidded."):
        await stage.wait(4900)
        assert await notice.all_inner_texts() == [text]
        assert await stage.layout_faults() == []
        await (stage.wait(100) if text == "Time ran out." else stage.tap(text))
    assert await notice.count() == 0


async def test_what_befell_a_locked_phone_is_told_on_its_return(stage):
    screen = await begin(stage, "carts plan")
    await stage.tell(m.WelcomeReply("token", (), 200), m.ShowReply(told(screen, "A bot took over.")))
    await expect(stage.page.locator(".notice")).to_contain_text("A bot took over.")


async def test_a_turn_shows_by_sight_under_a_sheet_too(stage):
    screen = await begin(stage, "carts plan")
    await stage.tap("Rules")
    cues = stage.page.locator(".game.yours, .sheet .turn")
    assert (await cues.count(), await stage.page.title()) == (2, "Your turn · lanrace")
    await stage.show(with_play(screen, question=None))
    assert (await cues.count(), await stage.page.title()) == (0, "lanrace")


async def test_the_second_tap_of_a_double_tap_does_not_answer_the_next_prompt(stage):
    turn = await begin(stage, "carts turn")
    discard = with_play(
        turn, scene=moments()["carts discard"].screen.playing.scene, question=turn.playing.question + 1
    )
    point = await stage.middle('[data-action="done"]')
    await stage.page.touchscreen.tap(*point)
    await stage.show(discard)
    await stage.wait(300)
    await stage.page.touchscreen.tap(*point)
    await stage.page.keyboard.press("Space")
    assert [request["action"] for request in await stage.requests()] == ["done"]
    await stage.wait(100)
    await stage.page.touchscreen.tap(*point)
    assert await stage.requests() == [
        {"do": "press", "action": "go", "clock_ms": 0, "question": discard.playing.question, "race": None}
    ]


async def test_a_double_tap_on_the_result_does_not_start_the_next_game(stage):
    screen = await begin(stage, "result")
    point = await stage.middle("footer .primary")
    await stage.page.touchscreen.tap(*point)
    await stage.show(replace(screen, result=None))
    await stage.page.touchscreen.tap(*point)
    await stage.wait(SEEN_MS)
    await stage.tap("Last result")
    assert await stage.requests() == [{"do": "dismiss"}, {"do": "reopen"}]


async def test_a_double_tap_on_take_over_presses_nothing_else(stage):
    turn = moments()["carts turn"].screen
    idle = replace(turn.playing.scene, actions=())
    resting = await begin(
        stage, "carts turn", playing=replace(turn.playing, scene=idle, resting=True, question=None)
    )
    point = await stage.middle(".actions .button")
    await stage.page.touchscreen.tap(*point)
    await stage.show(with_play(resting, scene=turn.playing.scene, resting=False))
    for selector in ('[data-action="done"]', ".actions .button >> nth=0"):
        await stage.page.touchscreen.tap(*await stage.middle(selector))
    assert [request["action"] for request in await stage.requests()] == [""]


@pytest.mark.parametrize(
    ("name", "before", "first", "appears"),
    [
        ("lobby", [], "Menu", "Just watch"),
        ("lobby", ["Menu"], "Stop for tonight", "Yes, stop"),
        ("lobby", ["Menu"], "Close", "Start"),
        ("paused", [], "End the game", "Yes, end"),
    ],
)
async def test_a_control_takes_no_tap_until_it_has_been_seen(stage, name, before, first, appears):
    await stage.begin(moments()[name].screen, *before)
    await stage.tap(first)
    await stage.finish_reading()
    point = await stage.middle(f"button:has-text('{appears}')")
    await stage.wait(300)
    await stage.page.touchscreen.tap(*point)
    assert await stage.requests() == []
    await stage.wait(100)
    await stage.page.touchscreen.tap(*point)
    assert len(await stage.requests()) == 1


async def test_a_double_tap_neither_closes_the_sheet_that_it_opened_nor_answers_the_door(stage):
    await begin(stage, "lobby")
    point = await stage.middle("[aria-label=Menu]")
    for _ in range(2):
        await stage.page.touchscreen.tap(*point)
        await stage.finish_reading()
    await expect(stage.page.get_by_role("dialog")).to_be_visible()
    await stage.tell(DOOR)
    await stage.page.get_by_label("Your name").fill("Sam")
    await stage.tap("Take a seat")
    await stage.tell(m.NamesakesReply("Sam", (Namesake("a", "Sam", "regular"),)))
    await stage.page.touchscreen.tap(*await stage.middle(".asking .primary"))
    assert len(await stage.requests()) == 1


async def test_a_control_that_stays_takes_taps_while_another_appears(stage):
    screen = await begin(stage, "carts plan")
    await stage.show(replace(screen, questions=(QUESTION,)))
    for selector in (".question .primary", '[data-action="go"]'):
        await stage.page.touchscreen.tap(*await stage.middle(selector))
    assert [request["do"] for request in await stage.requests()] == ["press"]


async def test_a_covering_bot_is_one_state_under_a_sheet_too(stage):
    await stage.begin(moments()["resting under a sheet"].screen)
    assert await stage.page.locator(".yours, .coach, .preview:not(:empty)").count() == 0
    await stage.tap("Rules")
    await expect(stage.page.get_by_role("dialog")).to_contain_text("A bot is playing for you")
    await stage.tap("Take over")
    assert [request["action"] for request in await stage.requests()] == [""]
    await expect(stage.page.get_by_role("dialog")).to_have_count(0)


async def test_the_error_of_a_failed_sitting_goes_once_it_succeeds(stage):
    await stage.tell(DOOR, m.NoticeReply("A name cannot be blank."))
    await expect(stage.page.locator(".notice")).to_have_count(1)
    await stage.tell(m.WelcomeReply("token", (), 200), m.ShowReply(moments()["lobby"].screen))
    assert await stage.page.locator(".lobby").count() > await stage.page.locator(".notice").count()


TRANSLATE = """() => {
  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => !each.parentElement.closest("font, svg"))) {
    const font = document.createElement("font");
    font.append(`«${text.data}»`);
    text.replaceWith(font);
  }
}"""


async def test_the_text_keeps_up_once_the_browser_has_translated_it(chromium):
    """Chromium's translator puts a `font` element in place of each text node."""
    stage = await Stage.open(chromium, clock=True)
    screen = await begin(stage, "carts plan")
    prompt, title = stage.page.locator(".prompt"), stage.page.locator("h1 bdi")
    for words in ("Lift 2 cards.", "Lift 1 card."):
        await stage.page.evaluate(TRANSLATE)
        await stage.show(with_play(screen, scene=replace(screen.playing.scene, prompt=words)))
        assert await prompt.text_content() == words
        assert await title.text_content() == f"«{screen.playing.scene.title}»"
    await stage.page.context.close()


async def test_a_badge_is_the_seats_own_avatar(stage):
    screen, avatars = moments()["carts plan"].screen, (7, 29, 3, 12, 0, 18)
    seats = tuple(SeatCard("Sam", avatar=avatar) for avatar in avatars)
    await begin(stage, "carts plan", playing=replace(screen.playing, seats=seats))
    drawn = await stage.page.locator(".board .badge .avatar").evaluate_all(
        "(all) => all.map((it) => +it.dataset.avatar)"
    )
    assert set(drawn) == set(avatars)


async def test_the_lobby_names_a_game_that_its_laptop_lacks(stage):
    await begin(stage, "guest's lobby", lobby=replace(guests_lobby(), game="darts", options=()))
    await expect(stage.page.locator("[data-row=game]")).to_have_text("darts")


@pytest.mark.parametrize("game", ["carts", "throttle", "paradox"])
async def test_every_setting_has_a_line_that_explains_it(stage, game):
    await begin(stage, "lobby", lobby=lobby(game))
    await stage.tap("Settings")
    for label in (*(option.label for option in lobby(game).options if option.kind != "seats"), "Timer"):
        setting = stage.page.locator(".setting").filter(has=stage.page.locator(".picker", has_text=label))
        assert len(await setting.locator(".hint").inner_text()) > 20


async def test_a_tap_on_a_car_at_the_end_of_the_maze_snatches_it(stage):
    last = (await begin(stage, RACE)).playing.scene.board.mazes[-1]
    cars = await stage.page.locator(".card.last .maze .car").all()
    for car in cars[6:]:
        box = await car.bounding_box()
        await stage.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    pressed = [request["action"] for request in await stage.requests()]
    assert pressed == [CARS[LETTERS.index(letter)] for letter in last.right]


async def test_a_press_names_the_round_that_was_on_the_screen(stage):
    screen = await begin(stage, RACE)
    for race in (2, 3):
        await stage.show(with_play(screen, race=race))
        await stage.settle()
        await stage.page.touchscreen.tap(*await stage.middle('[data-action="red"]'))
    assert [request["race"] for request in await stage.requests()] == [2, 3]


async def test_ready_and_its_countdown_stay_in_view_while_the_rules_are_read(stage):
    await begin(stage, "carts briefing")
    await stage.tap("Rules")
    assert await stage.requests() == [{"do": "reading", "on": True}]
    await expect(stage.page.get_by_role("dialog").get_by_role("timer")).to_contain_text(
        re.compile(r"2\d\ss left")
    )
    await stage.tap("Ready")
    assert await stage.requests() == [{"do": "ready"}, {"do": "reading", "on": False}]


async def test_whoever_is_left_out_is_told_why(stage):
    await stage.begin(screen := moments()["left out"].screen)
    await expect(stage.page.locator(".actions p")).to_have_text(screen.playing.left_out)


async def test_the_rules_stay_open_from_round_to_round(stage):
    screen = await begin(stage, RACE)
    await stage.tap("Rules")
    await stage.show(with_play(screen, race=None))
    await stage.show(with_play(screen, race=2))
    await expect(stage.page.get_by_role("dialog")).to_be_visible()


async def test_a_false_start_is_told_for_a_moment_each_time(stage):
    screen = await begin(stage, RACE)
    refusal = stage.page.locator(".refusal")
    await stage.show(with_play(screen, refusal="False start: that press did not count."))
    for _ in range(2):
        assert await refusal.count() == 1
        await stage.wait(3000)
        assert await refusal.count() == 0
        await stage.page.touchscreen.tap(*await stage.middle('[data-action="red"]'))
        await stage.wait(400)


async def test_seven_red_cards_are_paged_at_a_size_that_can_be_read(stage):
    screen = await begin(stage, LONG_RACE)
    numbers, seen = stage.page.locator(".card .number"), []
    while True:
        seen += await numbers.all_inner_texts()
        assert float(await stage.page.locator(".trail").first.get_attribute("stroke-width")) >= 3.25
        if seen[-1] == "7":
            break
        assert await stage.page.locator(".finish").count() == 0
        await stage.tap("Later cards")
    assert seen == list("1234567")
    scene = replace(screen.playing.scene, board=replace(screen.playing.scene.board, round=99))
    await stage.show(with_play(screen, scene=scene))
    assert (await numbers.all_inner_texts())[0] == "1"


async def test_paradoxes_that_do_not_fit_are_pointed_to(stage):
    for name, more in (("paradox turn", ""), ("paradox crowded", "down")):
        await begin(stage, name)
        await expect(stage.page.locator(".panels-box")).to_have_attribute("data-more", more)


async def test_a_tap_on_a_road_card_acts_on_it(stage):
    board = (await begin(stage, "paradox turn")).playing.scene.board
    for road in (1, 3, 8):
        await stage.page.touchscreen.tap(*await stage.middle(f".lane .tile >> nth={road}"))
    await begin(stage, "paradox placing")
    await stage.page.touchscreen.tap(*await stage.middle(".lane .tile.offered:has-text('7')"))
    pressed = [request["action"] for request in await stage.requests()]
    assert pressed == [board.panels[1].action, "turn-up", "place:8", "place:6"]


@pytest.mark.parametrize("size", ["390x844", "1280x800"])
async def test_the_coach_and_the_rules_use_the_words_of_the_device(chromium, size):
    stage = await Stage.open(chromium, size)
    await stage.draw(Moment(moments()[RACE].screen, ("Rules",), topics=moments()[RACE].topics))
    touch = size == "390x844"
    await expect(stage.page.locator(".coach")).to_contain_text(
        "Tap the final car" if touch else "Type the final"
    )
    await expect(stage.page.get_by_role("heading", name="Snatching")).to_be_attached()
    assert await stage.page.get_by_role("heading", name="Keys").count() == (not touch)


@pytest.mark.slow
async def test_the_coach_is_offered_once_for_each_game(chromium):
    stage = await Stage.open(chromium, new=True, clock=True)
    for name, offers in (("carts plan", 1), (RACE, 1), ("carts plan", 0)):
        await begin(stage, name, guided=False)
        assert await stage.page.get_by_role("button", name="New to this game?").count() == offers
        if offers:
            await stage.tap("New to this game?")
    assert await stage.requests() == [{"do": "coach", "on": True}] * 2


PLAYS_WITH_SOUND = """() => {
  const { muted, loop, currentTime, srcObject } = document.querySelector("video");
  return !muted && !loop && currentTime > 0 && srcObject.getAudioTracks().length > 0;
}"""


async def test_a_game_keeps_the_screen_awake_with_a_video_on_a_plain_http_page(chromium):
    stage = await Stage.open(chromium)
    await stage.enter(moments()["carts plan"].screen)
    assert not await stage.page.evaluate("'wakeLock' in navigator")
    await stage.page.wait_for_function("document.querySelector('video').currentTime > 0")
    await stage.tap("Menu")  # WebKit lets the screen lock unless the video has sound and is not muted.
    await stage.page.wait_for_function(PLAYS_WITH_SOUND)
    await stage.show(moments()["lobby"].screen)
    assert await stage.page.locator("video").count() == 0


async def test_a_page_that_hears_nothing_says_so_within_three_seconds(stage):
    await begin(stage, "lobby")
    stage.mute = True
    await stage.wait(2500)
    await expect(stage.page.get_by_text("Reconnecting")).to_be_visible()


async def test_a_page_that_cannot_get_back_is_told_to_scan_again(chromium):
    stage = await Stage.open(chromium, clock=True)
    await stage.enter(moments()["lobby"].screen)
    stage.mute, advice = True, stage.page.get_by_text("Scan the code on the laptop again")
    await stage.wait(10_000)
    await expect(advice).to_have_count(0)
    await stage.wait(15_000)
    await expect(advice).to_be_visible()
    await stage.page.context.close()


async def test_the_result_shows_the_ending_and_who_did_not_sign_it(stage):
    result = (await begin(stage, "result")).result
    for words in (result.ending, result.notes[0]):
        await expect(stage.page.locator("[data-section=fairness]")).to_contain_text(words)
    await expect(stage.page.locator("[data-section=places] li", has_text="did not sign")).to_contain_text(
        NAMES[4]
    )


@pytest.mark.parametrize(
    ("name", "changes", "taps", "sent"),
    [
        ("carts briefing", {}, ["Ready"], {"do": "ready"}),
        ("paradox briefing", {}, ["Start now"], {"do": "start-now"}),
        ("paradox briefing", {}, ["Call off"], {"do": "call-off"}),
        ("paradox question", {}, ["No"], {"do": "answer", "question": QUESTION.id, "yes": False}),
        ("lobby", {}, [NAMES[1], "Make them the organiser"], {"do": "hand-on", "person": "p1"}),
        (
            "carts plan",
            {},
            ["Menu", "Who is here", NAMES[1], "Remove from", "Yes, remove"],
            {"do": "remove", "person": "p1"},
        ),
        ("lobby", {}, ["Menu", "Stop for tonight", "Yes, stop"], {"do": "stop"}),
        ("paused", {}, ["Carry on"], {"do": "pause", "on": False}),
        ("paused", {}, ["End the game", "Yes, end"], {"do": "end"}),
        ("carts moving", {"seat": None, "can_retake": True}, ["Take my seat back"], {"do": "retake"}),
    ],
)
async def test_each_control_sends_its_request(stage, name, changes, taps, sent):
    screen = moments()[name].screen
    await begin(stage, name, log=LOG, playing=screen.playing and replace(screen.playing, **changes))
    for label in taps:
        await stage.tap(label)
        await stage.wait(SEEN_MS)
    assert await stage.requests() == [sent]


async def test_the_door_offers_the_seats_of_those_who_are_away(stage):
    await stage.tell(DOOR)
    await stage.tap(f"I am {NAMES[5]}")
    assert await stage.requests() == [{"do": "claim", "person": "p5"}]
