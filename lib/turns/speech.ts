import { FRAMES_PER_SECOND, frameLevels, toFrames } from './levels.js';
import { peakOf, quantile, type Run, totalFrames } from './runs.js';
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
  const steps = stepMeans(levels);
  // The highest of the nearby lows follows a step in the noise exactly, as where digital silence ends.
  const floors = sliding(sliding(steps, FLOOR_REACH_STEPS, -1), FLOOR_REACH_STEPS, 1);
  const bursts = burstsAbove(levels, floors, sliding(steps, PEAK_REACH_STEPS, 1));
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

// Each long loop has a function to itself: the engine would otherwise compile its caller again for every one.

function stepMeans(levels: Float32Array): Float32Array {
  const steps = new Float32Array(Math.ceil(levels.length / STEP_FRAMES));
  for (let step = 0; step < steps.length; step++) {
    const end = Math.min(levels.length, (step + 1) * STEP_FRAMES);
    let sum = 0;
    for (let frame = step * STEP_FRAMES; frame < end; frame++) sum += levels[frame];
    steps[step] = sum / (end - step * STEP_FRAMES);
  }
  return steps;
}

function burstsAbove(levels: Float32Array, floors: Float32Array, peaks: Float32Array): Run[] {
  const bursts: Run[] = [];
  let start = -1;
  let end = -1;
  let hasOnset = false;
  for (let frame = 0; frame <= levels.length + WITHIN_WORD_FRAMES; frame++) {
    const at = Math.min(frame, levels.length - 1);
    const step = (at / STEP_FRAMES) | 0;
    const margin = levels[at] - Math.max(floors[step] + ABOVE_FLOOR_DB, peaks[step] - UNDER_NEARBY_PEAK_DB);
    if (margin > 0 && frame === at) {
      if (start < 0) start = frame;
      end = frame + 1;
      hasOnset ||= margin > ONSET_DB;
    } else if (start >= 0 && frame - end >= WITHIN_WORD_FRAMES) {
      if (hasOnset && end - start >= MIN_BURST_FRAMES) bursts.push({ start, end });
      start = -1;
      hasOnset = false;
    }
  }
  return bursts;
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
