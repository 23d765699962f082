/** No word is ever certain not to be in a clip. */
const MIN_SHARE = 1e-4;

/**
 * How a token's attention is shared among the clips that end at `endSteps`. It is squared,
 * since the decoder looks sharply at a word and faintly at everything else, which adds up over a long clip.
 */
export function sharesByClip(attention: Float32Array, endSteps: number[]): number[] {
  const focus = endSteps.map((end, clip) => {
    let sum = 0;
    for (let step = endSteps[clip - 1] ?? 0; step < end; step++) sum += attention[step] ** 2;
    return sum;
  });
  const total = focus.reduce((a, b) => a + b, Number.MIN_VALUE);
  return focus.map((value) => value / total);
}

/** Each word's clip, given its shares by clip: the likeliest choice that keeps the words in order. */
export function alignWords(shares: number[][]): number[] {
  const totals: number[][] = [];
  for (const [word, row] of shares.entries()) {
    let bestSoFar = word === 0 ? 0 : -Infinity;
    totals.push(
      row.map((share, clip) => {
        if (word > 0) bestSoFar = Math.max(bestSoFar, totals[word - 1][clip]);
        return bestSoFar + Math.log(share + MIN_SHARE);
      }),
    );
  }
  const clips: number[] = [];
  for (let word = shares.length - 1, latest = Infinity; word >= 0; word--) {
    const allowed = totals[word].slice(0, latest + 1);
    latest = allowed.indexOf(Math.max(...allowed));
    clips[word] = latest;
  }
  return clips;
}
