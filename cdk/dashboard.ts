import {
  AlarmStatusWidget,
  Dashboard,
  GraphWidget,
  type IAlarm,
  type IMetric,
} from 'aws-cdk-lib/aws-cloudwatch';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import type { Intake } from './intake.js';
import type { CallmoodMetrics } from './metrics.js';
import type { StepFunctions } from './step-functions.js';

interface Watched {
  metrics: CallmoodMetrics;
  alarms: IAlarm[];
  intake: Intake;
  stateMachine: StateMachine;
  steps: StepFunctions;
}

export function addDashboard(scope: Construct, { metrics, alarms, intake, stateMachine, steps }: Watched) {
  const graph = (title: string, left: IMetric[]) => new GraphWidget({ title, left, width: 8 });
  const byStep = (name: string, statistic: string) =>
    Object.entries(steps).flatMap(([label, step]) => step?.metric(name, { label, statistic }) ?? []);
  return new Dashboard(scope, 'Dashboard', {
    widgets: [
      [new AlarmStatusWidget({ alarms, width: 24 })],
      [
        graph('Calls an hour', [metrics.analyzed, metrics.alerts, metrics.failed]),
        graph('Longest wait, seconds', [
          metrics.oldestPendingSeconds,
          intake.queue.metricApproximateAgeOfOldestMessage(),
        ]),
        graph('Dead letters', [intake.deadLetters.metricApproximateNumberOfMessagesVisible()]),
      ],
      [
        graph('Time to a result, ms', [stateMachine.metricTime({ statistic: 'p95' })]),
        graph('Time of each step, ms', byStep('Duration', 'p95')),
        graph('Throttled steps', byStep('Throttles', 'Sum')),
      ],
    ],
  });
}
