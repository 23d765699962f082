import type { Draft } from './draft.js';
import { type Fields, fieldsOf, listOf, numberOf, onChannel, settleWords, textOf } from './fields.js';

/** Deepgram. Its optional `utterances` only regroup the words of its channels. */
export function readDeepgram(file: Fields): Draft | null {
  const channels = listOf(fieldsOf(file.results).channels);
  if (channels.length === 0) return null;
  const utterances = channels.flatMap(({ alternatives }, channel) =>
    settleWords(
      listOf(listOf(alternatives)[0]?.words).map((word) => ({
        startSeconds: numberOf(word.start),
        endSeconds: numberOf(word.end),
        text: textOf(word.punctuated_word ?? word.word) ?? '',
        // Speakers are numbered afresh on each channel.
        ...(channels.length > 1 ? onChannel(channel) : { speaker: textOf(word.speaker), channel: null }),
      })),
    ),
  );
  return { utterances, language: textOf(channels[0].detected_language) };
}
