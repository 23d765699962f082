import { clock } from '../call/clock.js';
import type { Utterance } from '../call/transcript.js';
import type { Channel } from './channels.js';
import { toFrames } from './levels.js';
import { maskOf, subtractRuns, totalFrames, uniteRuns } from './runs.js';

/** Words that may have gone to the wrong side are no evidence of roles, so `findCustomer` looks for this note. */
export const MISTIMED_NOTE =
  "The transcript's times do not match the speech in the recording, so it may belong to another call.";

const OVERRUN_SECONDS = 2;
const MIN_UNTRANSCRIBED_FRAMES = toFrames(5);
const SLACK_FRAMES = toFrames(0.2);

export function lastSecondOf(utterances: Utterance[]): number {
  return utterances.reduce((last, { endSeconds }) => Math.max(last, endSeconds), 0);
}

/** Sentences on a transcript that is longer or shorter than its recording. */
export function describeLength(
  utterances: Utterance[],
  channels: Channel[],
  durationSeconds: number,
): string[] {
  const speech = uniteRuns(channels.map(({ turns }) => turns));
  if (utterances.length === 0) return speech.length > 0 ? ['The transcript has no words.'] : [];
  const lastSecond = lastSecondOf(utterances);
  const [transcriptEnd, recordingEnd] = [clock(lastSecond), clock(durationSeconds)];
  if (lastSecond > durationSeconds + OVERRUN_SECONDS) {
    return [
      `The transcript runs to ${transcriptEnd}, but the recording ends at ${recordingEnd}. ` +
        'Check that they are of the same call.',
    ];
  }
  const after = totalFrames(subtractRuns(speech, [{ start: 0, end: toFrames(lastSecond) }]));
  if (after < Math.max(MIN_UNTRANSCRIBED_FRAMES, 0.2 * totalFrames(speech))) return [];
  return [
    `The transcript ends at ${transcriptEnd}, but the recording goes on to ${recordingEnd} with more speech. ` +
      'Check that they are of the same call.',
  ];
}

/** Whether many of the transcript's words fall where nobody is speaking. */
export function isMistimed(utterances: Utterance[], channels: Channel[]): boolean {
  const frameCount = channels[0].levels.length;
  const speaking = maskOf(uniteRuns(channels.map(({ turns }) => turns)), frameCount);
  const recorded = utterances.filter(({ startSeconds }) => toFrames(startSeconds) < frameCount);
  const unheard = recorded.filter(({ startSeconds, endSeconds }) => {
    const start = Math.max(0, toFrames(startSeconds) - SLACK_FRAMES);
    return !speaking.subarray(start, toFrames(endSeconds) + SLACK_FRAMES).includes(1);
  });
  return unheard.length > 0.35 * recorded.length;
}
