/** The layer under WebM and Matroska: nested elements, each an id and a size of varying width. */
import type { ByteReader } from './reader.js';

export interface ElementHead {
  id: number;
  /** Infinite where a live recorder has left it open. */
  size: number;
  headBytes: number;
}

export function unsignedOf(bytes: Uint8Array): number {
  let value = 0;
  for (let i = 0; i < bytes.length; i++) value = 256 * value + bytes[i];
  return value;
}

/** A number whose leading zeros say how many bytes follow. */
export function parseVariable(bytes: Uint8Array, at: number): { value: number; width: number } | null {
  const width = Math.clz32(bytes[at]) - 23;
  if (width > 8 || at + width > bytes.length) return null;
  let value = bytes[at] & (0xff >> width);
  for (let i = 1; i < width; i++) value = 256 * value + bytes[at + i];
  return { value, width };
}

/** The element that starts where the reader stands, which is not moved. */
export async function peekElement(reader: ByteReader): Promise<ElementHead | null> {
  const bytes = await reader.peek(12);
  const id = parseVariable(bytes, 0);
  const size = id && id.width <= 4 && parseVariable(bytes, id.width);
  if (!id || !size) return null;
  return {
    id: id.value + 2 ** (7 * id.width),
    size: size.value >= 2 ** (7 * size.width) - 1 ? Infinity : size.value,
    headBytes: id.width + size.width,
  };
}

const XIPH_LACING = 1;
const FIXED_LACING = 2;

/** Splits packets that share one block: their count less one, the sizes of all but the last, then their bytes. */
export function unlace(bytes: Uint8Array, lacing = XIPH_LACING): Uint8Array[] {
  const sizes: number[] = [];
  let at = 1;
  while (sizes.length < bytes[0]) {
    if (lacing === XIPH_LACING) {
      let size = 0;
      for (; bytes[at] === 255; at++) size += 255;
      sizes.push(size + bytes[at++]);
    } else if (lacing === FIXED_LACING) {
      sizes.push((bytes.length - 1) / (bytes[0] + 1));
    } else {
      const { value = 0, width = 1 } = parseVariable(bytes, at) ?? {};
      // After the first, each size is a signed change from the one before.
      sizes.push(sizes.length === 0 ? value : sizes[sizes.length - 1] + value - (2 ** (7 * width - 1) - 1));
      at += width;
    }
  }
  return [...sizes, bytes.length].map((size) => {
    at += size;
    return bytes.subarray(at - size, at);
  });
}
