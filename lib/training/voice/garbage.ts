// Synthetic sounds that a telephone line carries besides speech. The model learns garbage from these.
import { SAMPLE_RATE_HZ } from '../../call/recording.js';
import { pick, type Random } from '../../learn/random.js';
import { applyFilters, bell, lowPass } from '../../signal/filter.js';
import { noise } from './effects.js';
import { between } from './lines.js';

interface Note {
  startSeconds: number;
  seconds: number;
  gain: number;
  attackSeconds: number;
  /** The time in which it falls by a factor of e. */
  decaySeconds: number;
}

const CYCLE = 512;
const KEY_ROWS_HZ = [697, 770, 852, 941];
const KEY_COLUMNS_HZ = [1209, 1336, 1477, 1633];
const SCALE = [0, 2, 4, 5, 7, 9, 11];

/** Adds `sound`, from the note's start, under the note's envelope. */
function play(out: Float32Array, note: Note, sound: (length: number) => Float32Array): void {
  const start = Math.floor(note.startSeconds * SAMPLE_RATE_HZ);
  const length = Math.max(0, Math.min(out.length - start, Math.floor(note.seconds * SAMPLE_RATE_HZ)));
  const samples = sound(length);
  const fall = Math.exp(-1 / (note.decaySeconds * SAMPLE_RATE_HZ));
  const attack = note.attackSeconds * SAMPLE_RATE_HZ;
  for (let i = 0, gain = note.gain; i < length; i++, gain *= fall) {
    out[start + i] += gain * Math.min(1, i / attack, (length - i) / 60) * samples[i];
  }
}

/** One cycle of a waveform whose harmonics have these amplitudes. */
function waveform(amplitudes: number[]): Float32Array {
  const cycle = new Float32Array(CYCLE + 1);
  amplitudes.forEach((amplitude, n) => {
    for (let i = 0; i <= CYCLE; i++) cycle[i] += amplitude * Math.sin((2 * Math.PI * (n + 1) * i) / CYCLE);
  });
  return cycle;
}

/** `bend` gives the ratio to `hz` at a time in seconds. */
function tone(cycle: Float32Array, hz: number, bend = (_seconds: number) => 1) {
  return (length: number) => {
    const out = new Float32Array(length);
    for (let i = 0, phase = 0, step = 0; i < length; i++) {
      if (i % 32 === 0) step = (CYCLE * hz * bend(i / SAMPLE_RATE_HZ)) / SAMPLE_RATE_HZ;
      const at = Math.floor(phase);
      out[i] = cycle[at] + (phase - at) * (cycle[at + 1] - cycle[at]);
      phase += step;
      if (phase >= CYCLE) phase -= CYCLE;
    }
    return out;
  };
}

function instrument(highestHz: number, random: Random): Float32Array {
  const rollOff = between(0.3, 2.5, random);
  const length = Math.max(1, Math.min(16, Math.floor(3900 / highestHz)));
  return waveform(Array.from({ length }, (_, n) => between(0.2, 1, random) / (n + 1) ** rollOff));
}

/** Key tones, and the cadences of ringing, engaged and warning tones, pure or buzzing, steady or warbling. */
function signals(out: Float32Array, random: Random): void {
  const keys = random() < 0.3;
  const base = 2 ** between(6.5, 11.3, random);
  const steady = random() < 0.5 ? [base] : [base, base + between(20, 180, random)];
  const cycle = keys || random() < 0.5 ? waveform([1]) : instrument(base + 180, random);
  const [depth, rateHz] = [random() < 0.2 ? between(0.05, 0.3, random) : 0, 2 ** between(-1, 4.5, random)];
  const bend = (seconds: number) => 1 + depth * Math.sin(2 * Math.PI * rateHz * seconds);
  const seconds = keys ? between(0.07, 0.3, random) : 2 ** between(-3, 1.5, random);
  const period = seconds + 2 ** between(-4, -0.5, random);
  for (let startSeconds = 0.05; startSeconds * SAMPLE_RATE_HZ < out.length; startSeconds += period) {
    const note = { startSeconds, seconds, gain: 1, attackSeconds: 0.003, decaySeconds: Infinity };
    for (const hz of keys ? [pick(KEY_ROWS_HZ, random), pick(KEY_COLUMNS_HZ, random)] : steady) {
      play(out, note, tone(cycle, hz, keys ? undefined : bend));
    }
  }
}

