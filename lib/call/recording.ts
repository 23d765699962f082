/** All analysis runs at the telephone's rate. */
export const SAMPLE_RATE_HZ = 8000;

/** Random access to a file, wherever it lives, so that none has to fit in memory. */
export interface ByteSource {
  /** The file's path or key. Only headerless audio is judged by it. */
  name: string;
  size: number;
  /** The bytes from `start` up to `end`, or fewer at the end of the file. */
  read(start: number, end: number): Promise<Uint8Array>;
}

export interface Recording {
  /** As stored, before copied or silent channels are noticed. */
  channelCount: number;
  /**
   * The audio from its start, one array a channel, at `SAMPLE_RATE_HZ` and within ±1. Each call starts a new
   * pass. A block's arrays are equally long, and are valid only until the next block is asked for.
   */
  blocks(): AsyncIterable<Float32Array[]>;
  /** Sentences on what is amiss, such as an end cut short. Complete after one whole pass. */
  notes: string[];
}

export interface Span {
  channel: number;
  startSeconds: number;
  endSeconds: number;
}
