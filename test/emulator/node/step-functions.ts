import { StateMachine, type StateMachineDefinition } from 'aws-local-stepfunctions';
import type { Outcome } from '../lambdas.js';
import { type Deployed, type Json, lastPart } from '../template.js';
import { AwsError, jsonService } from '../wire.js';

interface State {
  Type: string;
  Resource?: string;
  Branches?: { States: Record<string, State> }[];
}

export interface Execution {
  name: string;
  status: string;
  /** The name of each state that was entered, in order. */
  states: string[];
  /** Ends it from outside, and with `announce` false loses the event that says so. */
  end: (status: 'ABORTED' | 'TIMED_OUT', announce?: boolean) => void;
}

/** Waits and retries keep their order but not their length. */
const PAUSE_MS = 20;

// aws-local-stepfunctions needs this, and Node 20 lacks it.
if (!('withResolvers' in Promise)) {
  Object.assign(Promise, {
    withResolvers() {
      const resolvers = {};
      const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
      return { ...resolvers, promise };
    },
  });
}

function statesOf({ States }: { States: Record<string, State> }): [string, State][] {
  return Object.entries(States).flatMap((entry) => [entry, ...(entry[1].Branches ?? []).flatMap(statesOf)]);
}

/** Runs the template's own definition. */
export function fakeStepFunctions(
  deployed: Deployed,
  invoke: (functionArn: string, event: unknown) => Promise<Outcome>,
  announce: (detail: object) => void,
) {
  const [{ properties }] = deployed.all<{ DefinitionString: string }>('AWS::StepFunctions::StateMachine');
  // A day's timer would keep the process alive.
  const { TimeoutSeconds: _timeout, ...definition } = JSON.parse(properties.DefinitionString);
  const machine = new StateMachine(definition as StateMachineDefinition);
  const forStates = <Value>(type: string, settingOf: (state: State) => Value) =>
    Object.fromEntries(
      statesOf(definition).flatMap(([name, state]) =>
        state.Type === type ? [[name, settingOf(state)]] : [],
      ),
    );
  const overrides = {
    waitTimeOverrides: forStates('Wait', () => PAUSE_MS),
    retryIntervalOverrides: forStates('Task', () => PAUSE_MS),
    taskResourceLocalHandlers: forStates('Task', ({ Resource = '' }) => async (input: unknown) => {
      const { answer, error } = await invoke(Resource, input);
      if (!error) return answer as Json;
      throw Object.assign(new Error(JSON.stringify(error)), { name: error.errorType });
    }),
  };
  const executions = new Map<string, Execution>();

  async function run(stateMachineArn: string, name: string, input: string): Promise<void> {
    const { result, abort, eventLogs } = machine.run(JSON.parse(input), { overrides });
    function end(status: string, isAnnounced = true): void {
      if (execution.status !== 'RUNNING') return;
      execution.status = status;
      if (isAnnounced) announce({ stateMachineArn, name, status });
      abort();
    }
    const execution: Execution = { name, status: 'RUNNING', states: [], end };
    executions.set(name, execution);
    result.then(
      () => end('SUCCEEDED'),
      () => end('FAILED'),
    );
    for await (const event of eventLogs)
      if (event.type === 'StateEntered') execution.states.push(event.state.name);
  }

  const service = jsonService({
    StartExecution({ stateMachineArn, name, input }: Record<string, string>) {
      const status = executions.get(name)?.status;
      if (status && status !== 'RUNNING') throw new AwsError('ExecutionAlreadyExists');
      if (!status) void run(stateMachineArn, name, input);
    },
    DescribeExecution({ executionArn }: Record<string, string>) {
      const execution = executions.get(lastPart(executionArn));
      if (!execution) throw new AwsError('ExecutionDoesNotExist');
      return { status: execution.status };
    },
    ListExecutions: ({ statusFilter }: Record<string, string>) => ({
      executions: [...executions.values()]
        .filter(({ status }) => status === statusFilter)
        .map(({ name }) => ({ name })),
    }),
  });
  return { executions, service };
}
