import type { Frames } from './frames.js';
import { workspace } from './kernels.js';
import { ROWS, SUMS } from './layout.js';

/**
 * For each weighting, then each row of `frames`, four sums over time: of the weighted value, its square, its
 * absolute slope and its absolute bend. A weighting has `frames.stride` values, and is zero at both ends.
 */
export function weightedSums({ rows, stride }: Frames, weightings: Float32Array): Float32Array {
  const count = weightings.length / stride;
  const { kernels, contours, weights, sums } = workspace({
    contours: rows.length,
    weights: weightings.length,
    sums: count * ROWS * SUMS,
  });
  contours.set(rows);
  weights.set(weightings);
  kernels.weightedSums(contours.byteOffset, ROWS, weights.byteOffset, count, stride, sums.byteOffset);
  return sums.slice();
}
