// The table's sound cues, as a few notes each. Browsers allow sound only after a first touch or key.

const TUNES = {
  turn: [660, 880],
  reveal: [392, 523, 659],
  move: [196, 247],
  good: [523, 659, 784, 1047],
  bad: [311, 233, 165],
  finish: [523, 523, 523, 659, 784, 659, 784, 1047],
  tick: [990],
};
const NOTE_S = 0.09;

let audio = null;

function allow() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, allow, { capture: true });

export function play(cue) {
  if (cue === "turn" && audio) navigator.vibrate?.(60);
  if (audio?.state !== "running") return;
  TUNES[cue]?.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_S;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(0.2, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_S);
  });
}
