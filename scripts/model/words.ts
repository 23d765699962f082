import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LabelledText } from '../../lib/training/words/fit.js';
import { readLines, SENTENCE_KINDS, type SentenceKind } from '../../lib/training/words/sources.js';
import { readTable } from '../../lib/transcript/table.js';

type Label = LabelledText['label'];

const TROUBLE: Label = { anger: 0.47, happy: 0.05, neutral: 0.48 };
const IRRITATED: Label = { anger: 0.85, happy: 0.02, neutral: 0.13 };
const CONTENT: Label = { anger: 0.04, happy: 0.7, neutral: 0.26 };
const CALM: Label = { anger: 0.2, happy: 0.26, neutral: 0.54 };

/** Our own sentences, by file. */
const SENTENCE_LABELS: Record<SentenceKind, Label> = {
  anger: 'anger',
  irritated: IRRITATED,
  trouble: TROUBLE,
  neutral: CALM,
  content: CONTENT,
  happy: 'happy',
};

const CORPUS_LABELS: Record<string, Label> = {
  anger: 'anger',
  disgust: 'anger',
  mild: 'anger',
  strong: 'anger',
  very_strong: 'anger',
  joy: 'happy',
  neutral: 'neutral',
  not_abusive: 'neutral',
};

/** Banking77 has no emotion labels, but its intents tell a report of a problem from a question. */
const TROUBLE_INTENT =
  /not_|wrong|declined|failed|failing|twice|charged|reverted|unable|pending|swallowed|extra/;

/** What the shipped words models are fitted to: the public sets that may be shipped, and our own sentences. */
export function shippedWordsExamples(dataDirectory: string): LabelledText[] {
  const corpus = (name: string) => readRows(join(dataDirectory, 'text', `${name}.csv`));
  return [
    ...generalTexts(corpus('goemotions-train'), 1),
    ...generalTexts(corpus('xed'), 0.08),
    ...generalTexts(corpus('convabuse'), 0.2),
    ...corpus('banking77').map(({ text, intent }) => ({
      text,
      label: TROUBLE_INTENT.test(intent) ? TROUBLE : CALM,
      weight: 0.1,
    })),
    ...SENTENCE_KINDS.flatMap((kind) =>
      readLines(kind).map((text) => ({ text, label: SENTENCE_LABELS[kind], weight: 5 })),
    ),
  ];
}

function readRows(path: string): Record<string, string>[] {
  const rows = readTable(readFileSync(path), { subject: `The corpus ${path}`, required: ['text'] });
  return rows.map(({ cells }) => cells);
}

/** The texts whose labels all come to one of ours. */
function generalTexts(rows: Record<string, string>[], weight: number): LabelledText[] {
  return rows.flatMap(({ text, label: names }) => {
    const [label, ...others] = new Set(names.split('|').map((name) => CORPUS_LABELS[name]));
    return label && others.length === 0 ? [{ text, label, weight, general: true }] : [];
  });
}
