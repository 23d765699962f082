import { createHash } from 'node:crypto';
import { fileSource } from '../../audio/bytes.js';

const MARKED_BYTES = 2 ** 16;

/** Recorders fill in the header when the call ends. */
const HEADER_BYTES = 128;

/** The last bytes of a file when it was analysed. They stay in place if it is copied or goes on growing. */
export interface RecordingMark {
  size: number;
  hash: string;
}

/** The mark that a file had when it was `size` long, or has now. Null if it cannot be read. */
export async function markOf(path: string, size?: number): Promise<RecordingMark | null> {
  try {
    const source = await fileSource(path);
    const end = size ?? source.size;
    const bytes = await source.read(Math.max(HEADER_BYTES, end - MARKED_BYTES), end);
    return { size: end, hash: createHash('sha256').update(bytes).digest('base64') };
  } catch {
    return null;
  }
}

/** Tells a recording that was replaced by another from one that only grew or was touched. */
export async function isReplaced(path: string, mark: RecordingMark | null): Promise<boolean> {
  const now = mark && (await markOf(path, mark.size));
  return now !== null && now.hash !== mark?.hash;
}
