import { WINDOW_SAMPLES } from '../layout';
import { add, all, at, mul, put, sub } from './lanes';

/** A real transform of 512 points is a complex one of 256, and one pass that untangles it. */
export const BINS = 256;
export const BIN_HZ: f32 = 15.625;

export const power = memory.data(BINS * 16, 16);

/** Real and imaginary parts in turn, which is just the order of the samples. */
const work = memory.data(BINS * 32, 16);
const taper = memory.data(WINDOW_SAMPLES * 4, 16);
const twiddles = memory.data(2 * BINS * 8, 16);
const reversed = memory.data(BINS);

export function prepareFft(): void {
  for (let i = 0; i < WINDOW_SAMPLES; i++) {
    store<f32>(taper + 4 * i, <f32>Math.sin((Math.PI * (i + 0.5)) / WINDOW_SAMPLES) ** 1.5);
  }
  for (let i = 0; i < 2 * BINS; i++) {
    store<f32>(twiddles + 8 * i, <f32>Math.cos((Math.PI * i) / BINS));
    store<f32>(twiddles + 8 * i, <f32>-Math.sin((Math.PI * i) / BINS), 4);
  }
  for (let i = 0; i < BINS; i++) {
    store<u8>(reversed + i, ((i & 3) << 6) | ((i & 12) << 2) | ((i & 48) >> 2) | (i >> 6));
  }
}

function loadFrames(samples: usize, hopBytes: usize): void {
  for (let i = 0; i < WINDOW_SAMPLES; i += 4) {
    const from = samples + 4 * i;
    const weights = v128.load(taper + 4 * i);
    const a = mul(weights, v128.load(from));
    const b = mul(weights, v128.load(from + hopBytes));
    const c = mul(weights, v128.load(from + 2 * hopBytes));
    const d = mul(weights, v128.load(from + 3 * hopBytes));
    const lowAb = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const lowCd = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const highAb = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
    const highCd = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
    put(work, i, v128.shuffle<f64>(lowAb, lowCd, 0, 2));
    put(work, i + 1, v128.shuffle<f64>(lowAb, lowCd, 1, 3));
    put(work, i + 2, v128.shuffle<f64>(highAb, highCd, 0, 2));
    put(work, i + 3, v128.shuffle<f64>(highAb, highCd, 1, 3));
  }
  memory.fill(work + WINDOW_SAMPLES * 16, 0, (2 * BINS - WINDOW_SAMPLES) * 16);
}

function storeTurned(to: usize, re: v128, im: v128, twiddle: usize): void {
  const cos = v128.load32_splat(twiddle);
  const sin = v128.load32_splat(twiddle, 4);
  v128.store(to, sub(mul(re, cos), mul(im, sin)));
  v128.store(to, add(mul(re, sin), mul(im, cos)), 16);
}

/** One radix-4 pass of decimation in frequency, over blocks of `4 * quarter` points. */
function butterflies(quarter: i32): void {
  const gap = <usize>quarter * 32;
  for (let k = 0; k < quarter; k++) {
    const turn = <usize>((k * 4 * BINS) / quarter);
    for (let a = work + k * 32; a < work + BINS * 32; a += 4 * gap) {
      const b = a + gap;
      const c = b + gap;
      const d = c + gap;
      const evenRe = add(at(a, 0), at(c, 0));
      const evenIm = add(v128.load(a, 16), v128.load(c, 16));
      const oddRe = add(at(b, 0), at(d, 0));
      const oddIm = add(v128.load(b, 16), v128.load(d, 16));
      const nearRe = sub(at(a, 0), at(c, 0));
      const nearIm = sub(v128.load(a, 16), v128.load(c, 16));
      const farRe = sub(at(b, 0), at(d, 0));
      const farIm = sub(v128.load(b, 16), v128.load(d, 16));
      v128.store(a, add(evenRe, oddRe));
      v128.store(a, add(evenIm, oddIm), 16);
      storeTurned(b, add(nearRe, farIm), sub(nearIm, farRe), twiddles + turn);
      storeTurned(c, sub(evenRe, oddRe), sub(evenIm, oddIm), twiddles + 2 * turn);
      storeTurned(d, sub(nearRe, farIm), add(nearIm, farRe), twiddles + 3 * turn);
    }
  }
}

function untangle(): void {
  for (let k = 1; k <= BINS / 2; k++) {
    const low = work + 32 * <usize>load<u8>(reversed + k);
    const high = work + 32 * <usize>load<u8>(reversed + BINS - k);
    const evenRe = add(at(low, 0), at(high, 0));
    const evenIm = sub(v128.load(low, 16), v128.load(high, 16));
    const oddRe = add(v128.load(low, 16), v128.load(high, 16));
    const oddIm = sub(at(high, 0), at(low, 0));
    const cos = v128.load32_splat(twiddles + 8 * k);
    const sin = v128.load32_splat(twiddles + 8 * k, 4);
    const re = sub(mul(oddRe, cos), mul(oddIm, sin));
    const im = add(mul(oddRe, sin), mul(oddIm, cos));
    put(power, k, squared(add(evenRe, re), add(evenIm, im)));
    put(power, BINS - k, squared(sub(evenRe, re), sub(evenIm, im)));
  }
}

/** Scaled so that the bins sum to the frame's mean square. The taper's own is 4 / 3π. */
function squared(re: v128, im: v128): v128 {
  return mul(add(mul(re, re), mul(im, im)), all(<f32>((3 * Math.PI) / (16.0 * BINS * WINDOW_SAMPLES))));
}

/** Fills `power` for four frames that start `hopBytes` apart. */
export function powerSpectra(samples: usize, hopBytes: usize): void {
  loadFrames(samples, hopBytes);
  for (let quarter = BINS / 4; quarter >= 1; quarter >>= 2) butterflies(quarter);
  untangle();
}
