import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ModelError } from '../../lib/call/errors.js';
import { prepareNetworks, readNetworkFile } from '../../lib/neural/networks.js';

const WEIGHTS = 'published weights';
const network = {
  repository: 'maker/tiny',
  revision: 'abc',
  files: [
    { name: 'weights', bytes: WEIGHTS.length, sha256: createHash('sha256').update(WEIGHTS).digest('hex') },
  ],
  folder: 'tiny-v1',
  build: (pathOf) => ({ graph: [Buffer.from('built from '), readFileSync(pathOf('weights'))] }),
};

let hub = createServer();
let answer = (response) => response.end();
let asked = [];
let folder = '';

beforeEach(async () => {
  asked = [];
  answer = (response) => response.end(WEIGHTS);
  hub = createServer((request, response) => {
    asked.push(request.url);
    answer(response);
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  folder = mkdtempSync(join(tmpdir(), 'networks-'));
});

afterEach(() => {
  hub.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

const prepare = (options) =>
  prepareNetworks({ networks: folder, hubUrl: `http://127.0.0.1:${hub.address().port}/`, ...options }, [
    network,
  ]);
const built = async () => String(await readNetworkFile(folder, network, 'graph'));

function placeOwnCopy(text) {
  mkdirSync(join(folder, 'maker', 'tiny'), { recursive: true });
  writeFileSync(join(folder, 'maker', 'tiny', 'weights'), text);
}

test('the pinned revision is downloaded once, with progress, and only the built files are kept', async () => {
  const lines = [];
  await prepare({ onProgress: (line) => lines.push(line) });
  await prepare();
  expect(asked).toEqual(['/maker/tiny/resolve/abc/weights']);
  expect(lines).toEqual(['Downloading maker/tiny, weights: 100% of 1 MB', 'Preparing maker/tiny', '']);
  expect(readdirSync(folder)).toEqual(['tiny-v1']);
  expect(await built()).toBe('built from published weights');
});

test('two first uses at once both succeed', async () => {
  await Promise.all([prepare(), prepare()]);
  expect(readdirSync(folder)).toEqual(['tiny-v1']);
  expect(await built()).toBe('built from published weights');
});

test.each([
  [/answered 404/, (response) => response.writeHead(404).end()],
  [/ended after 9 of 17 bytes/, (response) => response.end('published')],
  [/larger than the 17 bytes/, (response) => response.end('<html>Please sign in to this network</html>')],
  [/checksum is wrong/, (response) => response.end(WEIGHTS.toUpperCase())],
  [
    /could not be downloaded: other side closed/,
    (response) => response.write('pub', () => response.destroy()),
  ],
])('a broken download says %s and leaves nothing behind', async (message, broken) => {
  answer = broken;
  const error = await prepare().catch((error) => error);
  expect(error).toBeInstanceOf(ModelError);
  expect(error.message).toMatch(message);
  expect(readdirSync(folder)).toEqual([]);
});

test("the user's own copy is used without a download, and kept", async () => {
  placeOwnCopy(WEIGHTS);
  await prepare();
  expect(asked).toEqual([]);
  expect(readdirSync(folder)).toEqual(['maker', 'tiny-v1']);
});

test('a copy from another revision is refused by name', async () => {
  placeOwnCopy('other weights');
  await expect(prepare()).rejects.toThrow(/weights is damaged, or is not from revision abc/);
});

test('a built file that was damaged later is refused', async () => {
  await prepare();
  writeFileSync(join(folder, 'tiny-v1', 'graph'), 'built from');
  await expect(built()).rejects.toThrow(/graph is missing or damaged. Delete/);
});

test('a folder that cannot be made is named', async () => {
  writeFileSync(join(folder, 'file'), '');
  await expect(prepare({ networks: join(folder, 'file', 'inside') })).rejects.toThrow(
    /cannot be stored in .*inside/,
  );
});

test("a killed run's work is removed, and nothing else", async () => {
  for (const name of ['.unfinished-old', '.unfinished-running', 'mine']) mkdirSync(join(folder, name));
  for (const name of ['.unfinished-old', 'mine']) utimesSync(join(folder, name), 0, 0);
  await prepare();
  expect(readdirSync(folder)).toEqual(['.unfinished-running', 'mine', 'tiny-v1']);
});
