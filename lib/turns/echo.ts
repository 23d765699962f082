import { toFrames } from './levels.js';
import {
  intersectRuns,
  joinRuns,
  maskOf,
  peakOf,
  quantile,
  type Run,
  runsOf,
  subtractRuns,
  totalFrames,
} from './runs.js';
import { usualPeakOf } from './speech.js';

/** One channel's levels, and the sound in them. */
export interface Line {
  levels: Float32Array;
  bursts: Run[];
}

/** How one channel's speech comes back on another. */
interface EchoPath {
  delayFrames: number;
  gainDb: number;
}

const MAX_DELAY_FRAMES = toFrames(0.6);
/** With less delay than this, only being quieter tells the echo from its source. */
const INSTANT_FRAMES = 2;
const MIN_LOSS_DB = 3;
/** Sound this far above the expected echo is the near speaker's own. */
const OWN_MARGIN_DB = 7;
/** A room keeps ringing after the voice has stopped. */
const DECAY_DB_PER_FRAME = 2.5;
/** How far under the line's own speech a canceller's leavings are. Just after `far` stops, a soft answer is likelier. */
const RESIDUE_UNDER_DB = 12;
const LATE_RESIDUE_UNDER_DB = 22;
const MAX_PROBES = 1500;
/** A syllable or two can match by chance. */
const MIN_MATCHES = 40;
const GAIN_SPREAD_DB = 7;
const GAIN_RANGE_DB = 100;

/** The frames of `near` that only repeat what was said on `far`, by echo or crosstalk. */
export function findEcho(near: Line, far: Line): Run[] {
  if (near.bursts.length === 0 || far.bursts.length === 0) return [];
  const path = findPath(near, far);
  const steady = path ? explainedBy(path, near, ownLevels(far, near)) : [];
  // Echo cancellers let go now and then, which no path for the whole call describes.
  const farSpeaks = maskOf(far.bursts, far.levels.length);
  const isResidue = residueTest(near, far);
  const passing = joinRuns(subtractRuns(near.bursts, steady), toFrames(0.2)).filter(
    (run) => isResidue(run) || followsFar(run, near.levels, far.levels, farSpeaks),
  );
  return subtractRuns(near.bursts, subtractRuns(subtractRuns(near.bursts, steady), passing));
}

/** At the echo's delay, and at no other, the two levels differ by nearly the same amount whenever `far` is loud. */
function findPath(near: Line, far: Line): EchoPath | null {
  const probes = loudFrames(far);
  const nearSpeaks = maskOf(near.bursts, near.levels.length + MAX_DELAY_FRAMES);
  const paths = Array.from({ length: MAX_DELAY_FRAMES }, (_, delayFrames) => {
    const counts = new Int32Array(2 * GAIN_RANGE_DB);
    for (const frame of probes) {
      if (!nearSpeaks[frame + delayFrames]) continue;
      counts[Math.round(near.levels[frame + delayFrames] - far.levels[frame]) + GAIN_RANGE_DB]++;
    }
    const best = { delayFrames, gainDb: 0, count: 0 };
    const maxGainDb = delayFrames < INSTANT_FRAMES ? -MIN_LOSS_DB : MIN_LOSS_DB;
    for (let bin = 0, count = 0; bin <= GAIN_RANGE_DB + maxGainDb; bin++) {
      count += counts[bin] - (bin < GAIN_SPREAD_DB ? 0 : counts[bin - GAIN_SPREAD_DB]);
      if (count < best.count) continue;
      best.count = count;
      best.gainDb = bin - (GAIN_SPREAD_DB >> 1) - GAIN_RANGE_DB;
    }
    return best;
  });
  const best = paths.reduce((a, b) => (b.count > a.count ? b : a));
  const byChance = quantile(
    paths.map(({ count }) => count),
    0.3,
  );
  return best.count >= Math.max(MIN_MATCHES, 0.15 * probes.length, 1.8 * byChance) ? best : null;
}

/** An even sample of the frames near the top of each burst, where an echo is clearest. */
function loudFrames({ levels, bursts }: Line): number[] {
  const stride = Math.ceil(totalFrames(bursts) / MAX_PROBES);
  const frames: number[] = [];
  for (const burst of bursts) {
    const least = peakOf(levels, burst) - 15;
    for (let frame = Math.ceil(burst.start / stride) * stride; frame < burst.end; frame += stride) {
      if (levels[frame] > least) frames.push(frame);
    }
  }
  return frames;
}

