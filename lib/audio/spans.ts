import { type Recording, SAMPLE_RATE_HZ, type Span } from '../call/recording.js';

export interface SpanSamples {
  /** The span's place in the list that was asked for. */
  index: number;
  /** Lent until the next span is asked for. Shorter than the span, or empty, where the recording ends first. */
  samples: Float32Array;
}

interface FrameSpan {
  index: number;
  channel: number;
  start: number;
  end: number;
}

/** `room` grows with what is read, since a span's stated end may lie far past the recording's. */
interface OpenSpan extends FrameSpan {
  room: Float32Array;
}

const NO_SAMPLES = new Float32Array(0);

const frameAt = (seconds: number) => Math.max(0, Math.round(seconds * SAMPLE_RATE_HZ));

function append(span: OpenSpan, block: Float32Array, blockStart: number): void {
  const part = block.subarray(Math.max(0, span.start - blockStart), span.end - blockStart);
  const filled = Math.max(0, blockStart - span.start);
  if (filled + part.length > span.room.length) {
    const grown = new Float32Array(2 * (filled + part.length));
    grown.set(span.room.subarray(0, filled));
    span.room = grown;
  }
  span.room.set(part, filled);
}

/**
 * Each span's samples, once, as soon as the pass reaches its end: so not always in the order asked.
 * Only the spans that are open at one moment are in memory, and the pass stops after the last.
 */
export async function* readSpans(recording: Recording, spans: Span[]): AsyncIterable<SpanSamples> {
  const waiting = spans
    .map(({ channel, startSeconds, endSeconds }, index): FrameSpan => {
      const start = frameAt(startSeconds);
      return { index, channel, start, end: Math.max(start, frameAt(endSeconds)) };
    })
    .sort((a, b) => a.start - b.start)
    .reverse();
  if (waiting.length === 0) return;
  const spare: Float32Array[] = [];
  let open: OpenSpan[] = [];
  let position = 0;
  for await (const block of recording.blocks()) {
    const blockEnd = position + block[0].length;
    while (waiting.length > 0 && waiting[waiting.length - 1].start < blockEnd)
      open.push({ ...waiting.splice(-1)[0], room: spare.pop() ?? NO_SAMPLES });
    for (const span of open) {
      append(span, block[span.channel], position);
      if (span.end > blockEnd) continue;
      yield { index: span.index, samples: span.room.subarray(0, span.end - span.start) };
      spare.push(span.room);
    }
    open = open.filter((span) => span.end > blockEnd);
    position = blockEnd;
    if (open.length + waiting.length === 0) return;
  }
  for (const { index, start, room } of open) yield { index, samples: room.subarray(0, position - start) };
  for (const { index } of waiting.reverse()) yield { index, samples: NO_SAMPLES };
}
