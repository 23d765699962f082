/** Keeps the first whole pass over costly audio, so that later passes need not decode it again. */
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writevSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

type Pass = () => AsyncIterable<Float32Array[]>;

/** 17 minutes of mono, or half that of stereo. The rest of a longer call goes to disk. */
const MEMORY_BYTES = 32 * 2 ** 20;

interface Kept {
  inMemory: Float32Array[][];
  memoryBytes: number;
  /** The length of each block in the file. */
  onDisk: number[];
  descriptor: number | null;
}

/** A recording is never closed, so its file goes when it does. */
const openFiles = new FinalizationRegistry<number>(closeSync);

/** The file loses its name at once: no other user can open it, and no crash can leave a call's audio behind. */
function openScratchFile(owner: Kept): number {
  const path = join(tmpdir(), `callmood-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  openFiles.register(owner, descriptor, owner);
  return descriptor;
}

/** False when the disk is full or cannot be written to. */
function add(kept: Kept, block: Float32Array[], memoryBytes: number): boolean {
  const bytes = block.length * block[0].byteLength;
  if (kept.descriptor === null && kept.memoryBytes + bytes <= memoryBytes) {
    kept.inMemory.push(block.map((samples) => samples.slice()));
    kept.memoryBytes += bytes;
    return true;
  }
  try {
    kept.descriptor ??= openScratchFile(kept);
    kept.onDisk.push(block[0].length);
    return writevSync(kept.descriptor, block) === bytes;
  } catch {
    return false;
  }
}

function discard(kept: Kept): void {
  if (kept.descriptor !== null && openFiles.unregister(kept)) closeSync(kept.descriptor);
}

function* replay(kept: Kept, channelCount: number): Iterable<Float32Array[]> {
  yield* kept.inMemory;
  if (kept.descriptor === null) return;
  const room = new Float32Array(channelCount * kept.onDisk.reduce((a, b) => Math.max(a, b)));
  let position = 0;
  for (const frames of kept.onDisk) {
    position += readSync(kept.descriptor, room, 0, 4 * channelCount * frames, position);
    yield Array.from({ length: channelCount }, (_, channel) =>
      room.subarray(channel * frames, (channel + 1) * frames),
    );
  }
}

/** With no room to keep the audio, every pass decodes it: slower, and the same samples. */
export function keepPass(decode: Pass, channelCount: number, memoryBytes = MEMORY_BYTES): Pass {
  let whole: Kept | null = null;
  let shouldKeep = true;
  return async function* () {
    if (whole) return yield* replay(whole, channelCount);
    if (!shouldKeep) return yield* decode();
    shouldKeep = false;
    const kept: Kept = { inMemory: [], memoryBytes: 0, onDisk: [], descriptor: null };
    let hasRoom = true;
    try {
      for await (const block of decode()) {
        hasRoom &&= add(kept, block, memoryBytes);
        if (!hasRoom) discard(kept);
        yield block;
      }
      if (hasRoom) whole = kept;
    } finally {
      if (!whole) discard(kept);
      shouldKeep = hasRoom;
    }
  };
}
