import { SUMS } from '../layout';
import { add, all, mul, sub, total } from './lanes';

/** Returns the greatest of them. */
export function meanSquares(samples: usize, frames: i32, hop: i32, window: i32, out: usize): f32 {
  let greatest: f32 = 0;
  for (let frame = 0; frame < frames; frame++) {
    const energy = variance(samples + 4 * frame * hop, window);
    store<f32>(out + 4 * frame, energy);
    greatest = max(greatest, energy);
  }
  return greatest;
}

function variance(samples: usize, count: i32): f32 {
  let sum = all(0);
  let squares = all(0);
  for (let from = samples; from < samples + 4 * count; from += 16) {
    sum = add(sum, v128.load(from));
    squares = add(squares, mul(v128.load(from), v128.load(from)));
  }
  const mean = total(sum) / <f32>count;
  return max<f32>(0, total(squares) / <f32>count - mean * mean);
}

function sumContour(contour: usize, weights: usize, stride: i32, out: usize): void {
  let values = all(0);
  let squares = all(0);
  let steps = all(0);
  let bends = all(0);
  for (let offset: usize = 0; offset < <usize>(4 * stride); offset += 16) {
    const weight = v128.load(weights + offset);
    const value = v128.load(contour + offset);
    const rise = sub(value, v128.load(contour + offset - 4));
    const nextRise = sub(v128.load(contour + offset, 4), value);
    values = add(values, mul(weight, value));
    squares = add(squares, mul(weight, mul(value, value)));
    steps = add(steps, mul(weight, f32x4.abs(add(rise, nextRise))));
    bends = add(bends, mul(weight, f32x4.abs(sub(nextRise, rise))));
  }
  store<f32>(out, total(values));
  store<f32>(out, total(squares), 4);
  store<f32>(out, total(steps), 8);
  store<f32>(out, total(bends), 12);
}

export function weightedSums(
  contours: usize,
  rows: i32,
  weights: usize,
  weightings: i32,
  stride: i32,
  out: usize,
): void {
  for (let weighting = 0; weighting < weightings; weighting++) {
    for (let row = 0; row < rows; row++) {
      const to = out + 4 * SUMS * (weighting * rows + row);
      sumContour(contours + 4 * row * stride, weights + 4 * weighting * stride, stride, to);
    }
  }
}
