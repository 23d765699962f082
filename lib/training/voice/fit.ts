import { InputError } from '../../call/errors.js';
import { seededRandom } from '../../learn/random.js';
import type { DefaultVoiceModel, VoiceModel } from '../../voice/model.js';
import { dealFolds, groupBy } from '../folds.js';
import { isEmotion } from '../labels.js';
import { bySpeaker, readCallers } from './callers.js';
import { fitJudge } from './judge-fit.js';
import { startListener } from './listener-fit.js';
import type { MeasuredClip } from './measure.js';
import { fitAngerHistory, fitTwoStream } from './papers-fit.js';

export { adaptVoice } from './adapt.js';
export { type MeasuredClip, type MeasureOptions, measureVoice, type VoiceClip } from './measure.js';

/** The listener's training before the judge's speakers are let in, and after. */
const EFFORT = { without: 0.4, with: 0.8 };

const labelsOf = (clips: MeasuredClip[]) => new Set(clips.map((clip) => clip.label));

/** A third of the speakers. Where that would leave either side without a label, a third of each label's clips. */
function judgesShare(clips: MeasuredClip[]): Set<MeasuredClip> {
  const [third, ...rest] = dealFolds(bySpeaker(clips), 3, 1);
  const labels = labelsOf(clips).size;
  if (labelsOf(third).size === labels && labelsOf(rest.flat()).size === labels) return new Set(third);
  return new Set(
    groupBy(clips, (clip) => clip.label).flatMap((same) => same.filter((_, at) => at % 3 === 0)),
  );
}

/** The judge must learn how far to trust the listener on strangers, so it is fitted while some still are. */
function fitDefault(clips: MeasuredClip[]): DefaultVoiceModel {
  const random = seededRandom(1);
  const strangers = judgesShare(clips);
  const { listener, train } = startListener(clips, random);
  train(strangers, EFFORT.without);
  const callers = readCallers(listener, [...strangers]);
  if (callers.length === 0)
    throw new InputError('The clips do not sound like speech, so there is no voice to learn from.');
  const judge = fitJudge(callers, random);
  train(new Set(), EFFORT.with);
  return { recipe: 'default', listener, judge };
}

/** Fits the recipe that the clips were measured for. The same clips always give the same model. */
export function fitVoice(measured: readonly MeasuredClip[]): VoiceModel {
  const clips = measured.filter(
    ({ rows, renditions }) => rows.length > 0 || renditions.some(({ pieces }) => pieces.length > 0),
  );
  if ([...labelsOf(clips)].filter(isEmotion).length < 2) {
    throw new InputError(
      'Training the voice needs audible speech for at least two of anger, happy and neutral.',
    );
  }
  const { recipe } = clips[0];
  if (recipe === 'default') return fitDefault(clips);
  return recipe === 'two-stream' ? fitTwoStream(clips) : fitAngerHistory(clips);
}
