import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { memorySource } from '../../lib/audio/bytes.js';
import { crcOf } from '../../lib/audio/crc.js';
import { openRecording } from '../../lib/audio/open.js';
import { InputError } from '../../lib/call/errors.js';
import { decode, fixture, NO_FFMPEG } from './recordings.js';

const NAMES = [
  'source.wav',
  'ima.wav',
  'ms.wav',
  'gsm.WAV',
  'mp3.wav',
  'left.gsm',
  '16-bit.flac',
  '24-bit.flac',
  'stereo.mp3',
  'vorbis.ogg',
  'opus.ogg',
  'opus.webm',
  'live.webm',
  'vorbis.webm',
  'aac.m4a',
];

// Half of the changes fall on the headers, where one byte does the most harm.
const edits = (size) =>
  fc.array(
    fc.tuple(
      fc.oneof(fc.nat(100), fc.nat(500), fc.nat(size - 1), fc.nat(size - 1)),
      fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff)),
    ),
    { minLength: 1, maxLength: 6 },
  );

const oggCrc = crcOf(32, 0x04c11db7);

/** Without this, the checksum would keep every change from the code behind it. */
function repairOggChecksums(bytes) {
  for (let start = bytes.indexOf('OggS'); start >= 0 && start + 27 < bytes.length; ) {
    const next = bytes.indexOf('OggS', start + 27);
    bytes.writeUInt32LE(0, start + 22);
    bytes.writeUInt32LE(oggCrc(bytes.subarray(start, next < 0 ? bytes.length : next)), start + 22);
    start = next;
  }
}

async function expectAudioOrInputError(name, bytes) {
  try {
    const recording = await openRecording([memorySource(name, bytes)], NO_FFMPEG);
    for await (const block of recording.blocks()) {
      const isSound = (samples) =>
        samples.length === block[0].length && samples.every((sample) => Math.abs(sample) <= 1);
      expect(block.length === recording.channelCount && block.every(isSound)).toBe(true);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

describe('changed files', () => {
  // The decoders' packages log each bad packet.
  vi.spyOn(console, 'error').mockImplementation(() => {});

  it.each(NAMES)('%s gives audio within ±1, or an InputError', async (name) => {
    const original = fixture(name);
    const cut = fc.option(fc.oneof(fc.nat(400), fc.nat(original.length)), { freq: 2, nil: undefined });
    const property = fc.asyncProperty(edits(original.length), cut, async (changes, length) => {
      const bytes = Buffer.from(original);
      for (const [at, value] of changes) bytes[at] = value;
      if (name.endsWith('.ogg')) repairOggChecksums(bytes);
      await expectAudioOrInputError(name, bytes.subarray(0, length));
    });
    await fc.assert(property, { seed: 1, numRuns: 120 });
  });

  it.each(['call.mp3', 'call.wav', 'call.gsm', 'call.opus'])(
    'random bytes named %s never decode',
    async (name) => {
      const noise = fc.noBias(fc.uint8Array({ minLength: 20_000, maxLength: 20_000 }));
      const property = fc.asyncProperty(noise, fc.boolean(), async (bytes, startsLikeMp3) => {
        if (startsLikeMp3) bytes.set([0xff, 0xfb, 0x90, 0x00]);
        await expect(decode(bytes, name)).rejects.toThrow(InputError);
      });
      await fc.assert(property, { seed: 1, numRuns: 15 });
    },
  );
});
