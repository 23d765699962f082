/** The standard's analysis in floating point: valid frames that sound like a handset's, though not its very bits. */
import { FILTER_ORDER, FRAME_SAMPLES, PULSES, packRaw, RAW_FRAME_BYTES, SUBFRAME_SAMPLES } from './frame.js';
import {
  EMPHASIS,
  excite,
  LONG_TERM_GAINS,
  MAX_LAG,
  MIN_LAG,
  PULSE_LEVELS,
  RATIO_INVERSE_SLOPES,
  RATIO_MIDPOINTS,
  RATIO_OFFSETS,
  STRETCH_EDGES,
  startFilter,
} from './model.js';

const OFFSET_POLE = 32735 / 32768;
const GAIN_THRESHOLDS = [0.2, 0.5, 0.8];
const WEIGHTING = [-134, -374, 0, 2054, 5741, 8192, 5741, 2054, 0, -374, -134].map((tap) => tap / 8192);

const clamp = (value: number, highest: number) => Math.max(0, Math.min(highest, value));

/** Removes any offset and lifts the treble, at the codec's scale of half of 16 bits. */
function prepare(samples: Float32Array, length: number): Float64Array {
  const prepared = new Float64Array(length);
  for (let i = 0, lastInput = 0, last = 0; i < samples.length; i++) {
    const input = 4 * (clamp(Math.floor(samples[i] * 4096) + 4096, 8191) - 4096);
    const level = input - lastInput + OFFSET_POLE * last;
    prepared[i] = level - (EMPHASIS / 32768) * last;
    lastInput = input;
    last = level;
  }
  return prepared;
}

function dot(
  a: ArrayLike<number>,
  aStart: number,
  b: ArrayLike<number>,
  bStart: number,
  count: number,
): number {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += a[aStart + i] * b[bStart + i];
  return sum;
}

/** The coded log-area ratios, by Schur's recursion on the autocorrelation. */
function codeFilter(frame: Float64Array): number[] {
  const forward = Array.from({ length: FILTER_ORDER + 1 }, (_, lag) =>
    dot(frame, 0, frame, lag, FRAME_SAMPLES - lag),
  );
  // Without the noise that 16-bit rounding would add, near-silence gets a filter that rings.
  forward[0] += FRAME_SAMPLES;
  const backward = [...forward];
  return RATIO_MIDPOINTS.map((midpoint, stage) => {
    const reflection = -forward[stage + 1] / backward[0];
    for (let i = 0; i < FILTER_ORDER - stage; i++) {
      const ahead = forward[stage + 1 + i];
      forward[stage + 1 + i] += reflection * backward[i];
      backward[i] += reflection * ahead;
    }
    const size = Math.abs(reflection);
    const ratio = Math.sign(reflection) * Math.max(size, 2 * size - 0.675, 8 * size - 6.375);
    const code = (ratio * 2 ** 18) / RATIO_INVERSE_SLOPES[stage] + RATIO_OFFSETS[stage] / 512;
    return clamp(Math.round(code) + midpoint, 2 * midpoint - 1);
  });
}

/** Replaces the frame with what the filter does not predict. */
function whiten(frame: Float64Array, reflections: Int16Array, lattice: Float64Array): void {
  for (let stretch = 0; stretch < 4; stretch++) {
    for (let i = STRETCH_EDGES[stretch]; i < STRETCH_EDGES[stretch + 1]; i++) {
      for (let stage = 0, backward = frame[i]; stage < FILTER_ORDER; stage++) {
        const reflection = reflections[stretch * FILTER_ORDER + stage] / 32768;
        const delayed = lattice[stage];
        lattice[stage] = backward;
        backward = delayed + reflection * frame[i];
        frame[i] += reflection * delayed;
      }
    }
  }
}

/** Finds the best lag and gain, and takes what they predict out of `residual`. */
function codeLongTerm(residual: Float64Array, excitation: Int16Array, start: number): number[] {
  let lag = MIN_LAG;
  let best = 0;
  for (let tried = MIN_LAG; tried <= MAX_LAG; tried++) {
    let match = 0;
    for (let i = 0; i < SUBFRAME_SAMPLES; i++) match += residual[i] * excitation[start - tried + i];
    if (match > best) [lag, best] = [tried, match];
  }
  const power = dot(excitation, start - lag, excitation, start - lag, SUBFRAME_SAMPLES);
  const gain = GAIN_THRESHOLDS.filter((threshold) => best > threshold * power).length;
  for (let i = 0; i < SUBFRAME_SAMPLES; i++)
    residual[i] -= (LONG_TERM_GAINS[gain] / 32768) * excitation[start - lag + i];
  return [lag, gain];
}

/** Keeps the strongest of four grids of every third sample, in three bits each. */
function codePulses(residual: Float64Array): number[] {
  const grids: number[][] = [[], [], [], []];
  for (let i = 0; i < SUBFRAME_SAMPLES; i++) {
    let smooth = 0;
    for (let at = Math.max(0, i - 5); at < Math.min(SUBFRAME_SAMPLES, i + 6); at++)
      smooth += WEIGHTING[at - i + 5] * residual[at];
    if (i < 3 * PULSES) grids[i % 3].push(smooth);
    if (i % 3 === 0 && i > 0) grids[3].push(smooth);
  }
  const powers = grids.map((pulses) => pulses.reduce((sum, pulse) => sum + pulse * pulse, 0));
  const grid = powers.indexOf(Math.max(...powers));
  const peak = Math.min(32767, Math.max(...grids[grid].map(Math.abs)));
  const exponent = Math.max(0, 23 - Math.clz32(peak));
  const scale = (peak >> (exponent + 5)) + 8 * exponent;
  const step = PULSE_LEVELS[8 * scale + 7] / 3.5;
  return [grid, scale, ...grids[grid].map((pulse) => clamp(Math.floor(pulse / step) + 4, 7))];
}

/** Headerless frames, as `decodeGsm` reads them. The last is filled up with silence. */
export function encodeGsm(samples: Float32Array): Uint8Array {
  const frames = Math.ceil(samples.length / FRAME_SAMPLES);
  const prepared = prepare(samples, frames * FRAME_SAMPLES);
  const bytes = new Uint8Array(frames * RAW_FRAME_BYTES);
  const filter = startFilter();
  const lattice = new Float64Array(FILTER_ORDER);
  const excitation = new Int16Array(MAX_LAG + FRAME_SAMPLES);
  for (let index = 0; index < frames; index++) {
    const frame = prepared.subarray(index * FRAME_SAMPLES, (index + 1) * FRAME_SAMPLES);
    const fields = codeFilter(frame);
    whiten(frame, filter(fields), lattice);
    for (let start = 0; start < FRAME_SAMPLES; start += SUBFRAME_SAMPLES) {
      const residual = frame.subarray(start, start + SUBFRAME_SAMPLES);
      const at = fields.length;
      fields.push(...codeLongTerm(residual, excitation, MAX_LAG + start), ...codePulses(residual));
      excite(fields, at, excitation, MAX_LAG + start);
    }
    excitation.copyWithin(0, FRAME_SAMPLES);
    packRaw(fields, bytes, index);
  }
  return bytes;
}
