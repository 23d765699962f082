import type { Emotion } from '../call/emotion.js';
import type { CountedPhrase } from '../call/evidence.js';
import type { Piece } from './pieces.js';
import { NUMBER } from './tokens.js';

/** What the words from `first` to `last` did for an emotion. */
export interface Contribution {
  emotion: Emotion;
  first: number;
  last: number;
  weight: number;
}

const MAX_PHRASES = 4;
/** Enough to choose from, and few enough that a long turn is explained in linear time. */
const MAX_CANDIDATES = 24;
/** Less than this is the drift of ordinary words, and no reason to give a supervisor. */
const MIN_WEIGHT = 0.6;

/** The strongest phrases, as the caller said them. Each is credited with the features that lie within it. */
export function explain(text: string, tokens: Piece[], contributions: Contribution[]): CountedPhrase[] {
  const candidates = contributions
    .filter(({ weight }) => weight >= MIN_WEIGHT / 2)
    .sort((a, b) => b.weight - a.weight || b.last - b.first - (a.last - a.first))
    .slice(0, MAX_CANDIDATES);
  // A phrase of the lexicon says more than its strongest word does.
  const widest = candidates.map((candidate) =>
    candidates.reduce((wide, other) => (contains(other, wide) ? other : wide), candidate),
  );
  const chosen: Contribution[] = [];
  for (const span of widest) {
    if (chosen.some(({ first, last }) => first <= span.last && span.first <= last)) continue;
    const parts = contributions.filter((part) => contains(span, part));
    chosen.push({ ...span, weight: parts.reduce((sum, { weight }) => sum + weight, 0) });
  }
  const phrases = new Map<string, CountedPhrase>();
  for (const { emotion, first, last, weight } of chosen.sort((a, b) => b.weight - a.weight)) {
    if (weight < MIN_WEIGHT || (tokens[first].text === NUMBER && first === last)) continue;
    const phrase = quote(text.slice(tokens[first].start, tokens[last].end));
    if (!phrases.has(phrase))
      phrases.set(phrase, { phrase, emotion, weight: Math.round(weight * 100) / 100 });
  }
  return [...phrases.values()].slice(0, MAX_PHRASES);
}

function contains(outer: Contribution, inner: Contribution): boolean {
  return outer.emotion === inner.emotion && outer.first <= inner.first && inner.last <= outer.last;
}

/** Without case or punctuation, so that one phrase has one spelling across calls. */
function quote(said: string): string {
  return said
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\s.,;:!?"…]+/g, ' ');
}
