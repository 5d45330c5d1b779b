// The band: a fairground organ, a music box, a tuba, a steam whistle and a few drums, all synthesised.

/** @typedef {{ at: number, seconds: number, level: number }} Stroke When it sounds, for how long and how loudly. */
/** @typedef {"organ" | "box" | "tuba" | "whistle"} Voice */

const ORGAN_PIPES = [0, 1, 0.55, 0.35, 0.28, 0.08, 0.12, 0.02, 0.07];
const SILENT = 0.0001;
/** @type {Record<string, number>} */
const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };

/**
 * The MIDI number of a note such as `C4`, `F#5` or `Bb3`.
 * @param {string} name
 */
export function pitchOf(name) {
  const [, letter, sign, octave] = name.match(/^([A-G])([#b]?)(\d)$/) ?? [];
  if (!letter) throw new Error(`${name} is not a note.`);
  const shift = sign === "#" ? 1 : sign === "b" ? -1 : 0;
  return 12 * (Number(octave) + 1) + SEMITONES[letter] + shift;
}

/** @param {number} pitch */
const hertz = (pitch) => 440 * 2 ** ((pitch - 69) / 12);

/**
 * The way to the loudspeaker. It holds the level down when much sounds at once.
 * @param {BaseAudioContext} audio
 */
export function limiter(audio) {
  const node = new DynamicsCompressorNode(audio, { threshold: -12, knee: 6, ratio: 20, attack: 0.001, release: 0.15 });
  node.connect(new GainNode(audio, { gain: 0.85 })).connect(audio.destination);
  return node;
}

export class Band {
  /**
   * @param {BaseAudioContext} audio
   * @param {AudioNode} out
   */
  constructor(audio, out) {
    this.audio = audio;
    this.out = out;
    this.pipes = new PeriodicWave(audio, { imag: ORGAN_PIPES, real: ORGAN_PIPES.map(() => 0) });
    this.hiss = noiseFor(audio);
  }

  /**
   * Two ranks of pipes, a little out of tune with each other, give the fairground's shimmer.
   * @param {number} pitch
   * @param {Stroke} stroke
   */
  organ(pitch, stroke) {
    const swell = this.held({ ...stroke, level: stroke.level * 0.55 }, 0.012);
    for (const detune of [-5, 6]) this.run(new OscillatorNode(this.audio, { periodicWave: this.pipes, frequency: hertz(pitch), detune }), swell, stroke);
  }

  /**
   * One rank is enough for the chords.
   * @param {number[]} pitches
   * @param {Stroke} stroke
   */
  chord(pitches, stroke) {
    const swell = this.held(stroke, 0.012);
    for (const pitch of pitches) this.run(new OscillatorNode(this.audio, { periodicWave: this.pipes, frequency: hertz(pitch) }), swell, stroke);
  }

  /**
   * A tine rings on whatever the note's length, with a high partial that dies at once.
   * @param {number} pitch
   * @param {Stroke} stroke
   */
  box(pitch, { at, seconds, level }) {
    const ring = { at, seconds: Math.min(1.4, seconds + 0.6), level: level * 1.3 };
    const ping = { at, seconds: 0.15, level: level * 0.3 };
    this.run(new OscillatorNode(this.audio, { frequency: hertz(pitch) }), this.struck(ring), ring);
    this.run(new OscillatorNode(this.audio, { frequency: hertz(pitch) * 4 }), this.struck(ping), ping);
  }

  /**
   * It keeps enough overtones to be heard from a phone, which cannot sound its root.
   * @param {number} pitch
   * @param {Stroke} stroke
   */
  tuba(pitch, stroke) {
    const bell = new BiquadFilterNode(this.audio, { type: "lowpass", Q: 2 });
    bell.frequency.setValueAtTime(hertz(pitch) * 2, stroke.at);
    bell.frequency.linearRampToValueAtTime(hertz(pitch) * 7, stroke.at + 0.04);
    bell.frequency.linearRampToValueAtTime(hertz(pitch) * 3, stroke.at + stroke.seconds + 0.05);
    bell.connect(this.held(stroke, 0.02));
    this.run(new OscillatorNode(this.audio, { type: "sawtooth", frequency: hertz(pitch) }), bell, stroke);
  }

  /**
   * It scoops up to its note as the steam builds.
   * @param {number} pitch
   * @param {Stroke} stroke
   */
  whistle(pitch, stroke) {
    const pipe = new OscillatorNode(this.audio, { type: "triangle", frequency: hertz(pitch) });
    pipe.detune.setValueAtTime(-90, stroke.at);
    pipe.detune.linearRampToValueAtTime(0, stroke.at + 0.05);
    this.run(pipe, this.held(stroke, 0.03), stroke);
    this.steam(hertz(pitch) * 2, hertz(pitch) * 2, { ...stroke, level: stroke.level * 0.5 }, 6);
  }

  /**
   * A tone that glides from one pitch to another.
   * @param {number} from
   * @param {number} to
   * @param {Stroke} stroke
   * @param {OscillatorType} [type]
   */
  slide(from, to, stroke, type = "triangle") {
    const tone = new OscillatorNode(this.audio, { type });
    glide(tone.frequency, hertz(from), hertz(to), stroke);
    this.run(tone, this.held(stroke, 0.01), stroke);
  }

  /**
   * Noise, whose colour glides between two frequencies.
   * @param {number} fromHz
   * @param {number} toHz
   * @param {Stroke} stroke
   */
  steam(fromHz, toHz, stroke, sharpness = 1) {
    const filter = new BiquadFilterNode(this.audio, { type: "bandpass", Q: sharpness });
    glide(filter.frequency, fromHz, toHz, stroke);
    filter.connect(stroke.seconds < 0.2 ? this.struck(stroke) : this.swelling(stroke));
    this.run(new AudioBufferSourceNode(this.audio, { buffer: this.hiss, loop: true }), filter, stroke);
  }

  /**
   * @param {number} at
   * @param {number} level
   */
  drum(at, level) {
    const stroke = { at, seconds: 0.2, level };
    const skin = new OscillatorNode(this.audio);
    glide(skin.frequency, 190, 50, { ...stroke, seconds: 0.1 });
    this.run(skin, this.struck(stroke), stroke);
  }

  /**
   * @param {number} at
   * @param {number} level
   */
  snare(at, level) {
    this.steam(3200, 2200, { at, seconds: 0.11, level }, 0.6);
  }

  /**
   * A wood block.
   * @param {number} at
   * @param {number} level
   */
  tick(at, level, pitch = 84) {
    const stroke = { at, seconds: 0.07, level };
    this.run(new OscillatorNode(this.audio, { type: "triangle", frequency: hertz(pitch) }), this.struck(stroke), stroke);
  }

  /**
   * @param {Stroke} stroke
   * @param {number} attack
   */
  held({ at, seconds, level }, attack) {
    const node = this.envelope(at);
    node.gain.linearRampToValueAtTime(level, at + attack);
    node.gain.linearRampToValueAtTime(level * 0.7, at + Math.max(attack, seconds));
    node.gain.linearRampToValueAtTime(0, at + Math.max(attack, seconds) + 0.04);
    return node;
  }

  /** @param {Stroke} stroke */
  struck({ at, seconds, level }) {
    const node = this.envelope(at);
    node.gain.linearRampToValueAtTime(level, at + 0.004);
    node.gain.exponentialRampToValueAtTime(Math.max(SILENT, level / 100), at + seconds);
    node.gain.linearRampToValueAtTime(0, at + seconds + 0.02);
    return node;
  }

  /** @param {Stroke} stroke */
  swelling({ at, seconds, level }) {
    const node = this.envelope(at);
    node.gain.linearRampToValueAtTime(level, at + seconds * 0.3);
    node.gain.linearRampToValueAtTime(0, at + seconds);
    return node;
  }

  /** @param {number} at */
  envelope(at) {
    const node = new GainNode(this.audio, { gain: 0 });
    node.gain.setValueAtTime(0, at);
    node.connect(this.out);
    return node;
  }

  /**
   * @param {AudioScheduledSourceNode} source
   * @param {AudioNode} into
   * @param {Stroke} stroke
   */
  run(source, into, { at, seconds }) {
    source.connect(into);
    source.start(at);
    source.stop(at + seconds + 0.08);
  }
}

/**
 * @param {AudioParam} value
 * @param {number} from
 * @param {number} to
 * @param {Stroke} stroke
 */
function glide(value, from, to, { at, seconds }) {
  value.setValueAtTime(from, at);
  value.exponentialRampToValueAtTime(to, at + seconds);
}

/**
 * A second of noise. It is the same every time, so that a sound's level is too.
 * @param {BaseAudioContext} audio
 */
function noiseFor(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  let state = 1;
  for (let index = 0; index < samples.length; index++) {
    state = (state * 48271) % 2147483647;
    samples[index] = state / 1073741824 - 1;
  }
  return buffer;
}
