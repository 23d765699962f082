import { FRAMES_PER_SECOND, frameLevels, toFrames } from './levels.js';
import { joinRuns, peakOf, quantile, type Run, runsOf, totalFrames } from './runs.js';
import { buildTurns } from './turns.js';

/** Thresholds move in steps of 100 ms. */
const STEP_FRAMES = 5;
/** A level that holds for three seconds is the line's noise. */
const FLOOR_REACH_STEPS = 15;
const PEAK_REACH_STEPS = 10;
const ABOVE_FLOOR_DB = 5;
/** A burst must also rise this far above its threshold somewhere. */
const ONSET_DB = 4;
/** Room sound and breath beside a word lie further under it than this. */
const UNDER_NEARBY_PEAK_DB = 32;
const UNDER_USUAL_PEAK_DB = 35;
/** The closure of a stop consonant. */
const WITHIN_WORD_FRAMES = toFrames(0.08);
const MIN_BURST_FRAMES = toFrames(0.06);

/** The turns of one clip, by the detector that calls go through. */
export function findSpeech(samples: Float32Array): { startSeconds: number; endSeconds: number }[] {
  const levels = frameLevels(samples);
  return buildTurns(findBursts(levels), [], levels).map(({ start, end }) => ({
    startSeconds: start / FRAMES_PER_SECOND,
    endSeconds: end / FRAMES_PER_SECOND,
  }));
}

/** The runs of sound that stand out from the line. Every test is on a difference of levels, so gain cancels. */
export function findBursts(levels: Float32Array): Run[] {
  const thresholds = findThresholds(levels);
  const loud = new Uint8Array(levels.length);
  const onsets = new Uint8Array(levels.length);
  for (let frame = 0; frame < levels.length; frame++) {
    const margin = levels[frame] - thresholds[(frame / STEP_FRAMES) | 0];
    if (margin > 0) loud[frame] = 1;
    if (margin > ONSET_DB) onsets[frame] = 1;
  }
  const bursts = joinRuns(runsOf(loud), WITHIN_WORD_FRAMES).filter(
    ({ start, end }) => end - start >= MIN_BURST_FRAMES && onsets.subarray(start, end).includes(1),
  );
  const usualPeak = usualPeakOf(levels, bursts);
  return bursts.filter((burst) => peakOf(levels, burst) > usualPeak - UNDER_USUAL_PEAK_DB);
}

/** The peak that the louder bursts reach, weighed by length so that clicks count for little. */
export function usualPeakOf(levels: Float32Array, bursts: Run[]): number {
  const framesPerVote = Math.max(1, totalFrames(bursts) / 1000);
  const votes: number[] = [];
  let frames = 0;
  for (const burst of bursts) {
    const peak = peakOf(levels, burst);
    frames += burst.end - burst.start;
    while (votes.length * framesPerVote < frames) votes.push(peak);
  }
  return votes.length > 0 ? quantile(votes, 0.6) : Number.NEGATIVE_INFINITY;
}

function findThresholds(levels: Float32Array): Float32Array {
  const steps = new Float32Array(Math.ceil(levels.length / STEP_FRAMES));
  for (let step = 0; step < steps.length; step++) {
    const end = Math.min(levels.length, (step + 1) * STEP_FRAMES);
    let sum = 0;
    for (let frame = step * STEP_FRAMES; frame < end; frame++) sum += levels[frame];
    steps[step] = sum / (end - step * STEP_FRAMES);
  }
  // The highest of the nearby lows follows a step in the noise exactly, as where digital silence ends.
  const floors = sliding(sliding(steps, FLOOR_REACH_STEPS, -1), FLOOR_REACH_STEPS, 1);
  const thresholds = sliding(steps, PEAK_REACH_STEPS, 1);
  for (let step = 0; step < steps.length; step++) {
    thresholds[step] = Math.max(floors[step] + ABOVE_FLOOR_DB, thresholds[step] - UNDER_NEARBY_PEAK_DB);
  }
  return thresholds;
}

/** The maximum (`sign` 1) or minimum (−1) within `reach` of each place, in linear time. */
function sliding(values: Float32Array, reach: number, sign: 1 | -1): Float32Array {
  const extremes = new Float32Array(values.length);
  const queue = new Int32Array(values.length);
  let head = 0;
  let tail = 0;
  for (let at = 0; at < values.length + reach; at++) {
    if (at < values.length) {
      while (tail > head && sign * values[queue[tail - 1]] <= sign * values[at]) tail--;
      queue[tail++] = at;
    }
    if (at < reach) continue;
    if (queue[head] < at - 2 * reach) head++;
    extremes[at - reach] = values[queue[head]];
  }
  return extremes;
}
