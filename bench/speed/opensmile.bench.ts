import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CallResult } from '../../lib/call/result.js';
import { channelsOf, looped } from './inputs.js';
import { type Bench, benchFolder, CLI, describeUsage, duration, measure } from './measure.js';

const SECONDS = 966;

function timePeer(wav: string): Record<'eGeMAPS' | 'IS09', number> {
  const venv = benchFolder('opensmile');
  const python = join(venv, 'bin', 'python');
  if (!existsSync(python)) execFileSync('python3', ['-m', 'venv', venv]);
  execFileSync(python, ['-m', 'pip', '--quiet', 'install', 'opensmile==2.6.0'], { stdio: 'pipe' });
  return JSON.parse(execFileSync(python, [join(import.meta.dirname, 'time_opensmile.py'), wav]).toString());
}

/** Single legs of the stereo calls in a row, all taken as the customer so that every turn is scored. */
export const bench: Bench = async ({ data }) => {
  const legs = [
    ...(await channelsOf(data, 'lost-card-stereo.wav')),
    ...(await channelsOf(data, 'auto-repair-stereo.wav')),
  ];
  const wav = looped(
    'legs.wav',
    legs.map((leg) => [leg]),
    SECONDS,
  );
  const ours = measure([...CLI, 'analyze', wav, '--customer', 'only', '--json'], 9);
  const { turns }: CallResult = JSON.parse(ours.stdout);
  const speechSeconds = turns.reduce((sum, { start, end }) => sum + end - start, 0);
  const peer = timePeer(wav);
  const against = (seconds: number) =>
    `${duration(seconds)} CPU, ${(seconds / ours.cpuSeconds).toFixed(1)}× ours`;
  return [
    {
      path: `Whole light analysis of ${SECONDS} s, ${Math.round((100 * speechSeconds) / SECONDS)}% of it in turns`,
      measured: describeUsage(ours),
      target: '200 MB',
    },
    { path: 'openSMILE eGeMAPS, features only', measured: against(peer.eGeMAPS), target: '30×' },
    { path: 'openSMILE IS09, features only', measured: against(peer.IS09), target: '5×' },
  ];
};
