import type { ByteSource } from '../call/recording.js';

/** Reads grow from the first size to the second: a header costs little, and a long file takes few requests. */
const FIRST_READ_BYTES = 1 << 16;
const LARGEST_READ_BYTES = 1 << 20;
const SEARCH_BYTES = 4096;

/** Buffered forward reading. The bytes that it returns stay valid, and are fewer than asked at the end. */
export class ByteReader {
  private buffer: Uint8Array = new Uint8Array(0);
  private bufferStart = 0;
  private readBytes = FIRST_READ_BYTES;

  constructor(
    private readonly source: ByteSource,
    public position = 0,
    readonly end = source.size,
  ) {}

  get remaining(): number {
    return Math.max(0, this.end - this.position);
  }

  async peek(count: number): Promise<Uint8Array> {
    const wanted = Math.min(count, this.remaining);
    if (wanted <= 0) return new Uint8Array(0);
    if (this.position < this.bufferStart || this.position + wanted > this.bufferStart + this.buffer.length) {
      // A whole multiple of the request, so that equal requests never read a byte twice.
      const length = wanted * Math.ceil(this.readBytes / wanted);
      this.buffer = await this.source.read(this.position, Math.min(this.end, this.position + length));
      this.bufferStart = this.position;
      this.readBytes = Math.min(LARGEST_READ_BYTES, this.readBytes * 4);
    }
    const offset = this.position - this.bufferStart;
    return this.buffer.subarray(offset, offset + wanted);
  }

  /** Moves on by `count` even past the end, so that a file that shrinks cannot stall a loop. */
  async take(count: number): Promise<Uint8Array> {
    const bytes = await this.peek(count);
    this.position += count;
    return bytes;
  }

  /** Moves to the next byte of this value after the current one, or to the end. */
  async skipTo(value: number): Promise<void> {
    for (this.position++; this.remaining > 0; this.position += SEARCH_BYTES) {
      const found = (await this.peek(SEARCH_BYTES)).indexOf(value);
      if (found >= 0) {
        this.position += found;
        return;
      }
    }
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function textOf(bytes: Uint8Array, start = 0, end = bytes.length): string {
  return Buffer.from(bytes.subarray(start, end)).toString('latin1');
}
