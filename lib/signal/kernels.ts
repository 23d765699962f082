import { KERNELS_BASE64 } from './kernels.generated.js';

/** The exports of `assembly/index.ts`. Arrays are passed as their byte offsets. */
interface Kernels {
  memory: WebAssembly.Memory;
  freeMemory(): number;
  meanSquares(samples: number, frames: number, hop: number, window: number, out: number): number;
  analyseFrames(
    samples: number,
    stride: number,
    hop: number,
    highestPitchHz: number,
    energies: number,
    gate: number,
    out: number,
  ): void;
  weightedSums(
    contours: number,
    rows: number,
    weights: number,
    weightings: number,
    stride: number,
    out: number,
  ): void;
  multiply(
    a: number,
    rows: number,
    rowStep: number,
    inner: number,
    innerStep: number,
    b: number,
    columns: number,
    out: number,
  ): void;
}

const PAGE_BYTES = 65536;

let loaded: Kernels | undefined;

/** Zeroed arrays of the given lengths in the kernels' memory. They are valid until the next call. */
export function workspace(...lengths: number[]): { kernels: Kernels; arrays: Float32Array[] } {
  loaded ??= new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(KERNELS_BASE64, 'base64')))
    .exports as unknown as Kernels;
  const { memory } = loaded;
  const start = loaded.freeMemory();
  const count = lengths.reduce((sum, length) => sum + length, 0);
  const missingBytes = start + 4 * count - memory.buffer.byteLength;
  if (missingBytes > 0) memory.grow(Math.ceil(missingBytes / PAGE_BYTES));
  const whole = new Float32Array(memory.buffer, start, count).fill(0);
  let end = 0;
  const arrays = lengths.map((length) => {
    end += length;
    return whole.subarray(end - length, end);
  });
  return { kernels: loaded, arrays };
}
