import { fileSource } from '../audio/bytes.js';
import { openRecording } from '../audio/open.js';
import { readSpans } from '../audio/spans.js';
import { InputError } from '../call/errors.js';
import { SAMPLE_RATE_HZ } from '../call/recording.js';
import { dot } from '../learn/rows.js';
import { findSpeech } from '../turns/speech.js';
import { groupBy } from './folds.js';
import type { ClipSource, Example } from './manifest.js';

export interface Clip {
  example: Example;
  samples: Float32Array;
}

type AudioExample = Example & { audio: ClipSource };

/** One label cannot speak for more, and a longer row is most likely a whole call. */
const LONGEST_CLIP_SECONDS = 120;
/** A channel with less of the loudest one's energy is silent, and one that correlates more is its copy. */
const SILENT_SHARE = 1e-4;
const COPY_CORRELATION = 0.9;

/** The audio of the examples that have any, file by file, with each file decoded once. */
export async function* readClips(examples: readonly Example[]): AsyncIterable<Clip> {
  const audible = examples.filter((example): example is AudioExample => example.audio !== null);
  for (const sameFile of groupBy(audible, (example) => example.audio.path)) yield* readFileClips(sameFile);
}

async function* readFileClips(examples: AudioExample[]): AsyncIterable<Clip> {
  let example = examples[0];
  try {
    const recording = await openRecording([await fileSource(example.audio.path)]);
    const everyChannel = Array.from({ length: recording.channelCount }, (_, channel) => channel);
    const spans = [];
    for (example of examples) {
      const { channel, startSeconds, endSeconds } = example.audio;
      if (channel !== null && channel >= recording.channelCount)
        throw new InputError('It has no such channel. They count from 0, which is left.');
      const end = Math.min(endSeconds ?? Infinity, startSeconds + LONGEST_CLIP_SECONDS + 1);
      const channels = channel === null ? everyChannel : [channel];
      const group = { example, count: channels.length, read: [] as Float32Array[] };
      spans.push(...channels.map((one) => ({ channel: one, startSeconds, endSeconds: end, group })));
    }
    for await (const { index, samples } of readSpans(recording, spans)) {
      const { group } = spans[index];
      example = group.example;
      if (group.read.push(samples.slice()) < group.count) continue;
      yield { example, samples: speechOf(onlyVoice(group.read.splice(0))) };
    }
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(`${example.origin} names ${example.audio.path}. ${cause.message}`, { cause });
  }
}

/** Two sides are never mixed or guessed between, since one of them is the agent. */
function onlyVoice(channels: Float32Array[]): Float32Array {
  if (channels[0].length === 0) throw new InputError('It has no audio there: the row starts after its end.');
  if (channels[0].length > LONGEST_CLIP_SECONDS * SAMPLE_RATE_HZ) {
    throw new InputError(
      `A row is one turn of at most ${LONGEST_CLIP_SECONDS} seconds. Mark the turn with "start" and "end" columns.`,
    );
  }
  if (channels.length === 1) return channels[0];
  const [loudest, ...others] = channels
    .map((samples) => ({ samples, energy: dot(samples, samples) }))
    .sort((a, b) => b.energy - a.energy);
  const addsNothing = ({ samples, energy }: typeof loudest) =>
    energy <= SILENT_SHARE * loudest.energy ||
    dot(samples, loudest.samples) >= COPY_CORRELATION * Math.sqrt(energy * loudest.energy);
  if (others.every(addsNothing)) return loudest.samples;
  throw new InputError(`Its channels differ. Name the customer's in a "channel" column, as left or right.`);
}

/** Cuts the silence around a clip, as turn detection does around a turn. */
export function speechOf(samples: Float32Array): Float32Array {
  const speech = findSpeech(samples);
  if (speech.length === 0) return samples;
  const at = (seconds: number) => Math.round(seconds * SAMPLE_RATE_HZ);
  return samples.subarray(at(speech[0].startSeconds), at(speech[speech.length - 1].endSeconds));
}
