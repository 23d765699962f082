import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { ModelError } from '../call/errors.js';

const WAY_OUT = 'Try again, or use --networks to name a folder that holds the files (see docs/neural.md).';

/** Saves `url` at `path`, and stops at more than `expectedBytes`. `onProgress` is told the bytes so far. */
export async function download(
  url: string,
  path: string,
  expectedBytes: number,
  onProgress: (bytes: number) => void,
): Promise<void> {
  let bytes = 0;
  async function* counted(body: AsyncIterable<Uint8Array>) {
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > expectedBytes) throw new Error(`it is larger than the ${expectedBytes} bytes published`);
      onProgress(bytes);
      yield chunk;
    }
  }
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    await pipeline(counted(response.body), createWriteStream(path));
    if (bytes < expectedBytes) throw new Error(`it ended after ${bytes} of ${expectedBytes} bytes`);
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in its cause.
    const { message, cause } = error as Error;
    const reason = (cause instanceof Error && cause.message) || message;
    throw new ModelError(`${url} could not be downloaded: ${reason}. ${WAY_OUT}`, { cause: error });
  }
}
