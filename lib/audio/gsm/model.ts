/** The 16-bit arithmetic of GSM 6.10 (ETSI EN 300 961) that its decoder and encoder share. */
import { FILTER_ORDER, PULSES, SUBFRAME_SAMPLES } from './frame.js';

export const MIN_LAG = 40;
export const MAX_LAG = 120;
export const LONG_TERM_GAINS = [3277, 11469, 21299, 32767];
export const EMPHASIS = 28180;

/** How each log-area ratio is quantised. */
export const RATIO_INVERSE_SLOPES = [13107, 13107, 13107, 13107, 19223, 17476, 31454, 29708];
export const RATIO_OFFSETS = [0, 0, 2048, -2560, 94, -1792, -341, -1144];
export const RATIO_MIDPOINTS = [32, 32, 16, 16, 8, 8, 4, 4];

/** The filter moves from the last frame's to this one's in four stretches, between these samples. */
export const STRETCH_EDGES = [0, 13, 27, 40, 160];

/** Overflow is rare, so a branch is quicker here than `min` and `max`. */
export function saturate(value: number): number {
  if ((value << 16) >> 16 === value) return value;
  return value < 0 ? -32768 : 32767;
}

export function multiply(a: number, b: number): number {
  return (Math.imul(a, b) + 16384) >> 15;
}

function pulseLevel(scale: number, code: number): number {
  let exponent = scale > 15 ? (scale >> 3) - 1 : 0;
  let mantissa = scale - (exponent << 3);
  for (; mantissa < 8; exponent--) mantissa = (mantissa << 1) | 1;
  const shift = 6 - exponent;
  return (multiply(((mantissa + 1) << 11) - 1, (2 * code - 7) << 12) + ((1 << shift) >> 1)) >> shift;
}

/** A pulse's size, at 8 × its subframe's scale + its code. */
export const PULSE_LEVELS = new Int16Array(64 * 8).map((_, i) => pulseLevel(i >> 3, i & 7));

/** Rebuilds one subframe of the excitation at `start`, from its fields at `at` and the excitation before it. */
export function excite(fields: ArrayLike<number>, at: number, excitation: Int16Array, start: number): void {
  const lag = Math.min(MAX_LAG, Math.max(MIN_LAG, fields[at]));
  const gain = LONG_TERM_GAINS[fields[at + 1]];
  for (let i = start; i < start + SUBFRAME_SAMPLES; i++) excitation[i] = multiply(gain, excitation[i - lag]);
  const levels = 8 * fields[at + 3];
  for (let pulse = 0, i = start + fields[at + 2]; pulse < PULSES; pulse++, i += 3) {
    excitation[i] = saturate(excitation[i] + PULSE_LEVELS[levels + fields[at + 4 + pulse]]);
  }
}

function reflectionOf(ratio: number): number {
  const size = Math.abs(ratio);
  const reflection = size < 11059 ? size << 1 : size < 20070 ? size + 11059 : saturate((size >> 2) + 26112);
  return ratio < 0 ? -reflection : reflection;
}

/** Turns each frame's fields into the reflection coefficients of its four stretches, one after another. */
export function startFilter(): (fields: ArrayLike<number>) => Int16Array {
  const ratios = new Int16Array(FILTER_ORDER);
  const reflections = new Int16Array(4 * FILTER_ORDER);
  return (fields) => {
    for (let i = 0; i < FILTER_ORDER; i++) {
      const last = ratios[i];
      const centred = saturate(((fields[i] - RATIO_MIDPOINTS[i]) << 10) - 2 * RATIO_OFFSETS[i]);
      const next = saturate(2 * multiply(RATIO_INVERSE_SLOPES[i], centred));
      reflections[i] = reflectionOf((last >> 2) + (next >> 2) + (last >> 1));
      reflections[i + FILTER_ORDER] = reflectionOf((last >> 1) + (next >> 1));
      reflections[i + 2 * FILTER_ORDER] = reflectionOf((last >> 2) + (next >> 2) + (next >> 1));
      reflections[i + 3 * FILTER_ORDER] = reflectionOf(next);
      ratios[i] = next;
    }
    return reflections;
  };
}
