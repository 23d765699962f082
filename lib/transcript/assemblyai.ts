import type { Utterance } from '../call/transcript.js';
import type { Draft } from './draft.js';
import { type Fields, listOf, numberOf, onChannel, settleWords, textOf } from './fields.js';

/** AssemblyAI: utterances with their words, or words alone. Times are milliseconds, and channels count from 1. */
export function readAssemblyAi(file: Fields): Draft | null {
  if (!Array.isArray(file.utterances) && !Array.isArray(file.words)) return null;
  const groups = listOf(file.utterances).length > 0 ? listOf(file.utterances) : listOf(file.words);
  const words = groups.flatMap((group) => {
    const items = listOf(group.words);
    return (items.length > 0 ? items : [group]).map((item) => wordOf(item, group));
  });
  const hasChannels = new Set(words.map(({ channel }) => channel)).size > 1;
  return {
    utterances: settleWords(hasChannels ? words : words.map((word) => ({ ...word, channel: null }))),
    language: textOf(file.language_code)?.replace('_', '-'),
  };
}

function wordOf(item: Fields, group: Fields): Utterance {
  const number = numberOf(item.channel ?? group.channel);
  const channel = Number.isInteger(number) && number > 0 ? number - 1 : null;
  return {
    startSeconds: numberOf(item.start) / 1000,
    endSeconds: numberOf(item.end) / 1000,
    text: textOf(item.text) ?? '',
    speaker: textOf(item.speaker ?? group.speaker) ?? (channel === null ? null : onChannel(channel).speaker),
    channel,
  };
}
