import { createHash } from 'node:crypto';

/**
 * Half of MAIA, BConTrasT and the airline tweets was read while the words model was designed, so figures come
 * from the other half. `key` is the `dialogue` column, or a tweet's text.
 */
export function isDevelopment(key: string): boolean {
  return createHash('sha256').update(key).digest()[0] % 2 === 0;
}
