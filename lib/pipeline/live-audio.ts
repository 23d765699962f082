import { memorySource } from '../audio/bytes.js';
import { openRecording } from '../audio/open.js';
import { readSpans } from '../audio/spans.js';
import { InputError } from '../call/errors.js';
import { type Recording, SAMPLE_RATE_HZ } from '../call/recording.js';
import { segmentCall } from '../turns/segment.js';

const MAX_LIVE_SECONDS = 60;

/** A small compressed file can hold hours, so the length is checked as it is decoded. */
function bounded(recording: Recording): Recording {
  async function* blocks() {
    let samples = 0;
    for await (const block of recording.blocks()) {
      samples += block[0].length;
      if (samples > MAX_LIVE_SECONDS * SAMPLE_RATE_HZ) {
        throw new InputError(`A live turn may last ${MAX_LIVE_SECONDS} seconds at most.`);
      }
      yield block;
    }
  }
  return { ...recording, blocks };
}

/** A live turn from its first sound to its last, or null when it holds none. */
export async function speechOfTurn(bytes: Uint8Array): Promise<Float32Array | null> {
  const recording = bounded(await openRecording([memorySource('audio', bytes)]));
  const { segments } = await segmentCall(recording, null, { customer: 'only' });
  if (new Set(segments.map(({ speaker }) => speaker)).size > 1) {
    throw new InputError("The audio has speech on two channels. Send the caller's channel alone.");
  }
  if (segments.length === 0) return null;

  const [{ channel, startSeconds }] = segments;
  const span = { channel: channel ?? 0, startSeconds, endSeconds: segments[segments.length - 1].endSeconds };
  for await (const { samples } of readSpans(recording, [span])) return samples.slice();
  return null;
}
