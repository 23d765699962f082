// One Lambda execution environment: it loads a handler once, then answers the events that its parent sends.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const { LAMBDA_TASK_ROOT, _HANDLER, AWS_LAMBDA_FUNCTION_NAME, AWS_LAMBDA_FUNCTION_MEMORY_SIZE } = process.env;
const [file, name] = _HANDLER.split('.');
const loaded = import(pathToFileURL(join(LAMBDA_TASK_ROOT, `${file}.mjs`)));

/** The first invocation's times include the start of the process, as a cold start's do. */
let lastCpuMs = 0;
let initMs = await loaded.then(() => performance.now());

process.on('disconnect', () => process.exit());
process.on('message', async (event) => {
  const context = {
    functionName: AWS_LAMBDA_FUNCTION_NAME,
    memoryLimitInMB: AWS_LAMBDA_FUNCTION_MEMORY_SIZE,
    awsRequestId: randomUUID(),
  };
  const startedMs = performance.now();
  const outcome = await (await loaded)[name](event, context).then(
    (answer) => ({ answer: answer ?? null }),
    (error) => ({
      error: { errorType: error.name, errorMessage: error.message, trace: error.stack.split('\n') },
    }),
  );
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const cpuMs = (userCPUTime + systemCPUTime) / 1000;
  const usage = {
    initMs,
    durationMs: performance.now() - startedMs,
    cpuMs: cpuMs - lastCpuMs,
    peakMb: maxRSS / 1024,
  };
  [initMs, lastCpuMs] = [0, cpuMs];
  process.send({ ...outcome, usage });
});
