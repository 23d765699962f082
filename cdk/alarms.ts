import { Duration, Stack } from 'aws-cdk-lib';
import { Alarm, type IMetric, MathExpression, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Topic } from 'aws-cdk-lib/aws-sns';
import { Construct } from 'constructs';
import type { Intake } from './intake.js';
import { type CallmoodMetrics, SWEEP_PERIOD } from './metrics.js';
import type { CallmoodProps } from './props.js';
import { addTopic } from './topics.js';

interface AlarmsProps extends Pick<CallmoodProps, 'alarmEmails' | 'alarmThresholds'> {
  metrics: CallmoodMetrics;
  intake: Intake;
}

/** With fewer calls in an hour, a few angry ones are no trend. */
const MIN_CALLS = 20;

/** Each metric that an alarm reads costs ten cents a month, so there are few. */
export class Alarms extends Construct {
  readonly topic: Topic;
  readonly alarms: Alarm[] = [];

  constructor(
    scope: Construct,
    id: string,
    { metrics, intake, alarmEmails, alarmThresholds = {} }: AlarmsProps,
  ) {
    super(scope, id);
    const { failuresPerHour = 1, backlog = Duration.hours(1), alertShare = 0.25 } = alarmThresholds;
    // CloudWatch cannot publish through the key that AWS manages for SNS, and an alarm says nothing of a call.
    this.topic = addTopic(this, 'Topic', alarmEmails);
    // A topic with a policy of its own, as TLS needs, no longer has the default one that lets alarms in.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );

    const period = SWEEP_PERIOD;
    this.add(
      'Failures',
      metrics.failed,
      failuresPerHour,
      'Calls have failed. Run "callmood stack list --failed".',
    );
    this.add(
      'Repairs',
      intake.sweepFunction.metricErrors({ period }),
      1,
      'The sweep could not send an alert, or give a dead letter or an abandoned call its status. See the logs.',
    );
    this.add(
      'Backlog',
      new MathExpression({
        expression: 'MAX([FILL(queued, 0), FILL(pending, 0)])',
        usingMetrics: {
          queued: intake.queue.metricApproximateAgeOfOldestMessage(),
          pending: metrics.oldestPendingSeconds,
        },
        label: 'Longest wait in seconds',
        period,
      }),
      backlog.toSeconds(),
      'A call has waited too long for its result. Check the quotas of Lambda and Transcribe.',
    );
    this.add(
      'AlertRate',
      new MathExpression({
        expression: `IF(calls >= ${MIN_CALLS}, FILL(alerts, 0) / calls, 0)`,
        usingMetrics: { alerts: metrics.alerts, calls: metrics.analyzed },
        label: 'Share of calls that alert',
        period: metrics.alerts.period,
      }),
      alertShare,
      'Unusually many calls alert. Either customers are upset, or the recordings or their channels have changed.',
    );
  }

  private add(name: string, metric: IMetric, threshold: number, alarmDescription: string): void {
    const alarm = new Alarm(this, name, {
      metric,
      threshold,
      alarmDescription,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    this.alarms.push(alarm);
  }
}
