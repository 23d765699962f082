import type { Emotion } from '../call/emotion.js';
import { InputError } from '../call/errors.js';
import type { Phrases } from '../call/settings.js';
import { readTable } from '../transcript/table.js';
import { decodeText } from '../transcript/text.js';
import { wordsOf } from './tokens.js';

const SUBJECT = 'The phrases file';
const MAX_PHRASES = 5000;
const MAX_LINE_CHARACTERS = 1000;
const MAX_PHRASE_WORDS = 20;

const NAMES = new Map<string, Emotion>([
  ['anger', 'anger'],
  ['angry', 'anger'],
  ['happy', 'happy'],
  ['happiness', 'happy'],
  ['delight', 'happy'],
  ['delighted', 'happy'],
  ['neutral', 'neutral'],
]);
const NAME = [...NAMES.keys()].join('|');
const HEADING = new RegExp(`^[#[ ]*(${NAME})(?: phrases)?[\\]:,;\\t ]*$`, 'i');
const EMOTION_FIRST = new RegExp(`^"?(?<name>${NAME})"? *[:=,;\\t](?<phrase>.+)$`, 'i');
const EMOTION_LAST = new RegExp(`^(?<phrase>.+)[:=,;\\t] ?"?(?<name>${NAME})"?[,;\\t]*$`, 'i');
const COLUMN_ALIASES = new Map(Object.entries({ phrases: 'phrase', text: 'phrase', label: 'emotion' }));
const COLUMN_NAMES = ['phrases?|text', 'emotion|label'].map(
  (names) => new RegExp(`(?:^|[,;\\t|]) *"?(?:${names})"? *(?:[,;\\t|]|$)`, 'i'),
);
const UNKNOWN_HEADING = /^(?:\[[^\]]*\]|\S+:)$/;

/**
 * One phrase a line, under a heading such as `anger:`, or with its emotion before or after it as a
 * spreadsheet saves two columns. A line that starts with `#` is a comment.
 */
export function parsePhrases(bytes: Uint8Array): Phrases {
  const phrases: Phrases = {};
  const emotions = new Map<string, Emotion>();
  let heading: Emotion | undefined;
  for (const [number, typed] of readLines(bytes)) {
    const line = typed.replace(/[^\S\t]+/g, ' ').trim();
    const fail = (fault: string) => new InputError(`Line ${number} of the phrases file ${fault}`);
    if (line.length > MAX_LINE_CHARACTERS) throw fail(`is longer than ${MAX_LINE_CHARACTERS} characters.`);
    const title = HEADING.exec(line)?.[1];
    if (title) heading = NAMES.get(title.toLowerCase());
    if (title || line.startsWith('#') || !/[\p{L}\p{N}]/u.test(line)) continue;

    const { name = '', phrase = line } = (EMOTION_FIRST.exec(line) ?? EMOTION_LAST.exec(line))?.groups ?? {};
    const emotion = NAMES.get(name.toLowerCase()) ?? heading;
    if (!emotion || (!name && UNKNOWN_HEADING.test(line))) {
      throw fail('names no emotion that callmood knows. Put phrases under "anger:", "happy:" or "neutral:".');
    }
    const bare = phrase.replace(/^(?:\s*(?:[-*•]|\d+[.)])\s)?[\s"“]*|(?<![\s"”,;])[\s"”,;]+$/g, '');
    const words = wordsOf(bare);
    if (words.length === 0 || words.length > MAX_PHRASE_WORDS) {
      throw fail(`has ${words.length} words. Give one phrase a line, of 1 to ${MAX_PHRASE_WORDS} words.`);
    }
    const earlier = emotions.get(words.join(' '));
    if (earlier && earlier !== emotion)
      throw fail(`lists as ${emotion} a phrase that is already ${earlier}.`);
    if (earlier) continue;
    emotions.set(words.join(' '), emotion);
    if (emotions.size > MAX_PHRASES) throw fail(`goes past the limit of ${MAX_PHRASES} phrases.`);
    phrases[emotion] ??= [];
    phrases[emotion].push(bare);
  }
  if (emotions.size === 0) throw new InputError(`${SUBJECT} has no phrases.`);
  return phrases;
}

/** Numbered lines. A table with a header gives `emotion: phrase` for each row, whatever else it holds. */
function readLines(bytes: Uint8Array): [number, string][] {
  const lines = decodeText(bytes, SUBJECT).split(/\r\n?|\n/);
  const isHeader = (line: string) =>
    line.length <= MAX_LINE_CHARACTERS && COLUMN_NAMES.every((name) => name.test(line));
  if (!lines.some(isHeader)) return lines.map((line, index) => [index + 1, line]);
  const rows = readTable(bytes, {
    subject: SUBJECT,
    required: ['phrase', 'emotion'],
    aliases: COLUMN_ALIASES,
  });
  return rows.map(({ line, cells }) => [line, `${cells.emotion}: ${cells.phrase}`]);
}
