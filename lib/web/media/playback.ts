import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WAV_HEADER_BYTES, wavBlock, wavHeader } from '../../audio/wav-write.js';
import type { Recording, Span } from '../../call/recording.js';
import { exactBlocks, framesIn } from './blocks.js';
import { peakMeter, type Waveform } from './peaks.js';

/** A recording of any format as a seekable 16-bit WAV file. Reads wait for the decoder to reach them. */
export interface Playback {
  size: number;
  read(start: number, end: number): Promise<Uint8Array<ArrayBuffer>>;
  samples(span: Span): Promise<Float32Array>;
  waveform(): Waveform;
  /** Settles when the whole recording is decoded, or cannot be. */
  decoded: Promise<void>;
  close(): Promise<void>;
}

/** The file loses its name at once, so that no caller's voice is left on disk if the server is killed. */
async function openNameless() {
  const path = join(tmpdir(), `callmood-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

export async function startPlayback(recording: Recording, durationSeconds: number): Promise<Playback> {
  const { channelCount } = recording;
  const frameCount = framesIn(durationSeconds);
  const offsetOf = (frame: number) => WAV_HEADER_BYTES + 2 * channelCount * Math.min(frame, frameCount);
  const meter = peakMeter(channelCount, frameCount);
  const progress = new EventEmitter().setMaxListeners(0);
  const file = await openNameless();
  let written = 0;

  async function append(bytes: Uint8Array): Promise<void> {
    await file.writeFile(bytes);
    written += bytes.length;
    progress.emit('written');
  }

  let failure: unknown;
  const decoded = (async () => {
    let writing = append(wavHeader(channelCount, frameCount));
    // One block is decoded while the last is written. Its failure is met at the next `await`.
    for await (const block of exactBlocks(recording, frameCount)) {
      meter.add(block);
      const bytes = wavBlock(block);
      await writing;
      writing = append(bytes);
      writing.catch(() => {});
    }
    await writing;
  })();
  decoded.catch((error) => {
    failure = error;
    progress.emit('written');
  });

  async function read(start: number, end: number) {
    while (written < end) {
      if (failure) throw failure;
      await once(progress, 'written');
    }
    return (await file.read(new Uint8Array(end - start), 0, end - start, start)).buffer;
  }

  return {
    size: offsetOf(frameCount),
    read,
    async samples({ channel, startSeconds, endSeconds }) {
      const bytes = await read(offsetOf(framesIn(startSeconds)), offsetOf(framesIn(endSeconds)));
      const frames = new Int16Array(bytes.buffer);
      const length = frames.length / channelCount;
      return Float32Array.from({ length }, (_, frame) => frames[frame * channelCount + channel] / 32768);
    },
    waveform: meter.waveform,
    decoded,
    close: () => file.close(),
  };
}
