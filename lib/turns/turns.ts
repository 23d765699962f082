import { toFrames } from './levels.js';
import { maskOf, type Run } from './runs.js';

/** A longer pause ends a turn. */
export const MAX_PAUSE_SECONDS = 0.7;
export const MAX_TURN_SECONDS = 12;

const MAX_PAUSE_FRAMES = toFrames(MAX_PAUSE_SECONDS);
/** Consonants at a word's edge are weak in the band that is measured. */
const MARGIN_FRAMES = toFrames(0.08);
const MAX_TURN_FRAMES = toFrames(MAX_TURN_SECONDS) - 2 * MARGIN_FRAMES;
const MIN_SOUND_FRAMES = toFrames(0.12);
const MIN_PIECE_FRAMES = toFrames(3);
const PAUSE_FRAMES = toFrames(0.3);

/** Joins one speaker's bursts into turns. No turn reaches into `foreign`, the frames where another is heard. */
export function buildTurns(bursts: Run[], foreign: Run[], levels: Float32Array): Run[] {
  const isForeign = maskOf(foreign, levels.length);
  const groups: (Run & { soundFrames: number })[] = [];
  for (const { start, end } of bursts) {
    const last = groups.at(-1);
    if (last && start - last.end <= MAX_PAUSE_FRAMES && !isForeign.subarray(last.end, start).includes(1)) {
      last.end = end;
      last.soundFrames += end - start;
    } else groups.push({ start, end, soundFrames: end - start });
  }
  return groups
    .filter(({ soundFrames }) => soundFrames >= MIN_SOUND_FRAMES)
    .flatMap((group) => {
      const pieces = splitLong(group, levels);
      pieces[0].start -= marginBeside(group.start - 1, -1, isForeign);
      pieces[pieces.length - 1].end += marginBeside(group.end, 1, isForeign);
      return pieces;
    });
}

/** Takes at most half of the way to another speaker, who may want the other half. */
function marginBeside(frame: number, direction: 1 | -1, isForeign: Uint8Array): number {
  let free = 0;
  while (free < 2 * MARGIN_FRAMES && isForeign[frame + direction * free] === 0) free++;
  const reachedEdge = isForeign[frame + direction * free] === undefined;
  return Math.min(MARGIN_FRAMES, reachedEdge ? free : free >> 1);
}

/** Cuts a monologue, or music, at its quietest moments. */
function splitLong({ start, end }: Run, levels: Float32Array): Run[] {
  const pieces: Run[] = [];
  let from = start;
  while (end - from > MAX_TURN_FRAMES) {
    const latest = Math.min(from + MAX_TURN_FRAMES, end - MIN_PIECE_FRAMES);
    const cut = quietestFrame(levels, from + MIN_PIECE_FRAMES, latest);
    pieces.push({ start: from, end: cut });
    from = cut;
  }
  return [...pieces, { start: from, end }];
}

function quietestFrame(levels: Float32Array, from: number, to: number): number {
  let quietest = from;
  let lowest = Number.POSITIVE_INFINITY;
  let change = 0;
  for (let frame = from + 1; frame <= to; frame++) {
    change += levels[frame + (PAUSE_FRAMES >> 1)] - levels[frame - (PAUSE_FRAMES >> 1) - 1];
    if (change > lowest) continue;
    lowest = change;
    quietest = frame;
  }
  return quietest;
}
