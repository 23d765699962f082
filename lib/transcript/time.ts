import { round } from '../call/round.js';

const CLOCK = /^(?:(?:(\d+):)?(\d+):)?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d\d?)?) ?s?$/i;

/** Reads `75.5`, `75,5`, `1:15.5` or `00:01:15,500`. Null for anything else. */
export function parseSeconds(text: string): number | null {
  const match = CLOCK.exec(text.normalize('NFKC').trim());
  if (!match) return null;
  const [, hours = 0, minutes = 0, seconds] = match;
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.'));
  return round(total, 3);
}
