import type { Draft } from './draft.js';
import { type Fields, listOf, numberOf, settleWords, textOf, type Word } from './fields.js';

/** Amazon Transcribe Call Analytics, and Contact Lens, which has the same shape without timed words. */
export function readCallAnalytics(file: Fields): Draft | null {
  if (!Array.isArray(file.Transcript)) return null;
  const utterances = listOf(file.Transcript).flatMap((turn) => {
    const speaker = textOf(turn.ParticipantId ?? turn.ParticipantRole);
    const whole = wordOf(turn, speaker);
    const words = listOf(turn.Items).map((item) => wordOf(item, speaker));
    return settleWords(words.length > 0 ? words : [whole], whole.startSeconds);
  });
  const roles = [...listOf(file.Participants), ...listOf(file.Transcript)].flatMap((entry) => {
    const [id, role] = [textOf(entry.ParticipantId), textOf(entry.ParticipantRole)];
    return id && role ? [[id, role] as const] : [];
  });
  return { utterances, roles: new Map(roles), language: textOf(file.LanguageCode) };
}

function wordOf(item: Fields, speaker: string | null): Word {
  return {
    startSeconds: numberOf(item.BeginOffsetMillis) / 1000,
    endSeconds: numberOf(item.EndOffsetMillis) / 1000,
    text: textOf(item.Content) ?? '',
    speaker,
    channel: null,
    isPunctuation: item.Type === 'punctuation',
  };
}
