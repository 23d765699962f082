import type { Utterance } from '../call/transcript.js';

/** A JSON object whose fields have yet to be checked. */
export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

export function textOf(value: unknown): string | null {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : null;
}

/** NaN when absent. Amazon Transcribe writes its numbers as strings. */
export function numberOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value !== '' ? Number(value) : Number.NaN;
}

export interface Word extends Utterance {
  isPunctuation?: boolean;
}

/**
 * Joins punctuation to the word before it, and puts a word with no time, such as a numeral that could not be
 * aligned, where the word before it ended.
 */
export function settleWords(words: Word[], startSeconds = Number.NaN): Utterance[] {
  const settled: Utterance[] = [];
  for (const { isPunctuation, ...word } of words) {
    const previous = settled.at(-1);
    if (isPunctuation) {
      if (previous) previous.text += word.text;
      continue;
    }
    if (Number.isNaN(word.startSeconds)) word.startSeconds = previous?.endSeconds ?? startSeconds;
    if (Number.isNaN(word.endSeconds)) word.endSeconds = word.startSeconds;
    settled.push(word);
  }
  return settled;
}

/** A channel's label in Amazon Transcribe's spelling, which serves for every format. */
export function onChannel(channel: number): Pick<Utterance, 'speaker' | 'channel'> {
  return { speaker: `ch_${channel}`, channel };
}
