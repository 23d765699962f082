import { add, all, mul, sub, total } from './lanes';

/** The sums of the first and of the second two of four samples, twice each. */
function pairsAt(samples: usize): v128 {
  const four = v128.load(samples);
  return add(four, v128.shuffle<f32>(four, four, 1, 0, 3, 2));
}

export function vowelBandLevels(
  samples: usize,
  frames: i32,
  frameSamples: i32,
  floor: f32,
  out: usize,
): void {
  for (let frame = 0; frame < frames; frame++) {
    const start = samples + 4 * frame * frameSamples;
    let before = pairsAt(start);
    let squares = all(0);
    for (let from = start + 16; from < start + 4 * frameSamples; from += 16) {
      const pairs = pairsAt(from);
      squares = add(squares, mul(sub(pairs, before), sub(pairs, before)));
      before = pairs;
    }
    const power = total(squares) / (2 * <f32>frameSamples) + floor;
    store<f32>(out + 4 * frame, 10 * Mathf.log10(power));
  }
}
