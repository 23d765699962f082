import type { IKey } from 'aws-cdk-lib/aws-kms';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { Construct } from 'constructs';

export function addTopic(
  scope: Construct,
  id: string,
  emails: readonly string[] = [],
  masterKey?: IKey,
): Topic {
  const topic = new Topic(scope, id, { displayName: 'callmood', masterKey, enforceSSL: true });
  for (const address of new Set(emails)) topic.addSubscription(new EmailSubscription(address));
  return topic;
}
