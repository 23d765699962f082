import type { Turn } from '../call/result.js';
import { applyPlatt, type Platt } from '../learn/calibration.js';
import { type Hmm, scoreHmm } from '../learn/hmm.js';
import { type Svm, scoreSvm } from '../learn/svm.js';
import { type FusionRule, fuseStreams } from './fusion.js';

/** The most turns that any history looks back on. */
export const HISTORY_TURNS = 3;

export const HISTORY_SYMBOLS = ['other', 'anger', 'garbage'] as const;

export type HistorySymbol = (typeof HISTORY_SYMBOLS)[number];

/** What the SVM sees of the turn itself: `label` is the paper's 0 or 1, `probability` its log-odds. */
export type OwnInput = 'label' | 'probability';

export interface HistoryHmms {
  /** How many turns back they look. */
  turns: number;
  /** Trained on the histories that led to an angry turn. */
  beforeAnger: Hmm;
  /** Trained on all other histories. */
  beforeOther: Hmm;
}

/** Schmitt, Polzehl and Minker's late fusion: an SVM over the turn's own prediction and two HMMs. */
export type HistoryModel = HistoryHmms & { svm: Svm } & (
    | { input: 'probability' }
    | { input: 'label'; platt: Platt }
  );

/** In the paper's calls, this share of turns had a misunderstanding among the three before them. */
export const GARBAGE_WITHIN_THREE_TURNS = { beforeAnger: 0.118, beforeOther: 0.0521 };

/** How far history may multiply or divide the odds of anger, so that a calm turn stays calm. */
const MOST_ODDS = 6;
const MOST_ODDS_WITHOUT_ANGER =
  GARBAGE_WITHIN_THREE_TURNS.beforeAnger / GARBAGE_WITHIN_THREE_TURNS.beforeOther;

const NEAR_CERTAINTY = 1 - 1e-6;

/**
 * Slightly angry words often come before angrier ones. A slightly angry voice is as often just the caller's own,
 * and would count against them turn after turn.
 */
const SIGN_OF_ANGER = { voice: 0.8, words: 0.4 };

/**
 * What a turn leaves in the history, from its own evidence with the classes equally likely. The final label would
 * miss slight anger, and would let the history feed on itself.
 */
export function historySymbol(
  { emotion, voice, words }: Pick<Turn, 'emotion' | 'voice' | 'words'>,
  fusion: FusionRule,
): HistorySymbol {
  if (emotion === 'garbage') return emotion;
  const isAngry =
    fusion === 'product'
      ? (voice?.anger ?? 0) > SIGN_OF_ANGER.voice || (words?.anger ?? 0) > SIGN_OF_ANGER.words
      : (fuseStreams(voice, words, fusion)?.scores.anger ?? 0) > 0.5;
  return isAngry ? 'anger' : 'other';
}

export function encodeHistory(history: readonly HistorySymbol[], turns: number): number[] {
  return history.slice(-turns).map((symbol) => HISTORY_SYMBOLS.indexOf(symbol));
}

/** The SVM's three attributes. */
export function historyRow(
  hmms: HistoryHmms,
  input: OwnInput,
  ownAnger: number,
  history: readonly HistorySymbol[],
): number[] {
  const sequence = encodeHistory(history, hmms.turns);
  const logLikelihoods = [scoreHmm(hmms.beforeAnger, sequence), scoreHmm(hmms.beforeOther, sequence)];
  if (input === 'label') return [ownAnger > 0.5 ? 1 : 0, ...logLikelihoods.map(Math.exp)];
  const bounded = Math.min(Math.max(ownAnger, 1 - NEAR_CERTAINTY), NEAR_CERTAINTY);
  return [Math.log(bounded / (1 - bounded)), ...logLikelihoods];
}

/** The probability of anger in a turn, from its own and from the turns before it, oldest first. */
export function angerGivenHistory(
  model: HistoryModel,
  ownAnger: number,
  history: readonly HistorySymbol[],
): number {
  if (history.length === 0) return ownAnger;
  const marginAfter = (symbols: readonly HistorySymbol[]) =>
    scoreSvm(model.svm, historyRow(model, model.input, ownAnger, symbols));
  if (model.input === 'label') return applyPlatt(model.platt, marginAfter(history));

  // The streams are calibrated, and the base rate of anger is about its rate after calm turns. So the SVM says
  // only what this history is worth against a calm one, in the log-odds of the turn's own evidence.
  const worth = Math.exp(
    (marginAfter(history) - marginAfter(history.map(() => 'other'))) / model.svm.weights[0],
  );
  const most = history.slice(-model.turns).includes('anger') ? MOST_ODDS : MOST_ODDS_WITHOUT_ANGER;
  const odds = Math.min(Math.max(worth, 1 / MOST_ODDS), most);
  return (ownAnger * odds) / (ownAnger * odds + 1 - ownAnger);
}
