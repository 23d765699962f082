import { readFileSync } from 'node:fs';
import { packagePath } from '../../call/package-path.js';

export const SENTENCE_KINDS = ['anger', 'irritated', 'trouble', 'neutral', 'content', 'happy'] as const;

export type SentenceKind = (typeof SENTENCE_KINDS)[number];

/** The lines of a file in `models/words`, without its comments. */
export function readLines(name: SentenceKind | 'lexicon'): string[] {
  const lines = readFileSync(packagePath('models', 'words', `${name}.txt`), 'utf8').split(/\r?\n/);
  return lines.filter((line) => line !== '' && !line.startsWith('#'));
}
