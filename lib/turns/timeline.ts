import type { Segment } from '../call/segmentation.js';
import type { Utterance } from '../call/transcript.js';
import { FRAMES_PER_SECOND, toFrames } from './levels.js';
import { joinRuns, type Run } from './runs.js';
import { MAX_TURN_SECONDS } from './turns.js';

export interface Timed {
  startSeconds: number;
  endSeconds: number;
}

export function byStart(a: Timed, b: Timed): number {
  return a.startSeconds - b.startSeconds;
}

export function secondsOf({ startSeconds, endSeconds }: Timed): number {
  return endSeconds - startSeconds;
}

/** Negative for two that lie apart: minus the gap between them. */
export function overlapSeconds(a: Timed, b: Timed): number {
  return Math.min(a.endSeconds, b.endSeconds) - Math.max(a.startSeconds, b.startSeconds);
}

/** The detected turns, from a list in order, that come within `reachSeconds` of `time`. */
export function turnsNear<Turn extends Timed>(turns: Turn[], time: Timed, reachSeconds: number): Turn[] {
  const earliest = time.startSeconds - reachSeconds - MAX_TURN_SECONDS;
  let low = 0;
  for (let high = turns.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (turns[middle].startSeconds < earliest) low = middle + 1;
    else high = middle;
  }
  const near: Turn[] = [];
  for (let at = low; at < turns.length && turns[at].startSeconds <= time.endSeconds + reachSeconds; at++) {
    if (overlapSeconds(turns[at], time) >= -reachSeconds) near.push(turns[at]);
  }
  return near;
}

export function toSegments(turns: Run[], speaker: string, channel: number): Segment[] {
  return turns.map(({ start, end }) => ({
    startSeconds: start / FRAMES_PER_SECOND,
    endSeconds: end / FRAMES_PER_SECOND,
    channel,
    speaker,
    text: null,
  }));
}

/** When each of the transcript's labels is speaking, in the order of their first words. */
export function runsByLabel(utterances: Utterance[]): Map<string, Run[]> {
  const runs = new Map<string, Run[]>();
  for (const { speaker, startSeconds, endSeconds } of utterances) {
    if (speaker === null) continue;
    if (!runs.has(speaker)) runs.set(speaker, []);
    runs.get(speaker)?.push({ start: toFrames(startSeconds), end: toFrames(endSeconds) });
  }
  return new Map([...runs].map(([label, list]) => [label, joinRuns(list, 0)]));
}
