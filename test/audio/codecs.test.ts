import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeMuLaw, encodeMuLaw } from '../../lib/audio/g711.js';
import { decodeGsm } from '../../lib/audio/gsm/decode.js';
import { encodeGsm } from '../../lib/audio/gsm/encode.js';
import { memoryRecording, readChannels } from '../../lib/audio/memory.js';
import { resample } from '../../lib/audio/resample.js';
import { decode, fixture, signalToNoiseDb, tone } from './recordings.js';

describe('μ-law', () => {
  it('keeps each of its levels, and clips to the loudest', () => {
    const levels = decodeMuLaw(new Uint8Array(256).map((_, byte) => byte));
    expect(decodeMuLaw(encodeMuLaw(levels))).toEqual(levels);
    expect([...decodeMuLaw(encodeMuLaw(Float32Array.of(2, -1)))]).toEqual([32124 / 32768, -32124 / 32768]);
  });
});

describe('the GSM encoder', () => {
  it('is as faithful as libgsm', async () => {
    const [left] = (await decode(fixture('source.wav'))).channels;
    const theirs = signalToNoiseDb(left, decodeGsm(fixture('left.gsm')));
    expect(signalToNoiseDb(left, decodeGsm(encodeGsm(left)))).toBeGreaterThan(theirs - 1);
  });

  it('keeps the silence after a sound quiet', () => {
    const tail = decodeGsm(encodeGsm(tone(200, 16000).fill(0, 2000))).subarray(8000);
    expect(Math.max(...tail.map(Math.abs))).toBeLessThan(0.005);
  });
});

describe('resampling', () => {
  const toTelephone = (blocks, sampleRateHz) =>
    readChannels({ channelCount: 1, notes: [], blocks: () => resample(blocks, sampleRateHz, 1) });
  const secondOf = async (hz, sampleRateHz) =>
    (await toTelephone(memoryRecording([tone(hz, sampleRateHz, sampleRateHz)]).blocks(), sampleRateHz))[0];

  it.each([8012, 11025, 16000, 22050, 44100, 44101, 48000, 384_000])(
    'keeps the level and timing of speech at %i Hz',
    async (rate) => {
      for (const hz of [100, 1000, 3400]) {
        const samples = await secondOf(hz, rate);
        expect(samples).toHaveLength(8000);
        expect(signalToNoiseDb(tone(hz, 8000).subarray(50, -50), samples.subarray(50))).toBeGreaterThan(44);
      }
    },
  );

  it.each([11025, 16000, 44100, 48000])('folds nothing into the telephone band from %i Hz', async (rate) => {
    for (const hz of [4600, 5000, 0.49 * rate]) {
      expect(Math.max(...(await secondOf(hz, rate)).subarray(50, -50).map(Math.abs))).toBeLessThan(0.5e-3);
    }
  });

  it('gives the same samples however the input is cut into blocks', async () => {
    const input = tone(700, 3000, 44100);
    const property = fc.asyncProperty(
      fc.integer({ min: 8001, max: 96000 }),
      fc.array(fc.nat(3000)),
      async (rate, cuts) => {
        async function* cutAt(places) {
          const edges = [0, ...places.toSorted((a, b) => a - b), input.length];
          for (let i = 1; i < edges.length; i++) yield [input.subarray(edges[i - 1], edges[i])];
        }
        expect(await toTelephone(cutAt(cuts), rate)).toEqual(await toTelephone(cutAt([]), rate));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
