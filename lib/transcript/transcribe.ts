import type { Draft } from './draft.js';
import {
  type Fields,
  fieldsOf,
  listOf,
  numberOf,
  onChannel,
  settleWords,
  textOf,
  type Word,
} from './fields.js';

/** Amazon Transcribe: plain, by channel, by speaker, or redacted. */
export function readTranscribe(file: Fields): Draft | null {
  const results = fieldsOf(file.results);
  if (!Array.isArray(results.items)) return null;
  const language = textOf(results.language_code ?? listOf(results.language_codes)[0]?.language_code);

  // Only the lists by channel keep punctuation beside its word when both sides talk at once.
  const channels = listOf(fieldsOf(results.channel_labels).channels);
  if (channels.length > 1) {
    const utterances = channels.flatMap(({ channel_label, items }, index) => {
      const channel = Number(/^ch_(\d)$/.exec(textOf(channel_label) ?? '')?.[1] ?? index);
      return settleWords(listOf(items).map((item) => ({ ...wordOf(item), ...onChannel(channel) })));
    });
    return { utterances, language };
  }

  // Older files name the speakers apart from the words, and the start time links the two.
  const speakerByStart = new Map(
    listOf(fieldsOf(results.speaker_labels).segments).flatMap((segment) =>
      listOf(segment.items).map((item) => [numberOf(item.start_time), segment.speaker_label] as const),
    ),
  );
  const words = listOf(results.items).map((item) => ({
    ...wordOf(item),
    speaker: textOf(item.speaker_label ?? speakerByStart.get(numberOf(item.start_time))),
  }));
  return { utterances: settleWords(words), language };
}

function wordOf(item: Fields): Word {
  return {
    startSeconds: numberOf(item.start_time),
    endSeconds: numberOf(item.end_time),
    text: textOf(listOf(item.alternatives)[0]?.content) ?? '',
    speaker: null,
    channel: null,
    isPunctuation: item.type === 'punctuation',
  };
}
