import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Emotion } from '../../lib/call/emotion.js';
import { packagePath } from '../../lib/call/package-path.js';
import type { LabelledText } from '../../lib/training/words/fit.js';
import { readTable } from '../../lib/transcript/table.js';

const EMOTION_OF: Record<string, Emotion> = {
  anger: 'anger',
  disgust: 'anger',
  mild: 'anger',
  strong: 'anger',
  very_strong: 'anger',
  joy: 'happy',
  neutral: 'neutral',
  not_abusive: 'neutral',
};

/** What the shipped words models are fitted to: the public sets that may be shipped, and our own sentences. */
export function shippedWordsExamples(dataDirectory: string): LabelledText[] {
  const corpus = (name: string) => readRows(join(dataDirectory, 'text', `${name}.csv`));
  return [
    ...generalTexts(corpus('goemotions-train'), 1),
    ...generalTexts(corpus('xed'), 0.3),
    ...generalTexts(corpus('convabuse'), 0.5),
    ...corpus('banking77').map(({ text }): LabelledText => ({ text, label: 'neutral', weight: 0.1 })),
    ...serviceSentences(),
  ];
}

function readRows(path: string): Record<string, string>[] {
  return readTable(readFileSync(path), { subject: `The corpus ${path}`, required: ['text'] }).map(
    ({ cells }) => cells,
  );
}

/** The texts whose labels all come to one of our emotions. */
function generalTexts(rows: Record<string, string>[], weight: number): LabelledText[] {
  return rows.flatMap(({ text, label }) => {
    const [emotion, ...others] = new Set(label.split('|').map((name) => EMOTION_OF[name]));
    return emotion && others.length === 0 ? [{ text, label: emotion, weight, general: true }] : [];
  });
}

function serviceSentences(): LabelledText[] {
  return (['anger', 'happy', 'neutral'] as const).flatMap((label) =>
    readFileSync(packagePath('models', 'words', `${label}.txt`), 'utf8')
      .split('\n')
      .filter((line) => line !== '' && !line.startsWith('#'))
      .map((text) => ({ text, label, weight: 3 })),
  );
}
