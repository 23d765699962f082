import { Duration } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { METRIC_NAMESPACE, type MetricName } from '../lib/aws/deployment.js';

/** The metrics that a stack's Lambdas send. Counts are sums over an hour. */
export type CallmoodMetrics = Record<'analyzed' | 'failed' | 'alerts' | 'oldestPendingSeconds', Metric>;

/** The sweep runs, and so measures the backlog, this often. */
export const SWEEP_PERIOD = Duration.minutes(15);

export function metricsOf(service: string): CallmoodMetrics {
  const metric = (metricName: MetricName, statistic = 'Sum', period = Duration.hours(1)) =>
    new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap: { service }, statistic, period });
  return {
    analyzed: metric('CallsAnalyzed'),
    failed: metric('CallsFailed'),
    alerts: metric('Alerts'),
    oldestPendingSeconds: metric('OldestPendingSeconds', 'Maximum', SWEEP_PERIOD),
  };
}
