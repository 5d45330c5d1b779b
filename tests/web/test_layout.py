"""Every page of every game, with the longest names and up to twelve seats, at every size."""

import pytest

from lanrace.words import languages
from tests.web import node_tools
from tests.web.long_words import LONG, installed
from tests.web.stage import DOOR, SIZES, TV_SIZES, Stage
from tests.web.staged_crowd import moments, moments_at

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(600)]

TRIED_LANGUAGES = [each for each in ("de", "ja") if languages.best_language([each]) == each] or [LONG]
AXE_SIZES = ("320x568", "568x320", "1280x800", "TV 1920x1080")
AXE_FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.failureSummary}`));
}"""
COUNT_ANIMATIONS = """() => {
  window.animated = [];
  for (const kind of ["animationstart", "transitionrun"]) {
    addEventListener(kind, (event) => animated.push(event.animationName ?? event.propertyName));
  }
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    animated.push("script");
    return animate.apply(this, given);
  };
}"""


async def faults_on_every_page(stage, look, *, tv=False, text=100):
    faults = {}
    for name, moment in moments_at(text).items():
        if moment.tv or not tv:
            await stage.draw(moment, tv=tv)
            faults[name] = await look()
    if not tv:
        await stage.tell(DOOR)
        faults["door"] = await look()
    await stage.page.context.close()
    assert len(faults) > (15 if tv else 30)
    return {name: found for name, found in (faults | {"errors": stage.errors}).items() if found}


async def test_every_step_of_every_game_is_staged():
    steps = {
        "carts": ("draft", "plan", "moving", "turn", "discard"),
        "throttle": ("ready, 3 yellow", "race, 3 yellow", "checked, 3 yellow", "race, 7 red"),
        "paradox": ("waiting", "turn", "placing", "crowded"),
    }
    assert {f"{game} {step}" for game in steps for step in steps[game]} <= moments().keys()


@pytest.mark.slow
@pytest.mark.parametrize("size", [*SIZES, *(f"TV {size}" for size in TV_SIZES)])
async def test_nothing_is_clipped_covered_too_small_or_faulted_by_axe(chromium, size):
    node_tools.install()
    tv = size.startswith("TV")
    stage = await Stage.open(chromium, size.removeprefix("TV "), tv=tv, reduced_motion="reduce")
    await stage.page.add_script_tag(path=node_tools.MODULES / "axe-core" / "axe.min.js")

    async def look():
        by_axe = await stage.page.evaluate(AXE_FAULTS) if size in AXE_SIZES else []
        return by_axe + await stage.layout_faults()

    assert await faults_on_every_page(stage, look, tv=tv) == {}


@pytest.mark.slow
@pytest.mark.parametrize("text", [100, 200])
@pytest.mark.parametrize("language", TRIED_LANGUAGES)
async def test_a_small_phone_has_room_for_other_languages_and_large_text(chromium, language, text):
    with installed(language):
        stage = await Stage.open(chromium, "320x568", text=text, language=language, reduced_motion="reduce")
        assert await faults_on_every_page(stage, stage.layout_faults, text=text) == {}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".carts .card { min-width: 0 !important; max-width: 39px !important }", "is 39.0x"),
        (".carts .dial { transform: translateY(3rem) }", "is covered by"),
        (".actions { transform: translateY(2rem) }", "is clipped by"),
        (".carts .stage { flex: 0 0 100px !important }", "too low to read"),
        (".prompt { font-size: 13px !important }", "has text of 13.0 px"),
        (".preview { margin-top: -1.2rem }", "is written over"),
        (".preview { height: 8px; overflow: hidden }", "is cut off by"),
    ],
)
async def test_the_layout_check_finds_a_planted_fault(chromium, style, fault):
    stage = await Stage.open(chromium, "320x568")
    await stage.draw(moments()["carts plan"])
    await stage.page.add_style_tag(content=style)
    assert any(fault in found for found in await stage.layout_faults())


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_nothing_moves_for_someone_who_asks_for_less_motion(chromium, motion, moves):
    stage = await Stage.open(chromium, reduced_motion=motion)
    await stage.page.evaluate(COUNT_ANIMATIONS)
    for name in ("carts plan", "carts moving", "throttle checked, 3 yellow", "paradox crowded", "result"):
        await stage.draw(moments()[name])
    animated = set(await stage.page.evaluate("animated"))
    assert len(animated) > 1 if moves else animated == set()
