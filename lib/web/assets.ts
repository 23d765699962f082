import { readFile } from 'node:fs/promises';
import { packagePath } from '../call/package-path.js';

/** A file of the built page. */
export function readAsset(name: string): Promise<string> {
  return readFile(packagePath('dist', 'web', name), 'utf8');
}
