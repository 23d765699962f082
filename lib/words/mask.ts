import { findEmailAddresses } from './mask-email.js';
import { findLongNumbers } from './mask-number.js';
import type { TextRange } from './pieces.js';

const MASKS = [
  { mask: '[email]', find: findEmailAddresses },
  { mask: '[number]', find: findLongNumbers },
];

/** Replaces e-mail addresses and long numbers, written or spoken, with `[email]` and `[number]`. */
export function maskPrivate(text: string): string {
  return maskTurns([text])[0] ?? '';
}

/** Masks one speaker's turns, given in order. Callers read a card number in groups, a turn for each. */
export function maskTurns(texts: (string | null)[]): (string | null)[] {
  let turns = texts.map((text) => text ?? '');
  for (const { mask, find } of MASKS) turns = replaceRanges(turns, find(turns.join('\n')), mask);
  return turns.map((turn, index) => (texts[index] === null ? null : turn));
}

/** `ranges` are in order, in the turns as joined by one character. Each turn that one touches gets a mask. */
function replaceRanges(turns: string[], ranges: TextRange[], mask: string): string[] {
  let offset = 0;
  let next = 0;
  return turns.map((turn) => {
    let masked = '';
    let kept = 0;
    while (next < ranges.length && ranges[next].start - offset <= turn.length) {
      const start = Math.max(ranges[next].start - offset, 0);
      const end = Math.min(ranges[next].end - offset, turn.length);
      if (end > start) masked += turn.slice(kept, start) + mask;
      kept = end;
      if (ranges[next].end - offset > turn.length) break;
      next++;
    }
    offset += turn.length + 1;
    return masked + turn.slice(kept);
  });
}
