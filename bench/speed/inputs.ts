import { closeSync, existsSync, linkSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { fileSource } from '../../lib/audio/bytes.js';
import { readChannels } from '../../lib/audio/memory.js';
import { openRecording } from '../../lib/audio/open.js';
import { wavBlock, wavHeader } from '../../lib/audio/wav-write.js';
import { SAMPLE_RATE_HZ } from '../../lib/call/recording.js';
import { benchFolder } from './measure.js';

export async function channelsOf(data: string, call: string): Promise<Float32Array[]> {
  return readChannels(await openRecording([await fileSource(join(data, 'calls', call))]));
}

/** A 16-bit WAV of `pieces` in a row, over and over. Made once, and never held in memory. */
export function looped(name: string, pieces: Float32Array[][], seconds: number): string {
  const path = join(benchFolder('inputs'), name);
  if (existsSync(path)) return path;
  const file = openSync(`${path}.part`, 'w');
  let left = seconds * SAMPLE_RATE_HZ;
  writeSync(file, wavHeader(pieces[0].length, left));
  for (let index = 0; left > 0; index++) {
    const piece = pieces[index % pieces.length].map((channel) => channel.subarray(0, left));
    writeSync(file, wavBlock(piece));
    left -= piece[0].length;
  }
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}

/** A real stereo call with the customer on the left, looped to this length. */
export async function stereoCall(data: string, seconds: number): Promise<string> {
  return looped(`stereo-${seconds}.wav`, [await channelsOf(data, 'auto-repair-stereo.wav')], seconds);
}

/** A folder of `count` calls, each a link to the same files. */
export function folderOf(name: string, count: number, files: Record<string, string>): string {
  const folder = benchFolder(name);
  for (let index = 0; index < count; index++) {
    for (const [extension, path] of Object.entries(files)) {
      const link = join(folder, `call-${index}.${extension}`);
      if (!existsSync(link)) linkSync(path, link);
    }
  }
  return folder;
}
