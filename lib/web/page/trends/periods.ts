import type { Trends } from '../../reports/trends.js';
import { dayOf, midnightMs } from '../format.js';

const MOST_DAYS = 92;

export interface Period {
  label: string;
  calls: number;
  angry: number;
  /** Set for a day, which the queue can show. */
  day?: string;
}

function sumBy<Key>(slots: Trends['slots'], keyOf: (startMs: number) => Key) {
  const sums = new Map<Key, { calls: number; angry: number }>();
  for (const [startMs, calls, angry] of slots) {
    const sum = sums.get(keyOf(startMs));
    sums.set(keyOf(startMs), { calls: calls + (sum?.calls ?? 0), angry: angry + (sum?.angry ?? 0) });
  }
  return sums;
}

/** Local days with the empty ones between them, or over a long stretch the latest days that had calls. */
export function byDay(slots: Trends['slots']): Period[] {
  const sums = sumBy(slots, dayOf);
  const busy = [...sums.keys()];
  const run = Array.from({ length: MOST_DAYS }, (_, later) => dayOf(midnightMs(busy[0], later)));
  const length = run.indexOf(busy[busy.length - 1]) + 1;
  const year = length > 0 ? undefined : '2-digit';
  return (length > 0 ? run.slice(0, length) : busy.slice(-MOST_DAYS)).map((day) => ({
    day,
    label: new Date(midnightMs(day)).toLocaleDateString(undefined, { day: 'numeric', month: 'short', year }),
    ...(sums.get(day) ?? { calls: 0, angry: 0 }),
  }));
}

export function byHour(slots: Trends['slots']): Period[] {
  const sums = sumBy(slots, (startMs) => new Date(startMs).getHours());
  return Array.from({ length: 24 }, (_, hour) => ({
    label: `${String(hour).padStart(2, '0')}:00`,
    ...(sums.get(hour) ?? { calls: 0, angry: 0 }),
  }));
}
