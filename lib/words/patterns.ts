/**
 * Patterns over tokens, as the lexicon writes them: slots separated by spaces, where `a|b` is either word,
 * `a?` may be absent, and `...` skips up to three words. The first slot is always required.
 */

const MAX_GAP_WORDS = 3;

interface Slot {
  /** Null for a gap. */
  words: Set<string> | null;
  optional: boolean;
}

/** Patterns by their first word, so that a turn is searched in one pass. */
export type PatternIndex<Name> = Map<string, { name: Name; rest: Slot[] }[]>;

export interface Match<Name> {
  name: Name;
  first: number;
  last: number;
}

export function indexPatterns<Name>(groups: [Name, string[]][]): PatternIndex<Name> {
  const slots = new Map<string, Slot>([['...', { words: null, optional: true }]]);
  const parseSlot = (text: string): Slot => {
    const slot = slots.get(text) ?? {
      words: new Set(text.replace('?', '').split('|')),
      optional: text.endsWith('?'),
    };
    slots.set(text, slot);
    return slot;
  };
  const index: PatternIndex<Name> = new Map();
  for (const [name, patterns] of groups) {
    for (const pattern of patterns) {
      const [head, ...rest] = pattern.split(' ');
      const entry = { name, rest: rest.map(parseSlot) };
      for (const word of head.split('|')) {
        const entries = index.get(word);
        if (entries) entries.push(entry);
        else index.set(word, [entry]);
      }
    }
  }
  return index;
}

/**
 * Matches from left to right, taking the pattern with most words at each place. A word belongs to one match
 * at most, so "stupid of me" hides "stupid".
 */
export function matchPatterns<Name>(index: PatternIndex<Name>, words: string[]): Match<Name>[] {
  const matches: Match<Name>[] = [];
  const taken = new Set<number>();
  words.forEach((word, first) => {
    if (taken.has(first)) return;
    let best: { name: Name; places: number[] } | undefined;
    for (const { name, rest } of index.get(word) ?? []) {
      const places = matchSlots(rest, 0, words, first + 1);
      if (places && (!best || places.length > best.places.length)) best = { name, places };
    }
    if (!best) return;
    for (const place of best.places) taken.add(place);
    matches.push({ name: best.name, first, last: best.places[0] ?? first });
  });
  return matches;
}

/** The places of the words that fill the slots from `slot` on, last first, or null. */
function matchSlots(slots: Slot[], slot: number, words: string[], at: number): number[] | null {
  if (slot === slots.length) return [];
  const { words: choices, optional } = slots[slot];
  if (!choices) {
    for (let skipped = 0; skipped <= MAX_GAP_WORDS; skipped++) {
      const places = matchSlots(slots, slot + 1, words, at + skipped);
      if (places) return places;
      // "You are not wrong" is no case of "you ... wrong".
      if (words[at + skipped] === 'not') break;
    }
    return null;
  }
  const places = choices.has(words[at]) ? matchSlots(slots, slot + 1, words, at + 1) : null;
  places?.push(at);
  return places ?? (optional ? matchSlots(slots, slot + 1, words, at) : null);
}
