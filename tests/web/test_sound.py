"""The music and effects, rendered offline and measured, and which screen plays them."""

import pytest
import pytest_asyncio
from msgspec.structs import replace

from fairtable.stream import Stream
from lanrace import games
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.screens.screen import ShownCue
from tests.web.stage import Stage
from tests.web.staged import NAMES, kit_of
from tests.web.staged_show import FAMILY, Crowd

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(600)]

AUDIBLE = 0.02
"""The level of a stretch, as its root mean square. This is 34 dB under full scale."""
UNCLIPPED = 0.98
STUDIO = """async () => {
  const names = ["band", "music", "pieces", "effects"];
  Object.assign(window, ...(await Promise.all(names.map((name) => import(`/static/sound/${name}.js`)))));
  const RATE = 22050;
  // `play` is called just ahead of each stretch, as on the page. Both volumes are at their top.
  window.record = async (stretches, stretchS, play) => {
    const frames = Math.ceil(stretchS * RATE), audio = new OfflineAudioContext(1, stretches * frames, RATE);
    const band = new Band(audio, limiter(audio));
    play(band, 0, 0);
    for (let n = 1; n < stretches; n++) {
      audio.suspend(n * stretchS - 0.05).then(() => (play(band, n, n * stretchS), audio.resume()));
    }
    const samples = (await audio.startRendering()).getChannelData(0);
    const level = (from, count) =>
      Math.sqrt(samples.subarray(from, from + count).reduce((sum, each) => sum + each * each, 0) / count);
    const twentieths = Array.from({length: samples.length / 1102}, (_, n) => level(n * 1102, 1102));
    return {
      peak: samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0),
      quietest: Math.min(...Array.from({length: stretches}, (_, n) => level(n * frames, frames))),
      loudest: Math.max(...twentieths),
      last: twentieths[twentieths.length - 1],
    };
  };
}"""
RECORD_PIECE = """([name, tight, most, effects]) => {
  const piece = PIECES[name], mute = new Proxy({}, {get: () => () => {}});
  const barS = playBar(mute, piece, {number: 0, at: 0, tight});
  return record(Math.min(most, barsOf(piece).length), barS, (band, number, at) => {
    playBar(band, piece, {number, at, tight});
    for (const kind of effects) EFFECTS[kind](band, at, {kind});
  }).then((levels) => ({...levels, barS}));
}"""
RECORD_EFFECTS = """async () => {
  const found = {};
  for (const [kind, effect] of Object.entries(EFFECTS)) {
    found[kind] = await record(1, 3, (band) => effect(band, 0, {kind}));
  }
  return found;
}"""
READ_SCORES = """() => Object.entries(PIECES).map(([name, piece]) => {
  const bars = barsOf(piece), parts = [piece.easy, piece.tight].flatMap(Object.values);
  const outside = ({chord, steps: [first]}) =>
    first !== "." && !chordOf(chord).some((note) => (pitchOf(first) - note) % 12 === 0);
  return {
    name,
    lengths: new Set([...bars.map(({steps}) => steps.length), ...parts.map((part) => part.length)]).size,
    tunes: new Set(bars.map(({steps}) => steps.join())).size,
    clashes: bars.filter(outside).length / bars.length,
  };
})"""
LISTEN = """async () => {
  const { Speaker } = await import("/static/sound/speaker.js"), { want } = Speaker.prototype;
  window.played = [];
  Speaker.prototype.play = (kind) => played.push(kind);
  Speaker.prototype.want = function (music) {
    window.speaker = this;
    want.call(this, music);
  };
}"""
PIECES = ("lobby", *games.REGISTRY)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def studio(chromium):
    stage = await Stage.open(chromium)
    await stage.page.evaluate(STUDIO)
    return stage.page


