import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../call/errors.js';
import type { ByteSource } from '../call/recording.js';

/** A source whose name another program can open. */
interface FileSource extends ByteSource {
  /** Fills the caller's own array from `start`, and returns the part that was filled. */
  readInto(bytes: Uint8Array, start: number): Uint8Array;
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EACCES: 'cannot be read: permission is denied',
  EPERM: 'cannot be read: permission is denied',
};

function withFile<Result>(path: string, use: () => Result): Result {
  try {
    return use();
  } catch (cause) {
    const code = (cause as NodeJS.ErrnoException).code ?? 'unknown fault';
    throw new InputError(`The file ${path} ${FILE_FAULTS[code] ?? `cannot be read (${code})`}.`, { cause });
  }
}

/** Synchronous, since a trip through the thread pool costs more CPU than the read. */
function fill(path: string, bytes: Uint8Array, start: number): Uint8Array {
  const descriptor = openSync(path, 'r');
  try {
    let filled = 0;
    while (filled < bytes.length) {
      const count = readSync(descriptor, bytes, filled, bytes.length - filled, start + filled);
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

/** The file is opened for each read, so there is nothing to close. */
export async function fileSource(path: string): Promise<ByteSource> {
  const stats = withFile(path, () => statSync(path));
  if (!stats.isFile()) {
    throw new InputError(
      `${path} is ${stats.isDirectory() ? 'a folder' : 'a pipe or a device'}, not a file.`,
    );
  }
  const source: FileSource = {
    name: path,
    size: stats.size,
    readInto: (bytes, start) => withFile(path, () => fill(path, bytes, start)),
    read: async (start, end) =>
      source.readInto(new Uint8Array(Math.max(0, Math.min(end, stats.size) - start)), start),
  };
  return source;
}

export function isLocalFile(source: ByteSource): source is FileSource {
  return 'readInto' in source;
}

export function memorySource(name: string, bytes: Uint8Array): ByteSource {
  return { name, size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
}
