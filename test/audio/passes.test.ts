import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { fileSource, memorySource } from '../../lib/audio/bytes.js';
import { keepPass } from '../../lib/audio/keep.js';
import { memoryRecording, readChannels } from '../../lib/audio/memory.js';
import { openRecording } from '../../lib/audio/open.js';
import { readSpans } from '../../lib/audio/spans.js';
import { CUT_SHORT } from '../../lib/audio/stream.js';
import { encodeWav } from '../../lib/audio/wav-write.js';
import { decode, fixture, tone } from './recordings.js';

const folder = mkdtempSync(join(tmpdir(), 'callmood-passes-'));
const ramp = (frames, sign = 1) => new Float32Array(frames).map((_, i) => (sign * (i % 30011)) / 32768 + 0);
const same = (a, b) => a.length === b.length && a.every((sample, i) => sample === b[i]);

afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

describe('fileSource', () => {
  it('serves two passes at once', async () => {
    const path = join(folder, 'a b+c=d.wav');
    const channels = [ramp(100_001), ramp(100_001, -1)];
    writeFileSync(path, encodeWav(channels));
    const recording = await openRecording([await fileSource(path)]);
    for (const pass of await Promise.all([readChannels(recording), readChannels(recording)])) {
      expect(pass.map((samples, channel) => same(samples, channels[channel]))).toEqual([true, true]);
    }
  });

  it('names a missing file and a folder', async () => {
    await expect(fileSource(join(folder, 'gone.wav'))).rejects.toThrow(/gone.wav does not exist/);
    await expect(fileSource(folder)).rejects.toThrow(/is a folder/);
  });
});

describe('later passes', () => {
  const channels = [ramp(200_000), ramp(200_000, -1)];

  async function readThrice(memoryBytes) {
    const decodeOnce = vi.fn(memoryRecording(channels).blocks);
    const recording = { channelCount: 2, notes: [], blocks: keepPass(decodeOnce, 2, memoryBytes) };
    for await (const _ of recording.blocks()) break;
    for (let pass = 0; pass < 3; pass++) {
      expect(
        (await readChannels(recording)).map((samples, channel) => same(samples, channels[channel])),
      ).toEqual([true, true]);
    }
    return decodeOnce.mock.calls.length - 1;
  }

  it('read nothing of a compressed file again', async () => {
    const source = memorySource('call', fixture('16-bit.flac'));
    const recording = await openRecording([source]);
    const first = await readChannels(recording);
    const read = vi.spyOn(source, 'read');
    expect(await readChannels(recording)).toEqual(first);
    expect(read).not.toHaveBeenCalled();
  });

  it('take a long call from a file that has no name', async () => {
    const scratch = mkdtempSync(join(folder, 'scratch-'));
    vi.stubEnv('TMPDIR', scratch);
    expect(await readThrice(600_000)).toBe(1);
    expect(readdirSync(scratch)).toEqual([]);
  });

  it('decode again where nothing can be written', async () => {
    vi.stubEnv('TMPDIR', join(folder, 'missing'));
    expect(await readThrice(600_000)).toBe(3);
  });
});

describe('legs', () => {
  const openLegs = (...files) => openRecording(files.map((bytes) => memorySource('leg', bytes)));

  it('become channels, whatever their formats, and the shorter ends in silence', async () => {
    const recording = await openLegs(fixture('gsm.WAV'), encodeWav([ramp(80_000)]));
    const [first, second] = await readChannels(recording);
    const expected = new Float32Array(80_000);
    expected.set((await decode(fixture('gsm.WAV'))).channels[0]);
    expect([same(first, expected), same(second, ramp(80_000))]).toEqual([true, true]);
    expect(recording.notes).toEqual([expect.stringContaining('9 s shorter')]);
  });

  it("may be empty or cut short, and keep each other's notes", async () => {
    const recording = await openLegs(
      encodeWav([tone(200, 800)]).subarray(0, 1044),
      encodeWav([new Float32Array(0)]),
    );
    expect((await readChannels(recording))[1]).toEqual(new Float32Array(500));
    expect(recording.notes).toEqual([CUT_SHORT]);
  });

  it('are mixed down where one is stereo, with a note', async () => {
    const recording = await openLegs(encodeWav([ramp(50), ramp(50)]), encodeWav([ramp(50, -1)]));
    expect(await readChannels(recording)).toEqual([ramp(50), ramp(50, -1)]);
    expect(recording.notes).toEqual([expect.stringContaining('mixed into one')]);
  });
});

describe('readSpans', () => {
  it('gives each span once, however they overlap or overrun', async () => {
    const channels = [ramp(600_000), ramp(600_000, -1)];
    const frame = fc.oneof(fc.integer({ min: -100, max: 700_000 }), fc.constantFrom(0, 32768, 600_000, 1e12));
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(1), frame, frame), { maxLength: 6 }),
      async (asked) => {
        const spans = asked.map(([channel, start, end]) => ({
          channel,
          startSeconds: start / 8000,
          endSeconds: end / 8000,
        }));
        const seen = [];
        for await (const { index, samples } of readSpans(memoryRecording(channels), spans)) {
          const [channel, start, end] = asked[index];
          expect(same(samples, channels[channel].subarray(Math.max(0, start), Math.max(0, end)))).toBe(true);
          seen.push(index);
        }
        expect(seen.toSorted()).toEqual([...asked.keys()]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
