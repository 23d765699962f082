import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../call/errors.js';

const STORE_VERSION = 1;
const DRAFT_SUFFIX = '.draft';
const ABANDONED_MS = 60_000;

/** Writes a file whole or not at all, whenever the process is killed. */
export async function writeDurably(
  path: string,
  content: string | AsyncIterable<Uint8Array>,
  mode: number,
): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}${DRAFT_SUFFIX}`);
  const file = await open(draft, 'wx', mode);
  try {
    await writeFile(file, content)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** JSON documents of one kind, one a file. Names are the caller's own, never a user's text. */
export interface Store<Document> {
  names(): string[];
  /** Null for a document that is missing or damaged. */
  read(name: string): Document | null;
  write(name: string, document: Document): Promise<void>;
  remove(name: string): Promise<void>;
}

function removeAbandonedDrafts(directory: string): void {
  for (const name of readdirSync(directory).filter((each) => each.endsWith(DRAFT_SUFFIX))) {
    const writtenMs = statSync(join(directory, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - writtenMs > ABANDONED_MS) rmSync(join(directory, name), { force: true });
  }
}

function readDocument<Document>(path: string): Document | null {
  let file: { version: number; document: Document } | null;
  try {
    file = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
  if (!file?.document) return null;
  if (file.version !== STORE_VERSION) {
    throw new InputError(
      `${path} has version ${file.version}, but this callmood reads version ${STORE_VERSION}. ` +
        'Use the callmood that wrote it, or name another folder with --store.',
    );
  }
  return file.document;
}

export async function openStore<Document>(directory: string): Promise<Store<Document>> {
  await mkdir(directory, { recursive: true, mode: 0o700 }).catch((cause) => {
    const message = `Results cannot be kept in ${directory} (${cause.code}). Name another folder with --store.`;
    throw new InputError(message, { cause });
  });
  removeAbandonedDrafts(directory);
  const pathOf = (name: string) => join(directory, `${name}.json`);
  return {
    names: () =>
      readdirSync(directory)
        .filter((name) => /^\w+\.json$/.test(name))
        .map((name) => name.slice(0, -'.json'.length)),
    read: (name) => readDocument(pathOf(name)),
    write: (name, document) =>
      writeDurably(pathOf(name), JSON.stringify({ version: STORE_VERSION, document }), 0o600),
    remove: (name) => rm(pathOf(name), { force: true }),
  };
}
