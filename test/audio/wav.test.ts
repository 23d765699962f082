import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../lib/audio/bytes.js';
import { openRecording } from '../../lib/audio/open.js';
import { CUT_SHORT } from '../../lib/audio/stream.js';
import { encodeWav } from '../../lib/audio/wav-write.js';
import { InputError } from '../../lib/call/errors.js';
import { chunk, decode, hugeSource, numbers, tone, wav } from './recordings.js';

const SAMPLES = [0, 0.5, -1, -0.25];
const integers = (bytes, bigEndian = false) =>
  numbers(bytes, bigEndian, ...SAMPLES.map((sample) => sample * 2 ** (8 * bytes - 1)));
const floats = (Type, values = SAMPLES) => Buffer.from(Type.from(values).buffer);
const list = chunk('LIST', Buffer.from('INFOISFT'));
const ds64 = chunk('ds64', numbers(4, false, 0, 0, 8, 0, 4, 0, 0));

describe('WAV', () => {
  it.each([
    ['8-bit', wav(Buffer.from([128, 192, 0, 96]), { bits: 8 })],
    ['12-bit', wav(integers(2), { bits: 12 })],
    ['16-bit', wav(integers(2))],
    ['24-bit', wav(integers(3), { bits: 24 })],
    ['24 bits in 4 bytes', wav(integers(4), { bits: 24, blockBytes: 4 })],
    ['32-bit', wav(integers(4), { bits: 32 })],
    ['float', wav(floats(Float32Array), { tag: 3, bits: 32 })],
    ['double', wav(floats(Float64Array), { tag: 3, bits: 64 })],
    ['extensible float', wav(floats(Float32Array), { tag: 3, bits: 32, extensible: true })],
    ['RIFX', wav(integers(2, true), { magic: 'RIFX' })],
    ['24-bit RIFX', wav(integers(3, true), { magic: 'RIFX', bits: 24 })],
    ['RF64', wav(integers(2), { magic: 'RF64', before: [ds64], size: 0xffffffff, after: [list] })],
    ['a size of zero', wav(integers(2), { size: 0 })],
    ["ffmpeg's open size", wav(integers(2), { size: 0xffffffff })],
    ["sox's open size", wav(integers(2), { size: 0x7ffff000 })],
    ['a wrong block size', wav(integers(2), { blockBytes: 0 })],
    ['an odd chunk', wav(integers(2), { before: [chunk('note', Buffer.from('abc'))] })],
    [
      'an odd chunk with no padding',
      wav(integers(2), { before: [chunk('note', Buffer.from('abc'), { padded: false })] }),
    ],
    ['a large tag after the audio', wav(integers(2), { after: [chunk('id3 ', Buffer.alloc(9000, 1))] })],
  ])('reads %s', async (_, bytes) => {
    expect(await decode(bytes)).toMatchObject({ channels: [Float32Array.from(SAMPLES)], notes: [] });
  });

  it('gives back what encodeWav was given, in any number of channels', async () => {
    const frames = fc.array(fc.int16Array({ minLength: 3, maxLength: 3 }), { maxLength: 40 });
    const property = fc.asyncProperty(frames, fc.integer({ min: 1, max: 3 }), async (rows, count) => {
      const channels = Array.from({ length: count }, (_, channel) =>
        Float32Array.from(rows, (row) => row[channel] / 32768),
      );
      expect((await decode(encodeWav(channels))).channels).toEqual(channels);
    });
    await fc.assert(property, { seed: 1 });
  });

  it.each([
    ['the 44-byte header alone', wav(Buffer.alloc(0))],
    ['one at 16 kHz', wav(Buffer.alloc(0), { rate: 16000 })],
    ['no audio before a tag', wav(Buffer.alloc(0), { after: [list] })],
  ])('has no blocks for %s', async (_, bytes) => {
    const recording = await openRecording([memorySource('empty.wav', bytes)]);
    expect(await recording.blocks()[Symbol.asyncIterator]().next()).toMatchObject({ done: true });
    expect(recording.notes).toEqual([]);
  });

  it('reads a file that stops within a frame as far as it goes, and says so', async () => {
    const whole = encodeWav([tone(200, 800), tone(300, 800)]);
    expect(await decode(whole.subarray(0, 44 + 4 * 500 + 3))).toMatchObject({
      frames: 500,
      notes: [CUT_SHORT],
    });
  });

  it('reads on past a size that a killed recorder never updated', async () => {
    const { frames, notes } = await decode(wav(Buffer.alloc(16000, 0x80), { size: 320 }));
    expect(frames).toBe(8000);
    expect(notes).toEqual([expect.stringContaining('understates')]);
  });

  it('silences floats that are not numbers, and clips those past full scale', async () => {
    const data = floats(Float32Array, [Number.NaN, Infinity, -Infinity, 3, -3, 0.5]);
    expect([...(await decode(wav(data, { tag: 3, bits: 32 }))).channels[0]]).toEqual([0, 0, 0, 1, -1, 0.5]);
    const [resampled] = (await decode(wav(data, { tag: 3, bits: 32, rate: 16000 }))).channels;
    expect(resampled.every((sample) => Math.abs(sample) <= 1)).toBe(true);
  });

  it.each([
    [wav(integers(2)).subarray(0, 30), /header is incomplete/],
    [wav(integers(2)).subarray(0, 38), /ends before its audio/],
    [wav(integers(2), { bits: 0 }), /0 bits a sample/],
    [wav(integers(2), { tag: 0x11, bits: 4, blockBytes: 0 }), /block size/],
    [wav(integers(2), { channels: 0 }), /0 channels/],
    [wav(integers(2), { channels: 9 }), /9 channels.*1 to 8/],
    [wav(integers(2), { rate: 6000 }), /6000 Hz.*8000 to 384000/],
    [wav(integers(2), { rate: 400_000 }), /400000 Hz/],
    [wav(integers(2), { tag: 0x22, bits: 1 }), /TrueSpeech.*Install ffmpeg/],
    [wav(integers(2), { tag: 0xbeef }), /codec 0xbeef/],
  ])('refuses a file by its fault (%#)', async (bytes, message) => {
    await expect(decode(bytes)).rejects.toThrow(message);
    await expect(decode(bytes)).rejects.toThrow(InputError);
  });

  it('opens 12 hours, and refuses more from the header alone', async () => {
    const head = wav(Buffer.alloc(0), { channels: 2, rate: 48000, size: 0xffffffff });
    const ofHours = (hours) => hugeSource('long.wav', head, 44 + hours * 3600 * 48000 * 4);
    expect((await openRecording([ofHours(12)])).channelCount).toBe(2);
    const source = ofHours(13);
    await expect(openRecording([source])).rejects.toThrow(/limit of 12 hours/);
    expect(source.bytesRead).toBeLessThan(2 ** 20);
  });
});
