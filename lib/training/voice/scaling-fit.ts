import type { Scaling } from '../../voice/scaling.js';

/** A feature that never varies gets a factor of zero. */
export function fitScaling(rows: readonly Float32Array[]): Scaling {
  const sums = new Float64Array(rows[0].length);
  const squares = new Float64Array(sums.length);
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) {
      sums[i] += row[i];
      squares[i] += row[i] * row[i];
    }
  }
  const means = sums.map((sum) => sum / rows.length);
  const variances = squares.map((sum, i) => sum / rows.length - means[i] * means[i]);
  return {
    means: Float32Array.from(means),
    factors: Float32Array.from(variances, (variance) => (variance > 1e-10 ? 1 / Math.sqrt(variance) : 0)),
  };
}
