import { EMOTIONS, type Emotion } from '../call/emotion.js';
import type { Phrases } from '../call/settings.js';
import { findNegator } from './modifiers.js';
import { indexPatterns, type Match, matchPatterns, type PatternIndex } from './patterns.js';
import { spokenWords, wordsOf } from './tokens.js';

const indexes = new WeakMap<Phrases, PatternIndex<Emotion>>();

/** Where the user's own phrases occur. A negated one does not count, unless it is a neutral one. */
export function findOwnPhrases(phrases: Phrases, words: string[]): Match<Emotion>[] {
  let index = indexes.get(phrases);
  if (!index) {
    const patternsOf = (emotion: Emotion) => (phrases[emotion] ?? []).map((text) => wordsOf(text).join(' '));
    index = indexPatterns(EMOTIONS.map((emotion) => [emotion, patternsOf(emotion)]));
    indexes.set(phrases, index);
  }
  return matchPatterns(index, words).filter(
    ({ name, first }) => name === 'neutral' || findNegator(words, first) < 0,
  );
}

/** The text without the user's neutral phrases, for an encoder, which cannot be told to pass over them. */
export function withoutHiddenPhrases(text: string, phrases: Phrases | undefined): string {
  if (!phrases) return text;
  const tokens = spokenWords(text);
  const words = tokens.map((token) => token.text);
  return findOwnPhrases(phrases, words)
    .filter(({ name }) => name === 'neutral')
    .reduceRight(
      (kept, { first, last }) => kept.slice(0, tokens[first].start) + kept.slice(tokens[last].end),
      text,
    );
}
