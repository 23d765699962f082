import { once } from 'node:events';

/** Control characters in a transcript or a file name could move the cursor or retitle the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** Waits for a slow reader, so that a long batch does not pile up in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

let isShown = false;

/** Replaces the line of progress on a terminal. An empty text removes it. */
export function showProgress(text: string): void {
  if ((text || isShown) && process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  isShown = text !== '';
}
