// The clips that the shipped voice model learns from.
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { readClips } from '../../lib/training/clips.js';
import { type Example, readManifest } from '../../lib/training/manifest.js';
import {
  type MeasuredClip,
  type MeasureOptions,
  measureVoice,
  type VoiceClip,
} from '../../lib/training/voice/fit.js';

/** Both are small, and the only speech here that was recorded close to the mouth, as a telephone's is. */
const EMODB_WEIGHT = 2;
const ORDERS_WEIGHT = 4;

/** What CREMA-D's listeners heard from the voice alone, by each clip's path. */
export async function readVotes(dataDirectory: string): Promise<Map<string, VoiceClip['votes']>> {
  const folder = join(dataDirectory, 'speech', 'crema-d');
  const rows = parse<Record<string, string>>(await readFile(join(folder, 'listener-votes.csv')), {
    columns: true,
  });
  return new Map(
    rows.map((row) => {
      const share = (name: string) => Number(row[name]) / Number(row.n);
      const other = share('disgust') + share('fear') + share('sad');
      return [
        resolve(folder, row.path),
        { anger: share('anger'), happy: share('happy'), neutral: share('neutral'), other },
      ];
    }),
  );
}

async function* shippedClips(dataDirectory: string): AsyncIterable<VoiceClip> {
  const folderOf = (corpus: string) => join(dataDirectory, 'speech', corpus);
  const examplesOf = async (corpus: string): Promise<Example[]> =>
    (await readManifest(join(folderOf(corpus), 'manifest.csv'))).examples;
  const votes = await readVotes(dataDirectory);
  for await (const { example, samples } of readClips(await examplesOf('crema-d'))) {
    yield {
      samples,
      speaker: example.speaker,
      label: example.label,
      votes: votes.get(example.audio?.path ?? ''),
    };
  }
  for await (const { example, samples } of readClips(await examplesOf('emodb'))) {
    yield { samples, speaker: example.speaker, label: example.label, weight: EMODB_WEIGHT };
  }
  // The odd rows are kept for measuring. The corpus does not say who spoke which order.
  const orders = (await examplesOf('orders')).filter((_, row) => row % 2 === 0);
  for await (const { samples } of readClips(orders))
    yield { samples, speaker: null, label: 'neutral', weight: ORDERS_WEIGHT };
}

/** `fitVoice` on all of these gives the shipped model. Filter them by `speaker` to hold speakers out. */
export function measureShippedVoice(
  dataDirectory: string,
  options?: MeasureOptions,
): Promise<MeasuredClip[]> {
  return measureVoice(shippedClips(dataDirectory), options);
}
