export interface Quantised {
  /** Each weight's level, counted from the middle one. */
  levels: Uint8Array;
  /** The size of one level in each block. */
  scales: Float32Array;
}

const MIDDLE = 128;

/** Rounds weights to eight bits, with a scale for each block, so that one outlier spoils only its neighbours. */
export function quantise(weights: Float32Array, blockSize: number): Quantised {
  const levels = new Uint8Array(weights.length);
  const scales = new Float32Array(weights.length / blockSize);
  for (let block = 0; block < scales.length; block++) {
    const start = block * blockSize;
    let extreme = 0;
    for (let i = start; i < start + blockSize; i++) {
      if (Math.abs(weights[i]) > Math.abs(extreme)) extreme = weights[i];
    }
    // There is one more level below the middle than above, so the largest weight is sent there.
    scales[block] = extreme / -MIDDLE;
    const perLevel = scales[block] === 0 ? 0 : 1 / scales[block];
    for (let i = start; i < start + blockSize; i++) {
      levels[i] = Math.min(Math.round(weights[i] * perLevel) + MIDDLE, 2 * MIDDLE - 1);
    }
  }
  return { levels, scales };
}
