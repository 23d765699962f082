import { clock } from '../call/clock.js';
import type { Alert, Turn } from '../call/result.js';
import { round } from '../call/round.js';

/** Anger is sustained when it shows twice within this many scored turns. */
export const SUSTAINED_WINDOW = 4;

/** The probability of anger at which each kind alerts at the default sensitivity. */
const THRESHOLDS: Record<Alert['kind'], number> = { strong: 0.9, unresolved: 0.8, sustained: 0.5 };

/** A voicemail has no second turn to confirm its anger, and only one chance to be mistaken. */
const VOICEMAIL_THRESHOLD = 0.5;

/** The log-odds taken off two turns for each turn between them: chance pairs lie apart, and real anger runs on. */
const GAP_LOG_ODDS = 1;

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

function logOdds(probability: number): number {
  const bounded = Math.min(probability, 0.9999);
  return Math.log(bounded / (1 - bounded));
}

function concern(
  kind: Alert['kind'],
  evidence: number,
  index: number,
  threshold = THRESHOLDS[kind],
): Concern {
  const margin = evidence - logOdds(threshold);
  const reach = logOdds(threshold) - logOdds(FAINTEST_SIGN);
  const attention = margin > 0 ? 1 - Math.exp(-margin / 4) / 2 : Math.max(0, 1 + margin / reach) / 2;
  return { kind, attention: round(attention, 4), index };
}

const graver = (a: Concern | null, b: Concern | null) => (b && b.attention > (a?.attention ?? 0) ? b : a);

/** What the scored turn at `index` adds, judged from it and the turns before it alone. Live turns use this. */
export function concernAt(angers: number[], index: number): Concern | null {
  let found = graver(null, concern('strong', logOdds(angers[index]), index));
  for (let earlier = Math.max(0, index - SUSTAINED_WINDOW + 1); earlier < index; earlier++) {
    const [first, second] = [angers[earlier], angers[index]];
    if (Math.min(first, second) <= FAINTEST_SIGN) continue;
    const evidence = (logOdds(first) + logOdds(second)) / 2 - GAP_LOG_ODDS * (index - earlier - 1);
    found = graver(found, concern('sustained', evidence, first >= Math.min(second, 0.5) ? earlier : index));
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
  const endingThreshold = scored.length > ENDING_TURNS ? THRESHOLDS.unresolved : VOICEMAIL_THRESHOLD;
  return angers.reduce<Concern | null>((found, anger, index) => {
    const unresolved =
      index >= endingIndex ? concern('unresolved', logOdds(anger), index, endingThreshold) : null;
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
    sustained:
      angry > 1
        ? `The customer was angry repeatedly from ${clock(at)}`
        : `The customer was angry at ${clock(at)} and tense around it`,
    unresolved: `The customer was angry at ${clock(at)}`,
  }[found.kind];
  const count = scored.length > 1 ? ` (${angry} of ${scored.length} turns)` : '';
  const endedAngry = endingTurns(scored).some((turn) => turn.emotion === 'anger');
  const ending = endedAngry ? ' The call ended in anger.' : '';
  return { at, kind: found.kind, reason: `${opening}, ${source}${count}.${ending}` };
}
