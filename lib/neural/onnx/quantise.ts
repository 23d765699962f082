export interface Quantised {
  /** Each weight's level, counted from the middle one. Four-bit levels go two a byte, low half first. */
  levels: Uint8Array;
  /** The size of one level in each block. */
  scales: Float32Array;
}

/** Rounds weights to `bits`, with a scale for each block, so that one outlier spoils only its neighbours. */
export function quantise(weights: Float32Array, bits: 4 | 8, blockSize: number): Quantised {
  const middle = 1 << (bits - 1);
  const levels = new Uint8Array((weights.length * bits) / 8);
  const scales = new Float32Array(weights.length / blockSize);
  for (let block = 0; block < scales.length; block++) {
    const start = block * blockSize;
    let extreme = 0;
    for (let i = start; i < start + blockSize; i++) {
      if (Math.abs(weights[i]) > Math.abs(extreme)) extreme = weights[i];
    }
    // There is one more level below the middle than above, so the largest weight is sent there.
    scales[block] = extreme / -middle;
    const perLevel = scales[block] === 0 ? 0 : 1 / scales[block];
    for (let i = start; i < start + blockSize; i++) {
      const level = Math.min(Math.round(weights[i] * perLevel) + middle, 2 * middle - 1);
      if (bits === 8) levels[i] = level;
      else levels[i >> 1] |= level << (4 * (i & 1));
    }
  }
  return { levels, scales };
}
