// Finds a game's drawing code by its name, and gives it the view that kit.js describes.

const RETRY_MS = 2000;
const loaded = new Map();
/** A game with no drawing code is played by its prompt, buttons and log alone. */
const NO_BOARD = { draw: () => null };

/** The game's module, or null until it and its styles have come, when `ready` is called. */
export function boardModule(game, ready) {
  if (!loaded.has(game)) {
    loaded.set(game, null);
    load(game, "").then((module) => {
      loaded.set(game, module);
      ready();
    });
  }
  return loaded.get(game);
}

async function load(game, attempt) {
  const path = `/static/boards/${encodeURIComponent(game)}`;
  try {
    const [module] = await Promise.all([import(`${path}.js${attempt}`), loadStyles(`${path}.css`)]);
    return module;
  } catch (error) {
    if (await isMissing(`${path}.js`)) return NO_BOARD;
    console.error(error);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return load(game, `?${Date.now()}`); // A browser remembers a failed import by its address.
  }
}

/** A failed import does not say whether the file is missing or the Wi-Fi is down. */
function isMissing(url) {
  return fetch(url, { method: "HEAD" }).then(({ status }) => status === 404, () => false);
}

function loadStyles(href) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
}

export function boardView(app, playing = app.screen.playing) {
  const { scene, seats, seat, race } = playing;
  const actions = new Map(scene.actions.map((action) => [action.id, action]));
  return {
    board: scene.board,
    scene,
    seats,
    seat,
    race,
    tv: app.tv,
    cues: playing === app.screen.playing ? app.cues.running : playing === app.exhibition.playing ? app.exhibition.cues.running : [],
    ...app.boardSize,
    action: (id) => actions.get(id),
    press: (id) => app.board && app.press(id),
    pad: ({ width = app.boardSize.width, height = app.boardSize.height, corner = null } = {}) => app.inputs.openPad?.draw(width, height, corner),
    clockMs: () => app.raceClock.ms(),
    redraw: () => app.draw(),
  };
}
