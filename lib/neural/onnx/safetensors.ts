import { closeSync, openSync, readSync } from 'node:fs';

export interface Weight {
  data: Float32Array;
  shape: number[];
}

/** A network's weights by name. Undefined for one that it lacks, such as a layer's bias. */
export type Weights = (name: string) => Weight | undefined;

function readBytes(path: string, position: number, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, bytes, 0, length, position);
  } finally {
    closeSync(descriptor);
  }
  return bytes.buffer;
}

/** Reads a float32 safetensors file one tensor at a time. The file's checksum must have been checked. */
export function openWeights(path: string): Weights {
  const headerLength = new DataView(readBytes(path, 0, 8)).getUint32(0, true);
  const header: Record<string, { shape: number[]; data_offsets: [number, number] } | undefined> = JSON.parse(
    new TextDecoder().decode(readBytes(path, 8, headerLength)),
  );
  return (name) => {
    const entry = header[name];
    if (!entry) return undefined;
    const [start, end] = entry.data_offsets;
    const data = new Float32Array(readBytes(path, 8 + headerLength + start, end - start));
    return { data, shape: entry.shape };
  };
}
