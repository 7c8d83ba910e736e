/** Sounds, synthesised from tones and filtered noise. */

import { muted } from "./preferences.js";

const VOLUME = 0.22;

/** A voice is a wave (or noise), when it starts, how long it lasts, and its pitch from and to. */
const voice = (wave, at, seconds, from, to = from, loudness = 1) => ({
  wave,
  at,
  seconds,
  from,
  to,
  loudness,
});
const tune = (step, ...notes) =>
  notes.map((pitch, index) => voice("triangle", index * step, step * 2.4, pitch, pitch, 0.7));

const SOUNDS = {
  tap: [voice("sine", 0, 0.07, 520, 300, 0.8), voice("noise", 0, 0.03, 2500, 1500, 0.4)],
  move: [voice("noise", 0, 0.16, 500, 1400, 0.6), voice("sine", 0.1, 0.08, 260, 180, 0.7)],
  die: [0, 0.05, 0.11, 0.19].map((at) => voice("noise", at, 0.035, 3000 - at * 6000, 1400, 0.9)),
  shot: [voice("sawtooth", 0, 0.2, 1100, 160, 0.35)],
  hit: [voice("noise", 0, 0.22, 1500, 250, 1.6), voice("sine", 0, 0.18, 170, 60)],
  miss: [voice("sine", 0, 0.22, 420, 240, 0.5)],
  blast: [voice("noise", 0, 0.8, 700, 60, 3), voice("sine", 0, 0.6, 110, 35, 1.4)],
  shield: [voice("sine", 0, 0.35, 880, 990, 0.5), voice("sine", 0, 0.35, 1320, 1480, 0.3)],
  gain: tune(0.07, 587, 880),
  alarm: [0, 0.24].map((at) => voice("square", at, 0.2, 440, 620, 0.18)),
  turn: tune(0.11, 659, 784),
  win: tune(0.13, 523, 659, 784, 1047),
  loss: tune(0.2, 392, 330, 262),
};

let audio;
let hiss;

function noise() {
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  return new AudioBufferSourceNode(audio, { buffer: hiss });
}

function playVoice({ wave, at, seconds, from, to, loudness }) {
  const [start, end] = [audio.currentTime + at, audio.currentTime + at + seconds];
  const source = wave === "noise" ? noise() : new OscillatorNode(audio, { type: wave });
  const pitched =
    wave === "noise" ? source.connect(new BiquadFilterNode(audio, { type: "bandpass" })) : source;
  const envelope = new GainNode(audio, { gain: 0 });
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(VOLUME * loudness, start + 0.005)
    .exponentialRampToValueAtTime(0.001, end);
  pitched.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(end);
}

/** Play the sound of this name. Browsers allow none before the first tap or key. */
export function sound(name) {
  if (!SOUNDS[name] || muted.get() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  SOUNDS[name].forEach(playVoice);
}
