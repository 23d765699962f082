import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../lib/call/package-path.js';
import { clientOf, eventually, temporaryFolder } from './scripted-site.js';
import { CLI_PATH, startServe } from './serve-process.js';

const run = (...args) =>
  spawnSync(process.execPath, [CLI_PATH, ...args], { encoding: 'utf8', timeout: 100_000 });

async function serve(...args) {
  const server = await startServe(args);
  onTestFinished(server.kill);
  return { ...server, ...clientOf(server.url) };
}

function folderOfExamples(count) {
  const folder = temporaryFolder();
  for (let index = 0; index < count; index++) {
    for (const end of ['wav', 'vtt']) {
      copyFileSync(packagePath('examples', `billing-call.${end}`), join(folder, `call${index}.${end}`));
    }
  }
  return folder;
}

test('serves the result that analyze prints, and a kill loses no correction', async () => {
  const folder = folderOfExamples(6);
  writeFileSync(join(folder, 'broken.wav'), 'RIFF');
  const first = await serve(folder);
  const { source } = await eventually(async () => {
    const row = (await first.rows()).find(({ status }) => status === 'analyzed');
    expect(row).toBeDefined();
    return row;
  });
  const { result } = await first.call(source);
  const turn = result.turns.findIndex(({ role }) => role === 'customer');
  expect((await first.label(source, turn, 'happy')).status).toBe(204);
  await first.kill();

  const second = await serve(folder);
  expect((await second.call(source)).labels[turn]).toBe('happy');
  await second.idle();
  expect((await second.get('calls')).counts).toMatchObject({ all: 7, failed: 1 });
  expect(result).toEqual({ ...JSON.parse(run('analyze', join(folder, source), '--json').stdout), source });
});

test('train takes the exported corrections as they are', async () => {
  const site = await serve(folderOfExamples(3));
  await site.idle();
  const labels = ['neutral', 'anger', 'anger', 'happy', 'garbage'];
  for (const { source } of await site.rows()) {
    const { turns } = (await site.call(source)).result;
    const own = turns.flatMap((turn, index) => (turn.role === 'customer' ? index : []));
    for (const [nth, index] of own.entries()) await site.label(source, index, labels[nth % labels.length]);
  }
  const elsewhere = temporaryFolder();
  const manifest = join(elsewhere, 'corrections.csv');
  writeFileSync(manifest, Buffer.from(await (await site.send('GET', 'corrections.csv')).arrayBuffer()));
  const { status, stderr } = run('train', manifest, '--out', join(elsewhere, 'model'));
  expect(status, stderr).toBe(0);
  expect(existsSync(join(elsewhere, 'model', 'voice.json'))).toBe(true);
});

test('with no folder it scores live turns', async () => {
  const answer = await (await (await serve()).send('POST', 'turns', { text: 'Hello' })).json();
  expect(answer).toMatchObject({ escalate: false, turn: { role: 'customer' } });
});

test.each([
  [['no-such-folder'], 'The folder no-such-folder does not exist.'],
  [['package.json'], 'package.json is a file.'],
  [['--port', '80x'], 'whole number from 0 to 65535'],
  [['examples', '--stack', 'Calls'], 'not both'],
  [['--model', 'no-such-model'], 'cannot be opened'],
])('serve %j says what is wrong', (args, message) => {
  expect(run('serve', ...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
