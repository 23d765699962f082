/** People say "no, no, no" and read out four zeros. A decoder in a loop goes on for longer than this. */
const MIN_LOOP_TOKENS = 24;
const MIN_LOOP_TURNS = 4;

/** If `tokens` end in a loop, how many of them come before its second turn. Otherwise null. */
export function lengthBeforeLoop(tokens: number[]): number | null {
  for (let period = 1; period * MIN_LOOP_TURNS <= tokens.length; period++) {
    let start = tokens.length;
    while (start > period && tokens[start - 1] === tokens[start - 1 - period]) start--;
    const looped = tokens.length - start + period;
    if (looped >= Math.max(MIN_LOOP_TOKENS, period * MIN_LOOP_TURNS)) return start;
  }
  return null;
}
