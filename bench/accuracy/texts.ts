import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isEmotion } from '../../lib/training/labels.js';
import { type Example, readManifest } from '../../lib/training/manifest.js';
import { isDevelopment } from '../../lib/training/words/development.js';
import { readTable } from '../../lib/transcript/table.js';
import { memoised } from './memo.js';

/** The name that an example's corpus gives its dialogue. */
const dialogueName = ({ dialogue }: Example) => dialogue?.slice(dialogue.lastIndexOf('#') + 1);

/** Whether an example is in the half of its corpus that no choice of design was based on. */
export function isHeldOut(example: Example): boolean {
  return !isDevelopment(dialogueName(example) ?? example.text ?? '');
}

const TEXT_SETS = {
  MAIA: { file: 'maia.csv', keeps: isHeldOut },
  'Airline tweets': { file: 'airline.csv', keeps: isHeldOut },
  'GoEmotions test': { file: 'goemotions-test.csv', keeps: () => true },
};

export type TextSet = keyof typeof TEXT_SETS;

export const TEXT_SET_NAMES = Object.keys(TEXT_SETS) as TextSet[];

/** A set's held-out texts of our three emotions. */
export const readTexts = memoised(async (dataDirectory: string, set: TextSet) => {
  const { examples } = await readManifest(join(dataDirectory, 'text', TEXT_SETS[set].file));
  return examples.filter((example) => isEmotion(example.label) && TEXT_SETS[set].keeps(example));
});

/** The customers' turns in BConTrasT's held-out dialogues. They have no labels, and are taken as neutral. */
export async function readRoutineTurns(dataDirectory: string): Promise<Example[]> {
  const path = join(dataDirectory, 'text', 'bcontrast.csv');
  return readTable(await readFile(path), { subject: path, required: ['dialogue', 'turn', 'speaker', 'text'] })
    .filter(({ cells }) => cells.speaker === 'customer' && !isDevelopment(cells.dialogue))
    .map(({ cells: { text, dialogue, turn } }) => ({
      origin: path,
      label: 'neutral',
      audio: null,
      text,
      speaker: null,
      dialogue,
      turn: Number(turn),
    }));
}
