import { afterAll, afterEach, expect } from 'vitest';
import { type Files, storedCall, upload } from '../emulator/calls.js';
import { startLocalStack } from '../emulator/local-stack.js';
import type { PropsOf } from '../emulator/synth.js';

type Watch = { Namespace: string; Dimensions: { Name: string; Value: string }[] };

/** One stack for a file's tests. None of them may need a permission that it lacks, or break a limit of AWS. */
export async function stackForTests(props: PropsOf = {}) {
  const stack = await startLocalStack(props);
  afterAll(() => stack.stop());
  afterEach(() => {
    stack.faults.of = () => undefined;
    expect(stack.seen.refusals).toEqual([]);
  });
  return {
    ...stack,
    /** Uploads the files, lets the stack finish, and gives the call of the first. */
    async analyzed(files: Files) {
      await upload(stack, files);
      await stack.settle();
      return storedCall(stack, Object.keys(files)[0]);
    },
    /** What the Lambdas have logged of a metric, in the namespace and dimensions that the alarms watch. */
    metricSum(name: string): number {
      const [{ properties }] = stack.deployed.all<Watch>('AWS::CloudWatch::Alarm');
      return stack.seen.logs
        .join('')
        .split('\n')
        .filter((line) => line.includes(`"Namespace":"${properties.Namespace}"`))
        .map((line) => JSON.parse(line))
        .filter((line) => properties.Dimensions.every(({ Name, Value }) => line[Name] === Value))
        .reduce((sum, line) => sum + (line[name] ?? 0), 0);
    },
    alertsOf: (source: string) => stack.alerts().filter((alert) => alert.source === source),
    executionsOf: (id: string) => [...stack.executions.values()].filter(({ name }) => name.startsWith(id)),
    /** Starts a call and holds it up before a step, until `goOn` is called. */
    async startUpTo(step: string, key: string) {
      let reach = (_goOn: () => void) => {};
      const reached = new Promise<() => void>((resolve) => {
        reach = resolve;
      });
      stack.faults.of = (attempt) =>
        attempt.step === step ? new Promise((resolve) => reach(() => resolve(undefined))) : undefined;
      const { id } = await stack.client.analyze(key);
      const goOn = await reached;
      stack.faults.of = () => undefined;
      return { id, goOn };
    },
    /** Injects a fault into the first `times` attempts that fit. */
    inject(step: string, action: string, fault: string, times = 1) {
      const injected = { count: 0 };
      stack.faults.of = (attempt) =>
        attempt.step === step && attempt.action === action && injected.count++ < times ? fault : undefined;
      return injected;
    },
  };
}
