import { findNegator, strengthAt } from './modifiers.js';
import { type Match, matchPatterns, type PatternIndex } from './patterns.js';
import { EXPLETIVE } from './tokens.js';

/** One reason to think something of a turn, found in its words from `first` to `last`. */
export interface Feature extends Match<string> {
  value: number;
}

/** Added to a turn's length, so that the one word of a short turn does not stand for a whole sentence. */
const LENGTH_PADDING_WORDS = 6;
/** Pairs are many and each is rare, so they are trusted less than words. */
const PAIR_VALUE = 0.6;
/** A word's first letters stand for its family, in any language and through misspellings. */
const STEM_LETTERS = [4, 6];
/** Each further phrase of one kind adds this share of what the one before it added. */
const REPEAT_SHARE = 0.5;
/** In a turn longer than this, a phrase says less about the whole. */
const SENTENCE_WORDS = 30;

/** The lexicon's phrases whose words would mislead one by one, as in "stupid me". */
const ROUTINE = ':routine';

export function cueName(cue: string, negated: boolean): string {
  return negated ? `:not ${cue}` : `:${cue}`;
}

export function isCue(name: string): boolean {
  return name.startsWith(':');
}

/** Every word and every pair of words, each worth one: what the two-stream paper counts. */
export function findTerms(words: string[]): Feature[] {
  const terms: Feature[] = [];
  words.forEach((word, index) => {
    terms.push({ name: word, first: index, last: index, value: 1 });
    if (index > 0)
      terms.push({ name: `${words[index - 1]} ${word}`, first: index - 1, last: index, value: 1 });
  });
  return terms;
}

/** The default model's features: terms and stems with negation marked, and the lexicon's phrases. */
export function findFeatures(cues: PatternIndex<string>, words: string[]): Feature[] {
  const found = findCues(cues, words);
  const hidden = new Uint8Array(words.length);
  for (const { name, first, last } of found) if (name === ROUTINE) hidden.fill(1, first, last + 1);
  return [...weighTerms(words, hidden), ...found];
}

function weighTerms(words: string[], hidden: Uint8Array): Feature[] {
  const value = 1 / Math.sqrt(words.length + LENGTH_PADDING_WORDS);
  const terms = new Map<string, Feature>();
  const add = (term: Feature) => terms.has(term.name) || terms.set(term.name, term);
  for (const { name, first, last } of findTerms(words)) {
    if (first < last) {
      add({ name, first, last, value: value * PAIR_VALUE });
      continue;
    }
    // Swearing is left to the lexicon. As a term, it would learn from forums to cancel it.
    if (hidden[first] || name === EXPLETIVE) continue;
    const negator = findNegator(words, first);
    const [mark, start] = negator >= 0 ? ['~', negator] : ['', first];
    add({ name: mark + name, first: start, last, value });
    for (const letters of STEM_LETTERS) {
      if (name.length >= letters)
        add({ name: `${mark}${name.slice(0, letters)}-`, first: start, last, value });
    }
  }
  return [...terms.values()];
}

function findCues(cues: PatternIndex<string>, words: string[]): Feature[] {
  const dilution = Math.sqrt(Math.min(1, SENTENCE_WORDS / words.length));
  const shares = new Map<string, number>();
  return matchPatterns(cues, words).map(({ name: cue, first, last }) => {
    const negator = findNegator(words, first);
    const strength = strengthAt(words, first);
    const name = cueName(cue, negator >= 0);
    const share = shares.get(name) ?? dilution;
    shares.set(name, share * REPEAT_SHARE ** dilution);
    const start = negator >= 0 ? negator : strength === 1 ? first : first - 1;
    return { name, first: start, last, value: share * strength };
  });
}
