import { type Recording, SAMPLE_RATE_HZ } from '../call/recording.js';

/** Legs stop a moment apart at every hang-up. More than this is worth a note. */
const USUAL_GAP_SECONDS = 5;

const MIXED_DOWN =
  'The files were read as the legs of one call, so the channels of each were mixed into one.';

function mixDown(block: Float32Array[]): Float32Array {
  if (block.length === 1) return block[0];
  const mix = new Float32Array(block[0].length);
  for (const samples of block) {
    for (let i = 0; i < mix.length; i++) mix[i] += samples[i] / block.length;
  }
  return mix;
}

/** One channel for each leg. They start together, and a leg that ends early is silent from then on. */
export function joinLegs(legs: Recording[]): Recording {
  const notes: string[] = [];
  async function* blocks(): AsyncIterable<Float32Array[]> {
    const passes = legs.map((leg) => leg.blocks()[Symbol.asyncIterator]());
    let pending: (Float32Array | null)[] = legs.map(() => new Float32Array(0));
    let paddedFrames = 0;
    try {
      for (;;) {
        for (const [leg, pass] of passes.entries()) {
          if (pending[leg]?.length !== 0) continue;
          const next = await pass.next();
          pending[leg] = next.done ? null : mixDown(next.value);
        }
        const frames = Math.min(...pending.map((samples) => samples?.length ?? Infinity));
        if (frames === Infinity) break;
        if (pending.includes(null)) paddedFrames += frames;
        yield pending.map((samples) => samples?.subarray(0, frames) ?? new Float32Array(frames));
        pending = pending.map((samples) => samples?.subarray(frames) ?? null);
      }
    } finally {
      await Promise.all(passes.map((pass) => pass.return?.()));
    }
    const found = new Set(legs.flatMap((leg) => leg.notes));
    if (legs.some((leg) => leg.channelCount > 1)) found.add(MIXED_DOWN);
    const gapSeconds = Math.round(paddedFrames / SAMPLE_RATE_HZ);
    if (gapSeconds > USUAL_GAP_SECONDS) {
      found.add(
        `One leg of the call is ${gapSeconds} s shorter than the other. They were taken to start together.`,
      );
    }
    notes.splice(0, notes.length, ...found);
  }
  return { channelCount: legs.length, blocks, notes };
}
