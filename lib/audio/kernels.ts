import { KERNELS_BASE64 } from './kernels.generated.js';

/** The exports of `assembly/index.ts`. */
interface Kernels {
  memory: WebAssembly.Memory;
  freeMemory(): number;
  unpackMono(input: number, frames: number, out: number): void;
  unpackStereo(input: number, frames: number, left: number, right: number): void;
  resample(
    input: number,
    position: number,
    inputRateHz: number,
    bank: number,
    phases: number,
    taps: number,
    out: number,
    count: number,
  ): void;
}

const PAGE_BYTES = 65536;

export const kernels = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(KERNELS_BASE64, 'base64')))
  .exports as unknown as Kernels;

/**
 * The offsets of arrays of these sizes, each filled up to whole SIMD vectors.
 * Every caller gets the same memory, so nothing may be left there across an `await`.
 */
export function reserve(...byteCounts: number[]): number[] {
  let end = kernels.freeMemory();
  const offsets = byteCounts.map((bytes) => {
    const start = end;
    end += 16 * Math.ceil(bytes / 16);
    return start;
  });
  const missingBytes = end - kernels.memory.buffer.byteLength;
  if (missingBytes > 0) kernels.memory.grow(Math.ceil(missingBytes / PAGE_BYTES));
  return offsets;
}
