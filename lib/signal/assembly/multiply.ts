import { add, all, mul, sub } from './lanes';

/** Two rows by sixteen columns of a product, which is as much as stays in registers. */
function tile(
  a: usize,
  nextA: usize,
  stepBytes: usize,
  b: usize,
  rowBytes: usize,
  inner: i32,
  out: usize,
  nextOut: usize,
): void {
  let top0 = all(0);
  let top1 = all(0);
  let top2 = all(0);
  let top3 = all(0);
  let low0 = all(0);
  let low1 = all(0);
  let low2 = all(0);
  let low3 = all(0);
  for (let right = b, end = b + inner * rowBytes, offset: usize = 0; right < end; right += rowBytes) {
    const top = v128.load32_splat(a + offset);
    const low = v128.load32_splat(nextA + offset);
    let column = v128.load(right);
    top0 = add(top0, mul(top, column));
    low0 = add(low0, mul(low, column));
    column = v128.load(right, 16);
    top1 = add(top1, mul(top, column));
    low1 = add(low1, mul(low, column));
    column = v128.load(right, 32);
    top2 = add(top2, mul(top, column));
    low2 = add(low2, mul(low, column));
    column = v128.load(right, 48);
    top3 = add(top3, mul(top, column));
    low3 = add(low3, mul(low, column));
    offset += stepBytes;
  }
  storeFour(out, top0, top1, top2, top3);
  storeFour(nextOut, low0, low1, low2, low3);
}

function storeFour(out: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  v128.store(out, first);
  v128.store(out, second, 16);
  v128.store(out, third, 32);
  v128.store(out, fourth, 48);
}

function cell(a: usize, stepBytes: usize, b: usize, rowBytes: usize, inner: i32): f32 {
  let sum: f32 = 0;
  for (let k = 0; k < inner; k++) sum += load<f32>(a + k * stepBytes) * load<f32>(b + k * rowBytes);
  return sum;
}

export function multiply(
  a: usize,
  rows: i32,
  rowStep: i32,
  inner: i32,
  innerStep: i32,
  b: usize,
  columns: i32,
  out: usize,
): void {
  const tiled = columns & ~15;
  for (let row = 0; row < rows; row++) {
    const left = a + 4 * row * rowStep;
    const to = out + 4 * row * columns;
    const next = row + 1 < rows ? 4 : 0;
    for (let column = 0; column < tiled && row % 2 === 0; column += 16) {
      const corner = to + 4 * column;
      tile(
        left,
        left + next * rowStep,
        4 * innerStep,
        b + 4 * column,
        4 * columns,
        inner,
        corner,
        corner + next * columns,
      );
    }
    for (let column = tiled; column < columns; column++) {
      store<f32>(to + 4 * column, cell(left, 4 * innerStep, b + 4 * column, 4 * columns, inner));
    }
  }
}

export function addBiases(matrix: usize, rows: i32, columns: i32, biases: usize, least: f32): void {
  for (let row = 0; row < rows; row++) {
    const start = matrix + 4 * row * columns;
    let offset = 0;
    for (; offset + 16 <= 4 * columns; offset += 16) {
      v128.store(
        start + offset,
        f32x4.pmax(all(least), add(v128.load(start + offset), v128.load(biases + offset))),
      );
    }
    for (; offset < 4 * columns; offset += 4) {
      store<f32>(start + offset, max(least, load<f32>(start + offset) + load<f32>(biases + offset)));
    }
  }
}

export function columnMoments(matrix: usize, rows: i32, columns: i32, varianceFloor: f32, out: usize): void {
  const share = all(1 / <f32>rows);
  for (let column = 0; column < columns; column += 4) {
    let sum = all(0);
    let squares = all(0);
    for (let row = 0; row < rows; row++) {
      const value = v128.load(matrix + 4 * (row * columns + column));
      sum = add(sum, value);
      squares = add(squares, mul(value, value));
    }
    const mean = mul(sum, share);
    const variance = f32x4.pmax(all(0), sub(mul(squares, share), mul(mean, mean)));
    v128.store(out + 4 * column, mean);
    v128.store(out + 4 * (columns + column), f32x4.sqrt(add(variance, all(varianceFloor))));
  }
}