@pytest.mark.parametrize("bars", [3, pytest.param(999, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", PIECES)
async def test_every_bar_of_a_piece_is_audible_and_unclipped_and_it_quickens_near_the_end(studio, name, bars):
    easy, tight = [await studio.evaluate(RECORD_PIECE, [name, each, bars, []]) for each in (False, True)]
    for levels in (easy, tight):
        assert levels["quietest"] > AUDIBLE and levels["peak"] < UNCLIPPED
    assert tight["barS"] < 0.9 * easy["barS"]


async def test_every_effect_is_audible_unclipped_and_over_in_three_seconds(studio):
    found = await studio.evaluate(RECORD_EFFECTS)
    wrong = {
        kind: levels
        for kind, levels in found.items()
        if not (levels["loudest"] > AUDIBLE and levels["peak"] < UNCLIPPED and levels["last"] < 0.001)
    }
    assert len(found) > 30 and wrong == {}


async def test_the_loudest_effects_on_top_of_the_music_do_not_clip(studio):
    levels = await studio.evaluate(RECORD_PIECE, ["carts", True, 3, ["win", "skid", "finish", "place"]])
    assert levels["peak"] < UNCLIPPED


async def test_the_scores_keep_time_vary_and_fit_their_chords(studio):
    for score in await studio.evaluate(READ_SCORES):
        assert score["lengths"] == 1 and score["tunes"] >= 20 and score["clashes"] < 0.15, score


@pytest.mark.slow
@pytest.mark.parametrize("game", games.REGISTRY)
async def test_every_cue_of_a_game_has_an_effect_and_its_end_is_felt(studio, game):
    kit, stream, around = kit_of(game), Stream(b"sound"), Around(NAMES)
    playout, kinds, near_end = Playout(kit.rules, stream), set(), []
    for events in playout.steps(lambda view: kit.bot(view, "easy", stream)):
        kinds |= {cue.kind for cue in kit.presenter.tell(playout.view(None), around, events).cues}
        near_end.append(kit.presenter.scene(playout.view(None), around, ()).near_end)
    assert len(kinds) > 3 and kinds <= set(await studio.evaluate("Object.keys(EFFECTS)"))
    assert not near_end[0] and any(near_end)


async def heard(stage, screen, **changes):
    """The music and the effects, when seat 0 skids and seat 1 overtakes near the end."""
    cues = ShownCue(1, "skid", 0), ShownCue(2, "overtake", 1)
    playing = replace(screen.playing, cues=cues, scene=replace(screen.playing.scene, near_end=True))
    await stage.enter(replace(screen, **changes))
    await stage.page.evaluate("played = []")
    for _twice in range(2):
        await stage.show(replace(screen, playing=playing, **changes))
    return await stage.page.evaluate("[speaker.wanted, played]")


async def test_a_tv_plays_for_the_room_and_phones_keep_to_their_own_cues(chromium):
    phone, tv = await Stage.open(chromium), await Stage.open(chromium, "960x540", tv=True)
    for stage in (phone, tv):
        await stage.page.evaluate(LISTEN)
    screen, both = Crowd(FAMILY[:3]).last_move(), ["skid", "overtake"]
    music, second = {"piece": "plain", "tight": True}, replace(screen.lobby, people=screen.lobby.people[::-1])
    assert await heard(tv, screen) == [music, both]
    assert await heard(phone, screen, has_tv=True) == [None, ["skid"]]
    assert await heard(phone, screen) == [music, both]
    assert await heard(phone, screen, lobby=second) == [None, both]


async def test_music_and_effects_keep_their_own_volumes_and_the_band_stops_at_none(chromium):
    stage, screen = await Stage.open(chromium, clock=False), Crowd(FAMILY[:3]).moments()["lobby"].screen
    await stage.page.evaluate(LISTEN)
    await stage.enter(screen)
    await stage.tap("Menu")
    await stage.page.wait_for_function("speaker.performance?.number > 0")
    for name in ("Louder effects", *["Quieter music"] * 6):
        await stage.tap(name)
    assert await stage.page.evaluate("speaker.performance") is None
    fresh = "import('/static/sound/speaker.js').then(({Speaker}) => new Speaker().volumes)"
    assert await stage.page.evaluate(fresh) == {"music": 0, "effects": 10}
    await stage.page.context.close()
