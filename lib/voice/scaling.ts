/** What brings each feature to a mean of 0 and a deviation of 1 on the training data. */
export interface Scaling {
  means: Float32Array;
  factors: Float32Array;
}

/** One wild feature must not decide a turn. */
const MOST_DEVIATIONS = 4;

export function standardise({ means, factors }: Scaling, row: ArrayLike<number>): Float32Array {
  const scaled = new Float32Array(means.length);
  for (let i = 0; i < scaled.length; i++) {
    scaled[i] = Math.max(-MOST_DEVIATIONS, Math.min(MOST_DEVIATIONS, (row[i] - means[i]) * factors[i]));
  }
  return scaled;
}
