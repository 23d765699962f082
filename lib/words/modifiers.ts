import { wordSet } from './pieces.js';

const NEGATORS = wordSet('not never hardly barely nothing nor neither without');
const INTENSIFIERS = wordSet(`
  so very really extremely absolutely totally completely utterly incredibly seriously truly super such
  beyond deeply thoroughly highly most bloody freaking frigging damn expletive`);
const SOFTENERS = wordSet('bit little slightly somewhat tad kinda mildly');
/** Words that a negation reaches across. With no punctuation to end a clause, any other word ends it. */
const TRANSPARENT = new Set([
  ...wordSet(`
    be been being feel feeling look looking sound sounding seem get getting a an at all too even exactly
    particularly especially entirely quite terribly overly to trying mean meant want need going
    have had any`),
  ...INTENSIFIERS,
]);
/** "Never been so angry" and "not been more pleased" affirm. */
const COMPARISONS = wordSet('so such');
const MAX_NEGATION_REACH = 4;

const INTENSIFIED = 1.3;
const SOFTENED = 0.5;

/** The place of the word that negates the one at `index`, or -1. */
export function findNegator(words: string[], index: number): number {
  let compared = false;
  for (let before = index - 1; before >= Math.max(0, index - MAX_NEGATION_REACH); before--) {
    const word = words[before];
    if (NEGATORS.has(word)) return word === 'never' && compared ? -1 : before;
    if (!TRANSPARENT.has(word)) break;
    compared ||= COMPARISONS.has(word);
  }
  return -1;
}

/** How much the word before `index` strengthens or softens what begins there. One means not at all. */
export function strengthAt(words: string[], index: number): number {
  const before = words[index - 1];
  if (INTENSIFIERS.has(before)) return INTENSIFIED;
  return SOFTENERS.has(before) ? SOFTENED : 1;
}
