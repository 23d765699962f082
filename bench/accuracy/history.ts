import { HISTORY_TURNS } from '../../lib/decision/history.js';
import { fitHistory } from '../../lib/decision/history-fit.js';
import type { DecisionModel } from '../../lib/decision/model.js';
import { judgeExamples } from '../../lib/training/evidence.js';
import { groupBy } from '../../lib/training/folds.js';
import {
  angerMacroF1,
  angerOutcome,
  finalLabels,
  type HistorySource,
  type JudgedTurn,
  labelledTurns,
} from '../../lib/training/judge.js';
import { lookingBack } from '../../lib/training/train.js';
import { DIALOGUE_SETS, fitShippedHistory, readDialogues } from '../../scripts/model/decision.js';
import type { Contender } from './contender.js';
import { type Figures, resampled } from './figure.js';
import { isHeldOut } from './texts.js';

function outcomesOf(model: DecisionModel, call: JudgedTurn[], source: HistorySource) {
  return finalLabels(model, call, source).map((predicted, index) =>
    angerOutcome(call[index].label, predicted),
  );
}

function gain(model: DecisionModel, dialogues: JudgedTurn[][][], source: HistorySource) {
  const paired = (call: JudgedTurn[]) => {
    const alone = outcomesOf({ ...model, history: null }, call, source);
    return outcomesOf(model, call, source).map((helped, index) => ({ helped, alone: alone[index] }));
  };
  return resampled(
    dialogues.map((calls) => calls.flatMap(paired)),
    (turns) => angerMacroF1(turns.map((turn) => turn.helped)) - angerMacroF1(turns.map((turn) => turn.alone)),
  );
}

export async function measureHistory({ recipe, dataDirectory, system }: Contender): Promise<Figures> {
  const { model, engine } = await system();
  const forgetful = { ...model.decision, history: null };
  const sets = [];
  for (const name of DIALOGUE_SETS) {
    const calls = await judgeExamples(
      model,
      (await readDialogues(dataDirectory, name)).flat(),
      engine.hearing,
    );
    sets.push({
      name,
      training: calls.filter(([first]) => !isHeldOut(first)),
      test: groupBy(
        calls.filter(([first]) => isHeldOut(first)),
        ([first]) => first.dialogue,
      ),
    });
  }
  const shipped = {
    ...forgetful,
    history: fitShippedHistory(
      sets.flatMap((set) => set.training),
      'probability',
    ),
  };

  const figures: Figures = {};
  for (const { name, training, test } of sets) {
    const labelled = training.map((call) => labelledTurns(forgetful, call));
    const withTurns = (turns: number) =>
      recipe === 'default'
        ? lookingBack(shipped, turns)
        : { ...forgetful, history: fitHistory(labelled, { turns, input: 'label' }) };
    figures[`${name}, macro-F1 without history`] = resampled(
      test.map((calls) => calls.flatMap((call) => outcomesOf(forgetful, call, 'predicted'))),
      angerMacroF1,
    );
    for (let turns = 1; turns <= HISTORY_TURNS; turns++) {
      const labels = turns > 1 ? 'labels' : 'label';
      figures[`${name}, gain from ${turns} predicted ${labels}`] = gain(withTurns(turns), test, 'predicted');
    }
    figures[`${name}, gain from ${HISTORY_TURNS} true labels`] = gain(withTurns(HISTORY_TURNS), test, 'true');
  }
  return figures;
}
