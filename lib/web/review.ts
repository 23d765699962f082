import type { TurnEmotion } from '../call/emotion.js';
import type { Turn } from '../call/result.js';

export const REVIEW_VERSION = 1;

export type TurnSpan = Pick<Turn, 'start' | 'end' | 'channel'>;

/** A label for a stretch of the call, not for a turn's number, so that it outlives a new analysis. */
export interface Correction extends TurnSpan {
  label: TurnEmotion;
}

/** What a supervisor has said about one call. It holds none of the call's words. */
export interface Review {
  version: typeof REVIEW_VERSION;
  reviewed: boolean;
  corrections: Correction[];
}

export const NO_REVIEW: Review = { version: REVIEW_VERSION, reviewed: false, corrections: [] };

/** Whether a correction spans more than half of a turn. */
function covers(correction: TurnSpan, turn: TurnSpan): boolean {
  if (correction.channel !== turn.channel && correction.channel !== null) return false;
  if (correction.start === turn.start && correction.end === turn.end) return true;
  const overlap = Math.min(correction.end, turn.end) - Math.max(correction.start, turn.start);
  return overlap > (turn.end - turn.start) / 2;
}

/** The supervisor's label for each turn, or null. An agent never has one, whoever was the customer before. */
export function correctedLabels(turns: Turn[], { corrections }: Review): (TurnEmotion | null)[] {
  return turns.map((turn) =>
    turn.role === 'customer' ? (corrections.findLast((each) => covers(each, turn))?.label ?? null) : null,
  );
}

/** Gives one turn a label, or with null takes it away. */
export function relabel(review: Review, turns: Turn[], target: Turn, label: TurnEmotion | null): Review {
  const spanOf = ({ start, end, channel }: Turn) => ({ start, end, channel });
  const replaced = review.corrections.filter((each) => covers(each, target));
  // A turn that was split after it was labelled keeps the label on its other parts.
  const parts = replaced.flatMap((old) =>
    turns
      .filter((turn) => turn !== target && turn.role === 'customer' && covers(old, turn))
      .map((turn) => ({ ...spanOf(turn), label: old.label })),
  );
  const kept = review.corrections.filter((each) => !replaced.includes(each));
  return { ...review, corrections: [...parts, ...kept, ...(label ? [{ ...spanOf(target), label }] : [])] };
}
