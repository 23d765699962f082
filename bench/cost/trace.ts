import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memorySource } from '../../lib/audio/bytes.js';
import { openRecording } from '../../lib/audio/open.js';
import { segmentCall } from '../../lib/turns/segment.js';
import { ANGRY, type Files, storedCall, upload } from '../../test/emulator/calls.js';
import type { LocalStack } from '../../test/emulator/local-stack.js';
import { channelsOf, looped } from '../speed/inputs.js';
import { benchFolder } from '../speed/measure.js';

export const CALL_MINUTES = 5;

/** Lambda's Node: this one if it is that version, or else the npm package. */
export function node24(): string {
  if (process.versions.node.startsWith('24.')) return process.execPath;
  const folder = benchFolder('node24');
  const program = join(folder, 'node_modules', 'node', 'bin', 'node');
  if (!existsSync(program))
    execFileSync('npm', ['install', '--prefix', folder, 'node@24.24.0'], { stdio: 'ignore' });
  return program;
}

/** A real stereo call, looped. It has no transcript, so each of its turns is given a line of the example's. */
export async function fiveMinuteCall(data: string) {
  const channels = await channelsOf(data, 'auto-repair-stereo.wav');
  const wav = readFileSync(looped('lambda-call.wav', [channels], 60 * CALL_MINUTES));
  const { segments } = await segmentCall(await openRecording([memorySource('call.wav', wav)]), null, {});
  const stamp = (seconds: number) => new Date(1000 * seconds).toISOString().slice(11, 23);
  const cues = segments.map(({ startSeconds, endSeconds, channel }, index) => {
    const lines = ANGRY.vtt.match(channel === 0 ? /<v Customer>.*/g : /<v Agent>.*/g) ?? [];
    return `${stamp(startSeconds)} --> ${stamp(endSeconds)}\n${lines[index % lines.length]}`;
  });
  return { wav, vtt: ['WEBVTT', ...cues].join('\n\n') };
}

/** All that the stack does while `act` runs. */
export async function traceOf(stack: LocalStack, act: () => Promise<unknown>) {
  const { seen, executions } = stack;
  for (const list of Object.values(seen)) list.length = 0;
  executions.clear();
  await act();
  const failed = seen.invocations.find(({ error }) => error);
  if (failed) throw new Error(`The ${failed.step} step failed: ${failed.error?.errorMessage}`);
  return {
    invocations: seen.invocations.flatMap(({ step, usage }) => {
      const memoryMb = stack.lambdas.find((lambda) => lambda.step === step)?.memoryMb ?? 0;
      return usage ? [{ step, memoryMb, ...usage }] : [];
    }),
    requests: [...seen.requests],
    logBytes: Buffer.byteLength(seen.logs.join('')),
    // AWS bills an execution's start and its end as transitions too.
    transitions: [...executions.values()].reduce((sum, { states }) => sum + states.length + 2, 0),
  };
}

export type Trace = Awaited<ReturnType<typeof traceOf>>;

let callCount = 0;

/** `files` are by extension. */
export function traceCall(stack: LocalStack, files: Files): Promise<Trace> {
  const stem = `call-${++callCount}`;
  return traceOf(stack, async () => {
    await upload(
      stack,
      Object.fromEntries(Object.entries(files).map(([end, bytes]) => [`${stem}.${end}`, bytes])),
    );
    await stack.settle();
    const { record } = await storedCall(stack, `${stem}.wav`);
    if (record.status !== 'analyzed')
      throw new Error(`The call is ${record.status}: ${record.result?.error}`);
  });
}
