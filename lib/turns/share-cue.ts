import { endsSentence, joinWords, splitWords } from '../transcript/text.js';

/** How far, as a share of the neighbouring parts, a cut may move to fall after a sentence or a clause. */
const SENTENCE_PULL = 0.35;
const CLAUSE_PULL = 0.15;

/** Cuts a text into one part for each duration, in proportion, and at punctuation where some is near. */
export function shareCue(text: string, durations: number[]): string[] {
  if (durations.length === 1) return [text];
  const words = splitWords(text);
  const offsets = [0];
  for (const word of words) offsets.push(offsets[offsets.length - 1] + word.length + 1);
  const perSecond = offsets[words.length] / durations.reduce((sum, seconds) => sum + seconds, 0);
  let from = 0;
  let elapsed = 0;
  return durations.map((seconds, index) => {
    elapsed += seconds;
    let cut = words.length;
    if (index < durations.length - 1) {
      const target = elapsed * perSecond;
      const scale = Math.min(seconds, durations[index + 1]) * perSecond;
      const cost = (at: number) =>
        Math.abs(offsets[at] - target) - (at < words.length ? 2 * scale * pullAfter(words[at - 1] ?? '') : 0);
      cut = from;
      for (let at = from + 1; at <= words.length && offsets[at - 1] <= target + scale; at++) {
        if (cost(at) < cost(cut)) cut = at;
      }
    }
    const part = joinWords(words.slice(from, cut));
    from = cut;
    return part;
  });
}

function pullAfter(word: string): number {
  if (endsSentence(word)) return SENTENCE_PULL;
  return /[,;:、，]$/.test(word) ? CLAUSE_PULL : 0;
}
