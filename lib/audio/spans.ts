import { type Recording, SAMPLE_RATE_HZ, type Span } from '../call/recording.js';

export interface SpanSamples {
  /** The span's place in the list that was asked for. */
  index: number;
  /** The caller's to keep. Shorter than the span, or empty, where the recording ends first. */
  samples: Float32Array;
}

interface FrameSpan {
  index: number;
  channel: number;
  start: number;
  end: number;
  samples: Float32Array;
}

/** Room is made for this much at first, since a span's stated end may lie far past the recording's. */
const FIRST_ROOM_FRAMES = 60 * SAMPLE_RATE_HZ;

const frameAt = (seconds: number) => Math.max(0, Math.round(seconds * SAMPLE_RATE_HZ));

function append(span: FrameSpan, block: Float32Array, blockStart: number): void {
  const part = block.subarray(Math.max(0, span.start - blockStart), span.end - blockStart);
  const filled = Math.max(0, blockStart - span.start);
  if (filled + part.length > span.samples.length) {
    const room = Math.max(FIRST_ROOM_FRAMES, 2 * (filled + part.length));
    const grown = new Float32Array(Math.min(span.end - span.start, room));
    grown.set(span.samples);
    span.samples = grown;
  }
  span.samples.set(part, filled);
}

/**
 * Each span's samples, once, as soon as the pass reaches its end: so not always in the order asked.
 * Only the spans that are open at one moment are in memory, and the pass stops after the last.
 */
export async function* readSpans(recording: Recording, spans: Span[]): AsyncIterable<SpanSamples> {
  const waiting = spans
    .map(({ channel, startSeconds, endSeconds }, index): FrameSpan => {
      const start = frameAt(startSeconds);
      return {
        index,
        channel,
        start,
        end: Math.max(start, frameAt(endSeconds)),
        samples: new Float32Array(0),
      };
    })
    .sort((a, b) => a.start - b.start)
    .reverse();
  if (waiting.length === 0) return;
  let open: FrameSpan[] = [];
  let position = 0;
  for await (const block of recording.blocks()) {
    const blockEnd = position + block[0].length;
    while (waiting.length > 0 && waiting[waiting.length - 1].start < blockEnd)
      open.push(...waiting.splice(-1));
    for (const span of open) {
      append(span, block[span.channel], position);
      if (span.end <= blockEnd) yield { index: span.index, samples: span.samples };
    }
    open = open.filter((span) => span.end > blockEnd);
    position = blockEnd;
    if (open.length + waiting.length === 0) return;
  }
  for (const { index, start, samples } of [...open, ...waiting.reverse()]) {
    yield { index, samples: samples.subarray(0, Math.max(0, position - start)) };
  }
}
