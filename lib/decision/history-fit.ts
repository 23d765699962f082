import { fitPlatt } from '../learn/calibration.js';
import { fitHmm, type Hmm } from '../learn/hmm.js';
import { balancedWeights } from '../learn/rows.js';
import { fitSvm, scoreSvm } from '../learn/svm.js';
import {
  encodeHistory,
  GARBAGE_WITHIN_THREE_TURNS,
  HISTORY_SYMBOLS,
  HISTORY_TURNS,
  type HistoryHmms,
  type HistoryModel,
  type HistorySymbol,
  historyRow,
  type OwnInput,
} from './history.js';

export interface LabelledTurn {
  truth: HistorySymbol;
  /** The streams' probability of anger, with base rates, from models not trained on this turn. */
  ownAnger: number | null;
}

export interface HistoryOptions {
  /** How many turns to look back. */
  turns: number;
  input: OwnInput;
}

/** With fewer turns of either kind that have a history, the HMMs would describe chance. */
export const FEWEST_HISTORIES = 10;

const GARBAGE = HISTORY_SYMBOLS.indexOf('garbage');

/** Fits on calls, each one caller's turns in order. Null when they hold too little to learn from. */
export function fitHistory(
  calls: readonly (readonly LabelledTurn[])[],
  { turns, input }: HistoryOptions,
): HistoryModel | null {
  const cases = calls.flatMap((call) =>
    call.flatMap(({ truth, ownAnger }, index) => {
      const history = call.slice(Math.max(0, index - turns), index).map((turn) => turn.truth);
      return index > 0 && ownAnger !== null ? [{ angry: truth === 'anger', ownAnger, history }] : [];
    }),
  );
  const historiesOf = (angry: boolean) =>
    cases.filter((one) => one.angry === angry).map((one) => encodeHistory(one.history, turns));
  const [beforeAnger, beforeOther] = [historiesOf(true), historiesOf(false)];
  if (Math.min(beforeAnger.length, beforeOther.length) < FEWEST_HISTORIES) return null;

  const knowsGarbage = cases.filter((one) => one.history.includes('garbage')).length >= FEWEST_HISTORIES;
  const fit = (histories: number[][], garbageShare: number) => {
    const hmm = fitHmm(histories, { states: 2, symbols: HISTORY_SYMBOLS.length });
    return knowsGarbage ? hmm : withGarbage(hmm, garbageShare);
  };
  const hmms: HistoryHmms = {
    turns,
    beforeAnger: fit(beforeAnger, GARBAGE_WITHIN_THREE_TURNS.beforeAnger),
    beforeOther: fit(beforeOther, GARBAGE_WITHIN_THREE_TURNS.beforeOther),
  };

  const rows = cases.map(({ ownAnger, history }) => historyRow(hmms, input, ownAnger, history));
  const angry = cases.map((one) => one.angry);
  const svm = fitSvm(rows, angry, { weights: balancedWeights(angry), cost: 0.1 });
  if (input === 'probability') return svm.weights[0] > 0 ? { ...hmms, svm, input } : null;
  const margins = rows.map((row) => scoreSvm(svm, row));
  return { ...hmms, svm, input, platt: fitPlatt(margins, angry) };
}

/** Labelled dialogues seldom mark garbage, so its rate before each kind of turn is then the paper's. */
function withGarbage(hmm: Hmm, shareWithinThreeTurns: number): Hmm {
  const rate = 1 - (1 - shareWithinThreeTurns) ** (1 / HISTORY_TURNS);
  const emissions = hmm.emissions.map((row) =>
    row.map((share, symbol) => (symbol === GARBAGE ? rate : (share * (1 - rate)) / (1 - row[GARBAGE]))),
  );
  return { ...hmm, emissions };
}
