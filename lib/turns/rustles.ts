import { toFrames } from './levels.js';
import { joinRuns, maskOf, peakOf, type Run, runsOf, subtractRuns, totalFrames } from './runs.js';
import { MAX_PAUSE_SECONDS } from './turns.js';

/** Even a murmured "yes" comes nearer than this to its speaker's usual peak. */
const UNDER_USUAL_PEAK_DB = 22;
/** A calm sentence can be as far under shouting, but it lasts longer. */
const MOST_FRAMES = toFrames(1.2);

/** Leaves out each brief, faint sound that stands alone. A breath or a moved handset would otherwise be a turn. */
export function withoutRustles(bursts: Run[], levels: Float32Array, usualPeak: number): Run[] {
  const faint = joinRuns(bursts, toFrames(MAX_PAUSE_SECONDS)).filter(
    (group) => peakOf(levels, group) < usualPeak - UNDER_USUAL_PEAK_DB,
  );
  const sound = maskOf(bursts, levels.length);
  const soundIn = ({ start, end }: Run) => totalFrames(runsOf(sound.subarray(start, end)));
  return subtractRuns(
    bursts,
    faint.filter((group) => soundIn(group) < MOST_FRAMES),
  );
}
