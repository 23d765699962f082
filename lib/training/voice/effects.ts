import { SAMPLE_RATE_HZ } from '../../call/recording.js';
import { type Random, seededRandom } from '../../learn/random.js';

export function rootMeanSquare(samples: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += samples[i] * samples[i];
  return Math.sqrt(sum / Math.max(1, samples.length));
}

export function peakOf(samples: Float32Array): number {
  let peak = 0;
  for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
  return peak;
}

export function scaled(samples: Float32Array, gain: number): Float32Array {
  const out = new Float32Array(samples.length);
  for (let i = 0; i < out.length; i++) out[i] = gain * samples[i];
  return out;
}

let noiseTable: Float32Array | undefined;

/** Noise of unit power. `colour` runs from 0, white, toward 1, a rumble. */
export function noise(length: number, colour: number, random: Random): Float32Array {
  const draw = seededRandom(1);
  noiseTable ??= Float32Array.from({ length: 1 << 18 }, () => 2 * (draw() + draw() + draw() - 1.5));
  const table = noiseTable;
  const offset = Math.floor(random() * table.length);
  const fresh = Math.sqrt(1 - colour * colour);
  const out = new Float32Array(length);
  for (let i = 0, value = 0; i < length; i++) {
    value = colour * value + fresh * table[(offset + i) & (table.length - 1)];
    out[i] = value;
  }
  return out;
}

export function addNoise(samples: Float32Array, snrDb: number, colour: number, random: Random): Float32Array {
  const gain = rootMeanSquare(samples) * 10 ** (-snrDb / 20);
  const out = noise(samples.length, colour, random);
  for (let i = 0; i < out.length; i++) out[i] = samples[i] + gain * out[i];
  return out;
}

/** Plays faster or slower, by cubic interpolation, which sounds like a smaller or a larger speaker. */
export function changeSpeed(samples: Float32Array, ratio: number): Float32Array {
  const out = new Float32Array(Math.max(0, Math.floor((samples.length - 3) / ratio)));
  for (let i = 0; i < out.length; i++) {
    const at = Math.floor(i * ratio);
    const t = i * ratio - at;
    const a = samples[at];
    const b = samples[at + 1];
    const c = samples[at + 2];
    const d = samples[at + 3];
    out[i] = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }
  return out;
}

const ECHOES = 5;

/** Reverberation from parallel feedback delays, each falling by 60 dB in `decaySeconds`. */
export function addRoom(
  samples: Float32Array,
  decaySeconds: number,
  wet: number,
  random: Random,
): Float32Array {
  const out = samples.slice();
  for (let echo = 0; echo < ECHOES; echo++) {
    const delay = Math.round((0.007 + 0.04 * random()) * SAMPLE_RATE_HZ);
    const feedback = (echo % 2 ? -1 : 1) * 10 ** ((-3 * delay) / (decaySeconds * SAMPLE_RATE_HZ));
    const tail = new Float32Array(samples.length);
    for (let i = delay; i < tail.length; i++) {
      tail[i] = feedback * (samples[i - delay] + tail[i - delay]);
      out[i] += (wet / 2) * tail[i];
    }
  }
  return out;
}

const GAIN_BLOCK = 32;

/** Automatic gain control for a negative `slope` (dB of gain a dB of level), a noise suppressor for a positive one. */
export function controlGain(samples: Float32Array, slope: number, releaseSeconds: number): Float32Array {
  const reference = rootMeanSquare(samples) + 1e-9;
  const release = Math.exp(-GAIN_BLOCK / (releaseSeconds * SAMPLE_RATE_HZ));
  const out = new Float32Array(samples.length);
  let envelope = reference;
  let gain = 1;
  for (let start = 0; start < samples.length; start += GAIN_BLOCK) {
    const end = Math.min(samples.length, start + GAIN_BLOCK);
    let level = 0;
    for (let i = start; i < end; i++) level = Math.max(level, Math.abs(samples[i]) / 2);
    envelope = level > envelope ? (level + envelope) / 2 : Math.max(level, envelope * release);
    const relative = Math.max(0.05, envelope / reference);
    const step = ((slope > 0 ? Math.min(1, relative) : relative) ** slope - gain) / GAIN_BLOCK;
    for (let i = start; i < end; i++) {
      gain += step;
      out[i] = gain * samples[i];
    }
  }
  return out;
}

/** Overload: flattens everything past `share` of the peak. */
export function clip(samples: Float32Array, share: number): Float32Array {
  const limit = share * peakOf(samples);
  return samples.map((sample) => Math.max(-limit, Math.min(limit, sample)));
}
