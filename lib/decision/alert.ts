import { clock } from '../call/clock.js';
import type { Alert, Turn } from '../call/result.js';
import { round } from '../call/round.js';

/** Anger is sustained when it shows twice within this many scored turns. */
export const SUSTAINED_WINDOW = 4;

/** The probability of anger at which each kind alerts at the default sensitivity. */
const THRESHOLDS: Record<Alert['kind'], number> = { strong: 0.95, unresolved: 0.85, sustained: 0.6 };

/** Below this probability a turn shows no sign of anger at any sensitivity. */
const FAINTEST_SIGN = 0.15;

/** Goodbyes are short, so the turn before the last still tells how a call ended. */
const ENDING_TURNS = 2;

export interface Concern {
  kind: Alert['kind'];
  /** From 0 to 1, and 0.5 at the kind's threshold. */
  attention: number;
  /** The position of the turn at which to start listening. */
  index: number;
}

const logOdds = (probability: number) => Math.log(probability / (1 - probability));

function concern(kind: Alert['kind'], anger: number, index: number): Concern {
  const margin = logOdds(Math.min(anger, 0.9999)) - logOdds(THRESHOLDS[kind]);
  const reach = logOdds(THRESHOLDS[kind]) - logOdds(FAINTEST_SIGN);
  const attention = margin > 0 ? 1 - Math.exp(-margin / 4) / 2 : Math.max(0, 1 + margin / reach) / 2;
  return { kind, attention: round(attention, 4), index };
}

const graver = (a: Concern | null, b: Concern | null) => (b && b.attention > (a?.attention ?? 0) ? b : a);

/** What the scored turn at `index` adds, judged from it and the turns before it alone. Live turns use this. */
export function concernAt(angers: number[], index: number): Concern | null {
  let found = graver(null, concern('strong', angers[index], index));
  for (let earlier = Math.max(0, index - SUSTAINED_WINDOW + 1); earlier < index; earlier++) {
    found = graver(found, concern('sustained', Math.min(angers[earlier], angers[index]), earlier));
  }
  return found;
}

export function isAlarming(attention: number, sensitivity: number): boolean {
  return attention > round(1 - sensitivity, 4);
}

export type AlertTurn = Pick<Turn, 'start' | 'emotion' | 'scores' | 'voice' | 'words'>;

/** The customer's turns that hold speech. */
export function scoredTurns<T extends AlertTurn>(turns: T[]) {
  return turns.filter((turn): turn is T & { scores: NonNullable<T['scores']> } => turn.scores !== null);
}

/** The last turns, or only the very last when it is a happy one. */
export function endingTurns<T extends AlertTurn>(scored: T[]): T[] {
  return scored.slice(scored.at(-1)?.emotion === 'happy' ? -1 : -ENDING_TURNS);
}

function gravestConcern(turns: AlertTurn[]): Concern | null {
  const scored = scoredTurns(turns);
  const angers = scored.map((turn) => turn.scores.anger);
  const endingIndex = scored.length - endingTurns(scored).length;
  return angers.reduce<Concern | null>((found, anger, index) => {
    const unresolved = index >= endingIndex ? concern('unresolved', anger, index) : null;
    return graver(graver(found, concernAt(angers, index)), unresolved);
  }, null);
}

/** How much a call needs a supervisor, from 0 to 1. */
export function attentionOf(turns: AlertTurn[]): number {
  return gravestConcern(turns)?.attention ?? 0;
}

/** Which streams show the anger of a turn, as the end of a sentence. */
export function angerSource({ voice, words }: Pick<Turn, 'voice' | 'words'>): string {
  const [heard, read] = [voice?.anger ?? 0, words?.anger ?? 0];
  if (heard > 0.5 && read > 0.5) return 'in both voice and words';
  return heard > read ? 'in their voice' : 'in their words';
}

/** At most one alert a call: for its gravest concern, if that passes the sensitivity. */
export function findAlert(turns: AlertTurn[], sensitivity: number): Alert | null {
  const found = gravestConcern(turns);
  if (!found || !isAlarming(found.attention, sensitivity)) return null;

  const scored = scoredTurns(turns);
  let { index } = found;
  while (scored[index - 1]?.emotion === 'anger') index--;
  const at = scored[index].start;
  const angry = scored.filter((turn) => turn.emotion === 'anger').length;
  const source = angerSource(scored[found.index]);
  if (angry === 0) {
    return { at, kind: found.kind, reason: `The customer showed signs of anger at ${clock(at)}, ${source}.` };
  }

  const opening = {
    strong: `The customer was very angry at ${clock(at)}`,
    sustained: `The customer was angry repeatedly from ${clock(at)}`,
    unresolved: `The customer was angry at ${clock(at)}`,
  }[found.kind];
  const count = scored.length > 1 ? ` (${angry} of ${scored.length} turns)` : '';
  const endedAngry = endingTurns(scored).some((turn) => turn.emotion === 'anger');
  const ending = endedAngry ? ' The call ended in anger.' : '';
  return { at, kind: found.kind, reason: `${opening}, ${source}${count}.${ending}` };
}
