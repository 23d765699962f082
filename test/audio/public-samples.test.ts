import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../lib/call/package-path.js';
import { decode, signalToNoiseDb } from './recordings.js';

const folder = packagePath('..', 'shared', 'data', 'formats', 'wav');
const read = (name) => decode(readFileSync(join(folder, name)));

describe.skipIf(!existsSync(folder))("other programs' WAV files", () => {
  it.each([
    ['4bit-imaadpcm-8kHz-noBext-mono.wav', 1, 53025],
    ['8kgsm.wav', 1, 110720],
    ['8kmp316.wav', 1, 108864],
    ['M1F1-int12WE-AFsp.wav', 2, 23493],
    ['RF64-16bit-8kHz-stereo-reaper.wav', 2, 77499],
    ['test1_empty.wav', 1, 0],
  ])('%s is read whole', async (name, channelCount, frames) => {
    const found = await read(name);
    expect([found.channels.length, found.frames, found.notes]).toEqual([channelCount, frames, []]);
  });

  it('hold the same sound in RIFX as in A-law', async () => {
    const [rifx] = (await read('RIFX-16bit-mono.wav')).channels;
    const [aLaw] = (await read('8bit-alaw-8kHz-noBext-mono-encoded.wav')).channels;
    expect(signalToNoiseDb(rifx, aLaw)).toBeGreaterThan(30);
  });

  it('are refused by name in TrueSpeech without ffmpeg', async () => {
    await expect(read('8ktruespeech.wav')).rejects.toThrow(/TrueSpeech/);
  });
});
