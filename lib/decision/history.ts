import { applyPlatt, type Platt } from '../learn/calibration.js';
import { type Hmm, scoreHmm } from '../learn/hmm.js';
import { type Svm, scoreSvm } from '../learn/svm.js';

export const HISTORY_SYMBOLS = ['other', 'anger', 'garbage'] as const;

export type HistorySymbol = (typeof HISTORY_SYMBOLS)[number];

/** The most previous turns that any model looks at. */
export const HISTORY_TURNS = 3;

/** Schmitt, Polzehl and Minker's model for histories of one length. */
export interface HistoryStage {
  leadsToAnger: Hmm;
  leadsElsewhere: Hmm;
  /** Over the turn's own prediction and the two log-likelihoods. */
  svm: Svm;
  platt: Platt;
}

export interface HistoryModel {
  /** How the SVM sees the turn's own prediction: the paper's 0 or 1, or its log-odds. */
  own: 'label' | 'log-odds';
  /** For one previous turn, two, and so on. */
  stages: HistoryStage[];
}

export function historyFeatures(
  own: HistoryModel['own'],
  { leadsToAnger, leadsElsewhere }: Pick<HistoryStage, 'leadsToAnger' | 'leadsElsewhere'>,
  anger: number,
  history: HistorySymbol[],
): number[] {
  const sequence = history.map((symbol) => HISTORY_SYMBOLS.indexOf(symbol));
  const prediction = own === 'label' ? Number(anger > 0.5) : Math.log((anger + 1e-6) / (1 - anger + 1e-6));
  return [prediction, scoreHmm(leadsToAnger, sequence), scoreHmm(leadsElsewhere, sequence)];
}

/** The probability that a turn is angry, from its own probability and the turns before it, oldest first. */
export function angerGivenHistory(model: HistoryModel, anger: number, history: HistorySymbol[]): number {
  const recent = history.slice(-model.stages.length);
  if (recent.length === 0) return anger;
  const stage = model.stages[recent.length - 1];
  return applyPlatt(stage.platt, scoreSvm(stage.svm, historyFeatures(model.own, stage, anger, recent)));
}
