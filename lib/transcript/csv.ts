import { InputError } from '../call/errors.js';
import type { Utterance } from '../call/transcript.js';
import type { Draft } from './draft.js';
import { type Row, readTable } from './table.js';
import { splitWords } from './text.js';
import { parseSeconds } from './time.js';

const ALIASES = new Map(
  Object.entries({
    start: ['starttime', 'starts', 'startsec', 'startseconds', 'begin', 'begintime'],
    end: ['endtime', 'ends', 'endsec', 'endseconds', 'stop'],
    speaker: ['speakername', 'speakerlabel', 'participant'],
    text: ['transcript', 'utterance'],
  }).flatMap(([name, others]) => others.map((other) => [other, name] as const)),
);

/** A usual speaking rate, for rows that give no end. */
const SECONDS_PER_WORD = 0.4;

export function readCsv(bytes: Uint8Array, subject: string): Draft {
  const rows = readTable(bytes, { subject, required: ['start', 'text'], aliases: ALIASES });
  const spoken = withoutFalseHours(rows.filter((row) => row.cells.text));
  if (spoken.length === 0 && rows.length > 0) {
    throw new InputError(`${subject} has rows, but nothing in its "text" column. Export it again.`);
  }
  const starts = spoken.map((row) => secondsIn(row, 'start', subject));
  const utterances = spoken.map((row, index): Utterance => {
    const { end, text, speaker, role } = row.cells;
    const startSeconds = starts[index];
    const nextStart = starts[index + 1] > startSeconds ? starts[index + 1] : Number.POSITIVE_INFINITY;
    const endSeconds = end
      ? secondsIn(row, 'end', subject)
      : Math.min(nextStart, startSeconds + splitWords(text).length * SECONDS_PER_WORD);
    if (endSeconds < startSeconds)
      throw new InputError(`${subject} ends before it starts in row ${row.line}.`);
    return { startSeconds, endSeconds, text, speaker: speaker || role || null, channel: null };
  });
  const roles = spoken.flatMap(({ cells }) => (cells.role ? [[cells.speaker, cells.role] as const] : []));
  return { utterances, roles: new Map(roles) };
}

/** A spreadsheet takes a typed `1:15` for a time of day and saves `1:15:00`. No real call keeps to whole minutes. */
function withoutFalseHours(rows: Row[]): Row[] {
  const times = rows.flatMap(({ cells }) => (cells.end ? [cells.start, cells.end] : [cells.start]));
  if (times.length < 4 || !times.every((time) => /^\d+:\d\d(:00)?$/.test(time))) return rows;
  const minutes = (time = '') => time.split(':', 2).join(':');
  return rows.map(({ line, cells }) => ({
    line,
    cells: { ...cells, start: minutes(cells.start), end: minutes(cells.end) },
  }));
}

function secondsIn(row: Row, column: 'start' | 'end', subject: string): number {
  const seconds = parseSeconds(row.cells[column]);
  if (seconds !== null) return seconds;
  throw new InputError(
    `${subject} has no usable "${column}" in row ${row.line}. Write seconds, such as 75.5, or m:ss, such as 1:15.5.`,
  );
}
