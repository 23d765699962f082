// Compiled to WebAssembly by scripts/build/kernels.mjs. Arrays are passed as their byte offsets.

const OUTPUT_RATE_HZ: u32 = 8000;

export function freeMemory(): usize {
  return (__heap_base + 15) & ~15;
}

function storeScaled(at: usize, samples: v128): void {
  v128.store(at, f32x4.mul(f32x4.convert_i32x4_s(samples), f32x4.splat(1.0 / 32768)));
}

/** Turns 16-bit samples into floats, four at a time. */
export function unpackMono(input: usize, frames: u32, out: usize): void {
  for (let i: u32 = 0; i < frames; i += 4) storeScaled(out + (i << 2), v128.load16x4_s(input + (i << 1)));
}

export function unpackStereo(input: usize, frames: u32, left: usize, right: usize): void {
  for (let at: u32 = 0; at < frames << 2; at += 16) {
    const pairs = v128.load(input + at);
    storeScaled(left + at, i32x4.shr_s(i32x4.shl(pairs, 16), 16));
    storeScaled(right + at, i32x4.shr_s(pairs, 16));
  }
}

/**
 * Writes `count` samples, each the product of `taps` inputs (a multiple of 16) with one of the bank's phases.
 * `position` counts in 8,000ths of an input sample, so that stepping by `inputRateHz` never drifts.
 */
export function resample(
  input: usize,
  position: u32,
  inputRateHz: u32,
  bank: usize,
  phases: u32,
  taps: u32,
  out: usize,
  count: u32,
): void {
  for (let i: u32 = 0; i < count; i++, position += inputRateHz) {
    let x = input + ((position / OUTPUT_RATE_HZ) << 2);
    let h = bank + (((((position % OUTPUT_RATE_HZ) * phases) / OUTPUT_RATE_HZ) * taps) << 2);
    const end = h + (taps << 2);
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    do {
      a = f32x4.add(a, f32x4.mul(v128.load(x), v128.load(h)));
      b = f32x4.add(b, f32x4.mul(v128.load(x, 16), v128.load(h, 16)));
      c = f32x4.add(c, f32x4.mul(v128.load(x, 32), v128.load(h, 32)));
      d = f32x4.add(d, f32x4.mul(v128.load(x, 48), v128.load(h, 48)));
      x += 64;
      h += 64;
    } while (h < end);
    let sum = f32x4.add(f32x4.add(a, b), f32x4.add(c, d));
    sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
    sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 1, 0, 3, 2));
    v128.store_lane<f32>(out + (i << 2), f32x4.pmin(f32x4.pmax(sum, f32x4.splat(-1)), f32x4.splat(1)), 0);
  }
}
