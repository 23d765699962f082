import { join } from 'node:path';
import { fileSource } from '../../lib/audio/bytes.js';
import { readChannels } from '../../lib/audio/memory.js';
import { openRecording } from '../../lib/audio/open.js';
import type { Emotion } from '../../lib/call/emotion.js';
import { seededRandom, shuffled } from '../../lib/learn/random.js';
import type { Clip } from '../../lib/training/clips.js';
import { readManifest } from '../../lib/training/manifest.js';
import { memoised } from './memo.js';

export const CORPORA = ['CREMA-D', 'RAVDESS'] as const;

export type Corpus = (typeof CORPORA)[number];

const times = (count: number, emotion: Emotion) => Array<Emotion>(count).fill(emotion);

/** Where anger starts in a call that turns angry. */
export const ONSET_TURN = 5;

const CALL_PLANS = {
  mixed: [...times(8, 'neutral'), ...times(2, 'anger'), ...times(2, 'happy')],
  calm: times(12, 'neutral'),
  'long calm': times(48, 'neutral'),
  cheerful: [...times(8, 'neutral'), ...times(4, 'happy')],
  'one-turn angry': times(1, 'anger'),
  furious: times(8, 'anger'),
  turning: [...times(ONSET_TURN, 'neutral'), ...times(4, 'anger')],
};

export type CallKind = keyof typeof CALL_PLANS;

export async function readSamples(path: string): Promise<Float32Array> {
  return (await readChannels(await openRecording([await fileSource(path)])))[0];
}

/** A corpus's files whole, with the silence around the speech. */
export const readSpeech = memoised(async (dataDirectory: string, corpus: Corpus | 'orders') => {
  const { examples } = await readManifest(
    join(dataDirectory, 'speech', corpus.toLowerCase(), 'manifest.csv'),
  );
  const clips: Clip[] = [];
  for (const example of examples) {
    if (example.audio) clips.push({ example, samples: await readSamples(example.audio.path) });
  }
  return clips;
});

/**
 * Calls made of one speaker's clips, the same on every run. A clip comes twice in a call only where the
 * speaker has too few: RAVDESS has four neutral ones each.
 */
export function composeCalls(clips: Clip[], kind: CallKind, count: number): Clip[][] {
  const random = seededRandom(clips[0].samples.length);
  return Array.from({ length: count }, () => {
    const decks: Partial<Record<Emotion, Clip[]>> = {};
    const deal = (emotion: Emotion) => {
      if (!decks[emotion]?.length) {
        const own = clips.filter(({ example }) => example.label === emotion);
        decks[emotion] = shuffled(own, random);
      }
      return decks[emotion].splice(0, 1);
    };
    return (kind === 'turning' ? CALL_PLANS.turning : shuffled(CALL_PLANS[kind], random)).flatMap(deal);
  });
}
