import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../../../lib/call/package-path.js';
import { forwardTo } from '../gateway.js';
import type { Service } from '../wire.js';

export const run = promisify(execFile);

const here = (name: string) => packagePath('test', 'emulator', 'moto', name);
const VENV = packagePath('.cache', 'moto-venv');

export const PYTHON = join(VENV, 'bin', 'python');

async function install(): Promise<void> {
  const [wanted, stamp] = [readFileSync(here('requirements.txt'), 'utf8'), join(VENV, 'installed.txt')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  await run('python3', ['-m', 'venv', '--clear', VENV]);
  await run(PYTHON, ['-m', 'pip', 'install', '--quiet', '--requirement', here('requirements.txt')]);
  writeFileSync(stamp, wanted);
}

/** Installs the pinned moto on first use, and starts it. */
export async function startMoto(gatewayUrl: string) {
  await install();
  const server = spawn(PYTHON, [here('server.py'), gatewayUrl], { stdio: ['pipe', 'pipe', 'inherit'] });
  const [port] = await Promise.race([
    once(server.stdout, 'data'),
    once(server, 'exit').then(([code]) => Promise.reject(new Error(`moto ended with ${code}.`))),
  ]);
  const forward = forwardTo(Number.parseInt(port, 10));

  // One request at a time, since moto's conditional writes are not atomic across threads.
  let last: Promise<unknown> = Promise.resolve();
  const service: Service = (request) => {
    const reply = last.then(() => forward(request));
    last = reply.catch(() => {});
    return reply;
  };
  return { service, stop: () => void server.stdin.end() };
}
