// Each Lambda's real bundle on Node 24, away from any node_modules, with AWS's services on loopback.
import type { Times } from '../../test/emulator/lambdas.js';
import type { Trace } from '../cost/trace.js';
import { type Bench, duration, median, type Row } from './measure.js';

const COLD_RUNS = 3;
const WARM_RUNS = 7;

function describe(times: Times[]): string {
  const of = (key: keyof Times) => duration(median(times.map((time) => time[key])) / 1000);
  return `${of('wallMs')}, ${of('cpuMs')} CPU`;
}

function rowsOf(step: string, cold: Trace[], warm: Trace[]): Row[] {
  const own = (traces: Trace[]) =>
    traces.flatMap(({ invocations }) => invocations.find((run) => run.step === step) ?? []);
  const isVoice = step === 'voice';
  const peakMb = Math.max(...own(warm).map((run) => run.peakMb)).toFixed(0);
  return [
    {
      path: `${step} Lambda, cold start`,
      measured: describe(own(cold).flatMap(({ init }) => init ?? [])),
      target: isVoice ? '400 ms' : undefined,
    },
    { path: `${step} Lambda, first invocation`, measured: describe(own(cold).map(({ work }) => work)) },
    {
      path: `${step} Lambda, warm`,
      measured: `${describe(own(warm).map(({ work }) => work))}, ${peakMb} MB`,
      target: isVoice ? '300 ms' : undefined,
    },
  ];
}

export const bench: Bench = async ({ data }) => {
  // The CDK takes seconds to load, which the other sections should not wait for.
  const { startLocalStack } = await import('../../test/emulator/local-stack.js');
  const { fiveMinuteCall, node24, traceCall, traceOf } = await import('../cost/trace.js');
  const { transcribeOutput } = await import('../../test/emulator/calls.js');
  const { wav, vtt } = await fiveMinuteCall(data);
  const stack = await startLocalStack({ live: true, customer: 'left' }, node24());
  const output = await transcribeOutput(vtt);
  stack.transcribe.hear = () => output;

  const others = () =>
    Promise.all([stack.sweep(0), stack.invoke('live', { text: 'I would like to pay my bill' })]);
  async function runs(count: number, isCold: boolean): Promise<Trace[]> {
    const traces: Trace[] = [];
    while (traces.length < 2 * count) {
      if (isCold) for (const lambda of stack.lambdas) lambda.killAll();
      traces.push(await traceCall(stack, { wav, vtt }), await traceOf(stack, others));
    }
    return traces;
  }
  try {
    const [cold, warm] = [await runs(COLD_RUNS, true), await runs(WARM_RUNS, false)];
    const bare = [await traceCall(stack, { wav }), await traceCall(stack, { wav })];
    const steps = ['intake', 'plan', 'voice', 'words', 'decide', 'sweep', 'live'];
    return [
      ...steps.flatMap((step) => rowsOf(step, cold, warm)),
      ...rowsOf('transcribe', [bare[0]], [bare[1]]),
    ];
  } finally {
    await stack.stop();
  }
};
