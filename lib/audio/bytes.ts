import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../call/errors.js';
import type { ByteSource } from '../call/recording.js';

/** A source that another program can open by its name, without a copy. */
interface FileSource extends ByteSource {
  isLocalFile: true;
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
function readRange(path: string, start: number, length: number): Uint8Array {
  const { buffer } = Buffer.allocUnsafeSlow(length);
  const descriptor = openSync(path, 'r');
  try {
    let filled = 0;
    while (filled < length) {
      const count = readSync(descriptor, new Uint8Array(buffer, filled), { position: start + filled });
      if (count === 0) break;
      filled += count;
    }
    return new Uint8Array(buffer, 0, filled);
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
    isLocalFile: true,
    read: async (start, end) =>
      withFile(path, () => readRange(path, start, Math.max(0, Math.min(end, stats.size) - start))),
  };
  return source;
}

export function isLocalFile(source: ByteSource): boolean {
  return 'isLocalFile' in source;
}

export function memorySource(name: string, bytes: Uint8Array): ByteSource {
  return { name, size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
}
