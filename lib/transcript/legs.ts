import type { Transcript } from '../call/transcript.js';

/** One transcript from those of a call's legs. The leg says who speaks, so only labels that are roles stay. */
export function joinLegs(legs: (Transcript | null)[]): Transcript {
  const utterances = legs.flatMap((leg, channel) =>
    (leg?.utterances ?? []).map((utterance) => ({
      ...utterance,
      speaker: leg?.roles.has(utterance.speaker ?? '') ? utterance.speaker : null,
      channel,
    })),
  );
  return {
    utterances: utterances.sort((a, b) => a.startSeconds - b.startSeconds),
    roles: new Map(legs.flatMap((leg) => [...(leg?.roles ?? [])])),
    language: legs.find((leg) => leg?.language)?.language ?? null,
  };
}
