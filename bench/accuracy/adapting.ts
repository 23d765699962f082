import { join } from 'node:path';
import { seededRandom, shuffled } from '../../lib/learn/random.js';
import { judgeExamples } from '../../lib/training/evidence.js';
import { allBut, dealFolds, groupBy } from '../../lib/training/folds.js';
import { type Example, readManifest } from '../../lib/training/manifest.js';
import type { StreamName } from '../../lib/training/plan.js';
import { likeliest } from '../../lib/training/report.js';
import { train } from '../../lib/training/train.js';
import type { Contender, System } from './contender.js';
import { type Figures, resampled, uarBy } from './figure.js';
import { isHeldOut, readTexts } from './texts.js';

const TRIALS = 6;
const TEXTS_PER_EMOTION = 16;

/** The UAR that a stream gains on each trial's test turns by being adapted to that trial's few. */
async function gain(
  { model, engine: { hearing } }: System,
  stream: StreamName,
  trials: { few: Example[]; test: Example[] }[],
) {
  const turns = [];
  for (const { few, test } of trials) {
    const adapted = (await train(few, { base: model, adapt: true, hearing, seed: 1 })).model;
    const after = (await judgeExamples(adapted, test, hearing)).flat();
    for (const [index, before] of (await judgeExamples(model, test, hearing)).flat().entries()) {
      const group = before.speaker ?? before.dialogue ?? before.text;
      turns.push({
        group,
        label: before.label,
        before: likeliest(before[stream]?.scores),
        after: likeliest(after[index][stream]?.scores),
      });
    }
  }
  return resampled(
    groupBy(turns, ({ group }) => group),
    (all) => uarBy(all, 'after') - uarBy(all, 'before'),
  );
}

export async function measureAdapting({ dataDirectory, system }: Contender): Promise<Figures> {
  const examplesIn = async (...path: string[]) => (await readManifest(join(dataDirectory, ...path))).examples;
  const actors = groupBy(await examplesIn('speech', 'ravdess', 'manifest.csv'), ({ speaker }) => speaker);
  const pairs = dealFolds(actors, TRIALS, 1);
  const voiceTrials = pairs.map((few, index) => ({ few, test: allBut(pairs, index) }));

  const random = seededRandom(1);
  const development = (await examplesIn('text', 'airline.csv')).filter((example) => !isHeldOut(example));
  const test = await readTexts(dataDirectory, 'Airline tweets');
  const wordsTrials = Array.from({ length: TRIALS }, () => ({
    few: groupBy(development, ({ label }) => label).flatMap((same) =>
      shuffled(same, random).slice(0, TEXTS_PER_EMOTION),
    ),
    test,
  }));
  return {
    'UAR gained on RAVDESS from 40 clips of two other actors': await gain(
      await system(),
      'voice',
      voiceTrials,
    ),
    'UAR gained on airline tweets from 48 others': await gain(await system(), 'words', wordsTrials),
  };
}