/** A few instruments in one key, plucked or sustained, often over drums. */
function music(out: Float32Array, random: Random): void {
  const beat = between(0.12, 0.4, random);
  const rootHz = 2 ** between(5.8, 6.8, random);
  const end = out.length / SAMPLE_RATE_HZ;
  for (let parts = 1 + Math.floor(5 * random()); parts > 0; parts--) {
    const lowestHz = rootHz * pick([1, 2, 2, 4, 4, 8], random);
    const cycle = instrument(2 * lowestHz, random);
    const beats = pick([1, 1, 2, 2, 4, 8], random);
    const vibrato = random() < 0.3 ? between(0, 0.015, random) : 0;
    const bend = (seconds: number) => 1 + vibrato * Math.sin(35 * seconds);
    const voice = {
      seconds: beat * beats * between(0.6, 2, random),
      gain: between(0.3, 1, random),
      attackSeconds: 2 ** between(-8, -3, random),
      decaySeconds: 2 ** between(-3.5, 2, random),
    };
    for (let startSeconds = 0; startSeconds < end; startSeconds += beat * beats) {
      if (random() < 0.15) continue;
      play(out, { ...voice, startSeconds }, tone(cycle, lowestHz * 2 ** (pick(SCALE, random) / 12), bend));
    }
  }
  const drums = Math.max(0, between(-0.6, 1, random));
  for (let startSeconds = 0; drums > 0 && startSeconds < end; startSeconds += beat * pick([1, 2], random)) {
    const hit = {
      startSeconds,
      seconds: 0.25,
      gain: drums * random(),
      attackSeconds: 0.001,
      decaySeconds: between(0.02, 0.1, random),
    };
    play(out, hit, (length) => noise(length, pick([0, 0.6, 0.95], random), random));
  }
}

/** Coughs, knocks and rustles: bursts of noise through resonances, some with a grunt of voice in them. */
function bursts(out: Float32Array, random: Random): void {
  const throat = [
    bell(between(300, 900, random), 3, 16),
    bell(between(1100, 2600, random), 3, 12),
    lowPass(between(1200, 3800, random), 0.7),
  ];
  const grunt = Math.max(0, between(-0.5, 1.5, random));
  const cycle = instrument(400, random);
  const end = Math.min(out.length / SAMPLE_RATE_HZ, between(0.2, 2, random));
  for (let startSeconds = 0.05; startSeconds < end; startSeconds += between(0.2, 0.6, random)) {
    const burst = {
      startSeconds,
      seconds: 0.45,
      gain: between(0.4, 1, random),
      attackSeconds: between(0.002, 0.02, random),
      decaySeconds: between(0.04, 0.16, random),
    };
    play(out, burst, (length) => noise(length, 0.5, random));
    const rough = (seconds: number) => Math.exp(-seconds) * between(0.88, 1.12, random);
    const voice = { ...burst, gain: burst.gain * grunt, startSeconds: startSeconds + 0.1 * random() };
    play(out, voice, tone(cycle, between(140, 400, random), rough));
  }
  out.set(applyFilters(out, throat));
}

/** Hiss, rumble and whistling wind, sometimes with the hum of a motor. */
function background(out: Float32Array, random: Random): void {
  const resonance = bell(2 ** between(7, 11, random), between(1, 8, random), between(0, 25, random));
  out.set(applyFilters(noise(out.length, between(0, 0.98, random), random), [resonance]));
  const hum = {
    startSeconds: 0,
    seconds: 10,
    gain: between(0, 5, random),
    attackSeconds: 0.01,
    decaySeconds: Infinity,
  };
  if (random() < 0.5) play(out, hum, tone(instrument(200, random), between(50, 200, random)));
}

export function synthesiseGarbage(random: Random): Float32Array {
  const out = new Float32Array(Math.floor(between(0.6, 4, random) * SAMPLE_RATE_HZ));
  pick([music, music, music, music, signals, signals, bursts, bursts, background], random)(out, random);
  return out;
}
