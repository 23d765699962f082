/** Reads bits, the highest first. Past the end it reads zeros, and `overrun` tells. */
export class BitReader {
  position = 0;

  constructor(readonly bytes: Uint8Array) {}

  get overrun(): boolean {
    return this.position > 8 * this.bytes.length;
  }

  /** Up to 32 bits, with no sign below that. */
  read(count: number): number {
    if (count > 24) return (this.read(count - 16) << 16) | this.read(16);
    const value = count === 0 ? 0 : windowAt(this.bytes, this.position) >>> (32 - count);
    this.position += count;
    return value;
  }

  readSigned(count: number): number {
    return (this.read(count) << (32 - count)) >> (32 - count);
  }

  /** Counts the zeros before the next one. */
  readUnary(): number {
    const start = this.position;
    while (this.read(1) === 0 && !this.overrun);
    return this.position - start - 1;
  }

  /** Rice codes: a unary quotient, then `low` bits, with the sign in the lowest. */
  readRice(low: number, out: Int32Array, start: number, end: number): void {
    const { bytes } = this;
    let { position } = this;
    for (let i = start; i < end; i++) {
      const window = windowAt(bytes, position);
      const quotient = Math.clz32(window);
      const length = quotient + 1 + low;
      let code: number;
      if (length <= 25) {
        code = ((quotient - 1) << low) + (window >>> (32 - length));
        position += length;
      } else {
        this.position = position;
        code = (this.readUnary() << low) | this.read(low);
        position = this.position;
      }
      out[i] = (code >>> 1) ^ -(code & 1);
    }
    this.position = position;
  }
}

/** At least the next 25 bits, at the top of 32. */
function windowAt(bytes: Uint8Array, position: number): number {
  const at = position >> 3;
  return ((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) << (position & 7);
}
