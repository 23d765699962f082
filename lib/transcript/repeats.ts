import type { Transcript, Utterance } from '../call/transcript.js';

/** Bounds the search among words that all claim the same moment. */
const NEIGHBOURS = 12;
const COPY_TOLERANCE_SECONDS = 0.1;

function bare(text: string): string {
  return text.toLowerCase().replace(/[.,!?]/g, '');
}

/** Whether another speaker has the same words at nearly the same time. `utterances` are in order. */
export function isRepeated(utterances: Utterance[], index: number, toleranceSeconds: number): boolean {
  const { speaker, startSeconds, text } = utterances[index];
  return utterances
    .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)
    .some(
      (other) =>
        other.speaker !== speaker &&
        Math.abs(other.startSeconds - startSeconds) <= toleranceSeconds &&
        bare(other.text) === bare(text),
    );
}

/**
 * Given mono copied into both channels, a recogniser writes every line under both speakers. One copy is kept, and
 * loses its label and role, since it holds both people.
 */
export function withoutCopiedChannel(transcript: Transcript): Transcript {
  const { utterances, language } = transcript;
  if (new Set(utterances.map(({ speaker }) => speaker)).size !== 2) return transcript;
  const repeats = utterances.filter((_, index) => isRepeated(utterances, index, COPY_TOLERANCE_SECONDS));
  if (repeats.length < 0.7 * utterances.length) return transcript;
  const kept = utterances.filter(({ speaker }) => speaker === utterances[0].speaker);
  return {
    utterances: kept.map((utterance) => ({ ...utterance, speaker: null, channel: null })),
    roles: new Map(),
    language,
  };
}
