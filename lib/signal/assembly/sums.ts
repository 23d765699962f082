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

/** One row of `a`, read every `stepBytes`, times `b`. Sixteen columns stay in registers at a time. */
function multiplyRow(a: usize, stepBytes: usize, b: usize, inner: i32, columns: i32, out: usize): void {
  const rowBytes = <usize>(4 * columns);
  let column: usize = 0;
  for (; column + 64 <= rowBytes; column += 64) {
    let first = all(0);
    let second = all(0);
    let third = all(0);
    let fourth = all(0);
    for (let k = 0, left = a, right = b + column; k < inner; k++, left += stepBytes, right += rowBytes) {
      const factor = v128.load32_splat(left);
      first = add(first, mul(factor, v128.load(right)));
      second = add(second, mul(factor, v128.load(right, 16)));
      third = add(third, mul(factor, v128.load(right, 32)));
      fourth = add(fourth, mul(factor, v128.load(right, 48)));
    }
    v128.store(out + column, first);
    v128.store(out + column, second, 16);
    v128.store(out + column, third, 32);
    v128.store(out + column, fourth, 48);
  }
  for (; column < rowBytes; column += 4) {
    let sum: f32 = 0;
    for (let k = 0; k < inner; k++)
      sum += load<f32>(a + k * stepBytes) * load<f32>(b + column + k * rowBytes);
    store<f32>(out + column, sum);
  }
}

export function multiply(
  a: usize,
  b: usize,
  rows: i32,
  inner: i32,
  columns: i32,
  transposed: bool,
  out: usize,
): void {
  for (let row = 0; row < rows; row++) {
    multiplyRow(
      a + 4 * (transposed ? row : row * inner),
      transposed ? 4 * rows : 4,
      b,
      inner,
      columns,
      out + 4 * row * columns,
    );
  }
}