/** Whether each of `near`'s frames is clearly louder than the echo that `far` is expected to cause there. */
function exceedsEcho({ delayFrames, gainDb }: EchoPath, near: Float32Array, far: Float32Array): Uint8Array {
  const exceeds = new Uint8Array(near.length);
  let ringing = Number.NEGATIVE_INFINITY;
  for (let frame = 0; frame < near.length; frame++) {
    // A frame to each side, since the true delay is no whole number of frames.
    const source = Math.max(0, Math.min(frame - delayFrames + 1, near.length - 1));
    ringing = Math.max(ringing - DECAY_DB_PER_FRAME, far[source], far[Math.max(0, source - 2)]);
    if (near[frame] > ringing + gainDb + OWN_MARGIN_DB) exceeds[frame] = 1;
  }
  return exceeds;
}

/** Where crosstalk goes both ways, a speaker's own echo must not be taken as the source of their speech. */
function ownLevels(line: Line, other: Line): Float32Array {
  const path = findPath(line, other);
  if (!path) return line.levels;
  const isOwn = exceedsEcho(path, line.levels, other.levels);
  return line.levels.map((level, frame) => (isOwn[frame] ? level : Number.NEGATIVE_INFINITY));
}

function explainedBy(path: EchoPath, near: Line, farLevels: Float32Array): Run[] {
  const louder = intersectRuns(near.bursts, runsOf(exceedsEcho(path, near.levels, farLevels)));
  // Between the syllables of someone who talks over the other, the echo is all that is left.
  const own = joinRuns(
    louder.filter(({ start, end }) => end - start >= 3),
    toFrames(0.2),
  );
  return subtractRuns(near.bursts, own);
}

/** What a canceller leaves has lost the shape of speech. It shows only in being faint, and there while `far` talks. */
function residueTest(near: Line, far: Line): (run: Run) => boolean {
  const usualPeak = usualPeakOf(near.levels, near.bursts);
  const talk = joinRuns(far.bursts, MAX_DELAY_FRAMES);
  const farTalks = maskOf(talk, far.levels.length);
  const farEchoes = maskOf(
    talk.map(({ start, end }) => ({ start, end: end + MAX_DELAY_FRAMES })),
    far.levels.length,
  );
  return (run) => {
    const underDb = usualPeak - peakOf(near.levels, run);
    if (underDb < RESIDUE_UNDER_DB || farEchoes.subarray(run.start, run.end).includes(0)) return false;
    return farTalks[run.start] === 1 || underDb > LATE_RESIDUE_UNDER_DB;
  };
}

/** Whether a run is a quieter copy of the far channel's rise and fall, at some delay. */
function followsFar(run: Run, near: Float32Array, far: Float32Array, farSpeaks: Uint8Array): boolean {
  const length = run.end - run.start;
  const nearPeak = peakOf(near, run);
  for (let delay = 0; delay <= Math.min(MAX_DELAY_FRAMES, run.start); delay++) {
    const source = { start: run.start - delay, end: run.end - delay };
    if (!farSpeaks[source.start + (length >> 2)] && !farSpeaks[source.end - 1 - (length >> 2)]) continue;
    const gainDb = nearPeak - peakOf(far, source);
    if (gainDb > -2 * MIN_LOSS_DB) continue;
    // Only the top of the run is compared, since the rest may be under the line's noise.
    const least = nearPeak - 20;
    let [sum, squares] = [0, 0];
    for (let frame = run.start; frame < run.end; frame++) {
      const miss = Math.max(least, near[frame]) - Math.max(least, far[frame - delay] + gainDb);
      sum += miss;
      squares += miss * miss;
    }
    // Any one syllable resembles some other, so a short run must match closely and be much quieter.
    const isShort = length < toFrames(0.6);
    const spreadDb = Math.sqrt(squares / length - (sum / length) ** 2);
    if (isShort ? spreadDb < 1.5 && gainDb < -15 : spreadDb < 2.8) return true;
  }
  return false;
}
