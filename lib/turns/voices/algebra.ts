import { multiply } from '../../signal/matrix.js';

/** The sum of each row's outer product with itself. */
export function scatterOf(rows: Float32Array, size: number): Float32Array {
  return rows.length === 0 ? new Float32Array(size * size) : multiply(rows, rows, rows.length / size, true);
}

/**
 * The upper triangular matrix that, multiplied onto rows with this covariance, gives them unit covariance: the
 * inverse of its Cholesky factor. Written out because ml-matrix takes longer to load than a call does to separate.
 */
export function whiteningOf(covariance: ArrayLike<number>, size: number): Float32Array {
  const lower = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = covariance[row * size + column];
      for (let k = 0; k < column; k++) rest -= lower[row * size + k] * lower[column * size + k];
      // The floor keeps a constant sound, such as a tone, from dividing by zero.
      lower[row * size + column] =
        row === column ? Math.sqrt(Math.max(rest, 1e-6)) : rest / lower[column * size + column];
    }
  }
  const whitening = new Float32Array(size * size);
  for (let input = 0; input < size; input++) {
    for (let output = input; output < size; output++) {
      let rest = input === output ? 1 : 0;
      for (let k = input; k < output; k++) rest -= lower[output * size + k] * whitening[input * size + k];
      whitening[input * size + output] = rest / lower[output * size + output];
    }
  }
  return whitening;
}
