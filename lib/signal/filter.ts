import { RATE_HZ } from './layout.js';

/** A second-order section, scaled so that a0 is 1. */
export type Biquad = [b0: number, b1: number, b2: number, a1: number, a2: number];

/** The bilinear transform of (high s² + band s / q + low) / (s² + s / q + 1), with its corner at `hz`. */
function section(hz: number, q: number, high: number, band: number, low: number): Biquad {
  const k = Math.tan((Math.PI * hz) / RATE_HZ);
  const a0 = 1 + k / q + k * k;
  return [
    (high + (band * k) / q + low * k * k) / a0,
    (2 * (low * k * k - high)) / a0,
    (high - (band * k) / q + low * k * k) / a0,
    (2 * (k * k - 1)) / a0,
    (1 - k / q + k * k) / a0,
  ];
}

export const highPass = (hz: number, q: number) => section(hz, q, 1, 0, 0);
export const lowPass = (hz: number, q: number) => section(hz, q, 0, 0, 1);
export const bell = (hz: number, q: number, gainDb: number) =>
  section(hz, q * 10 ** (gainDb / 40), 1, 10 ** (gainDb / 20), 1);
/** A gentle slope through `hz` that leaves the treble `gainDb` above the bass. */
export const tilt = (hz: number, gainDb: number) =>
  section(hz, 0.4, 10 ** (gainDb / 40), 1, 10 ** (-gainDb / 40));

/** Fourth-order Butterworth edges. */
export function bandPass(lowHz: number, highHz: number): Biquad[] {
  return [0.5412, 1.3066].flatMap((q) => [highPass(lowHz, q), lowPass(highHz, q)]);
}

export function applyFilters(samples: Float32Array, sections: Biquad[]): Float32Array {
  const out = samples.slice();
  for (const biquad of sections) filterInPlace(out, biquad);
  return out;
}

function filterInPlace(samples: Float32Array, [b0, b1, b2, a1, a2]: Biquad): void {
  let first = 0;
  let second = 0;
  for (let i = 0; i < samples.length; i++) {
    // The offset keeps a decaying tail out of the denormal numbers, which are slow.
    const input = samples[i] + 1e-20;
    const output = b0 * input + first;
    first = b1 * input + second - a1 * output;
    second = b2 * input - a2 * output;
    samples[i] = output;
  }
}
