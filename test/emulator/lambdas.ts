import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { type Deployed, lastPart } from './template.js';

interface FunctionProperties {
  Handler: string;
  Role: string;
  MemorySize: number;
  Timeout: number;
  Code: { S3Bucket: string; S3Key: string };
  Environment?: { Variables: Record<string, string> };
}

export interface Times {
  wallMs: number;
  cpuMs: number;
}

export interface Outcome {
  answer?: unknown;
  error?: { errorType: string; errorMessage: string };
  /** `init` is null when the process was warm. */
  usage?: { init: Times | null; work: Times; peakMb: number };
}

export interface LambdaOptions {
  env: Record<string, string>;
  /** Where a function's code has been unpacked. */
  folderOf: (code: FunctionProperties['Code']) => Promise<string>;
  /** Another Node than this one. */
  node?: string;
}

/** Further invocations wait their turn, which keeps a burst from swamping a small machine. */
const PROCESSES_A_FUNCTION = 2;

function startFunction(name: string, properties: FunctionProperties, options: LambdaOptions, logs: string[]) {
  const processes = new Map<number, ChildProcess>();
  const slots: (ChildProcess | null)[] = Array(PROCESSES_A_FUNCTION).fill(null);
  const waiting: (() => void)[] = [];
  const events = new Map<ChildProcess | undefined, unknown>();
  let started = 0;

  async function start(): Promise<ChildProcess> {
    const [folder, processId] = [await options.folderOf(properties.Code), ++started];
    const child = fork(new URL('lambda-runtime.mjs', import.meta.url), {
      execPath: options.node,
      execArgv: [],
      cwd: folder,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      // No PATH, so that the machine's ffmpeg is as absent as it is on Lambda.
      env: {
        ...options.env,
        ...properties.Environment?.Variables,
        PATH: '',
        AWS_ACCESS_KEY_ID: `${lastPart(properties.Role)}.${processId}`,
        AWS_LAMBDA_FUNCTION_NAME: name,
        AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(properties.MemorySize),
        LAMBDA_TASK_ROOT: folder,
        _HANDLER: properties.Handler,
      },
    });
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => logs.push(String(text)));
    processes.set(processId, child);
    return child;
  }

  async function invoke(event: unknown): Promise<Outcome> {
    while (slots.length === 0) await new Promise<void>((wake) => waiting.push(wake));
    const warm = slots.pop();
    const child = warm?.connected && !warm.killed ? warm : await start();
    const timeout = setTimeout(() => child.kill('SIGKILL'), 1000 * properties.Timeout);
    const over = new AbortController();
    events.set(child, event);
    child.send(event as object, () => {});
    const [outcome] = await Promise.race([
      once(child, 'message', over),
      once(child, 'exit', over).then(() => [
        { error: { errorType: 'Runtime.ExitError', errorMessage: 'It died.' } },
      ]),
    ]);
    over.abort();
    clearTimeout(timeout);
    slots.push(child);
    waiting.shift()?.();
    return outcome;
  }

  return {
    name,
    /** That of its file in `functions/`, such as `voice`. */
    step: properties.Handler.split('.')[0],
    role: lastPart(properties.Role),
    memoryMb: properties.MemorySize,
    invoke,
    eventOf: (processId: number) => events.get(processes.get(processId)),
    kill: (processId: number) => processes.get(processId)?.kill('SIGKILL'),
    /** The next invocation is cold. */
    killAll() {
      for (const child of processes.values()) child.kill('SIGKILL');
    },
  };
}

export type Lambda = ReturnType<typeof startFunction>;

/** Runs each function's own code in child processes that stay warm, and collects what they log. */
export function startLambdas(deployed: Deployed, options: LambdaOptions, logs: string[]): Lambda[] {
  return deployed
    .all<FunctionProperties>('AWS::Lambda::Function')
    .map(({ name, properties }) => startFunction(name, properties, options, logs));
}
