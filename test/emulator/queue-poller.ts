import {
  ChangeMessageVisibilityCommand,
  DeleteMessageCommand,
  GetQueueAttributesCommand,
  PurgeQueueCommand,
  ReceiveMessageCommand,
  SendMessageCommand,
  SQSClient,
} from '@aws-sdk/client-sqs';
import type { SQSBatchResponse } from 'aws-lambda';
import type { Outcome } from './lambdas.js';
import { ACCOUNT } from './loopback.js';
import { type Deployed, lastPart } from './template.js';

/** Lambda's event source mapping, but driven by the test, and with no wait before a failed message returns. */
export function queuePoller(
  deployed: Deployed,
  url: string,
  invoke: (name: string, event: object) => Promise<Outcome>,
) {
  const sqs = new SQSClient({});
  const [{ properties }] = deployed.all<{ EventSourceArn: string; FunctionName: string }>(
    'AWS::Lambda::EventSourceMapping',
  );
  const QueueUrl = `${url}/${ACCOUNT}/${lastPart(properties.EventSourceArn)}`;

  return {
    send: (event: object) =>
      sqs.send(new SendMessageCommand({ QueueUrl, MessageBody: JSON.stringify(event) })),

    /** Loses every waiting event. */
    discard: () => sqs.send(new PurgeQueueCommand({ QueueUrl })),

    /** Delivers one batch. False when no message was due. */
    async deliver(): Promise<boolean> {
      const { Messages = [] } = await sqs.send(
        new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }),
      );
      if (Messages.length === 0) return false;
      const Records = Messages.map(({ MessageId, Body }) => ({ messageId: MessageId, body: Body }));
      const { answer, error } = await invoke(properties.FunctionName, { Records });
      const failed = (answer as SQSBatchResponse | undefined)?.batchItemFailures.map(
        (item) => item.itemIdentifier,
      );
      for (const { MessageId = '', ReceiptHandle } of Messages) {
        if (error || failed?.includes(MessageId)) {
          await sqs.send(
            new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout: 0 }),
          );
        } else {
          await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
        }
      }
      return true;
    },

    async isEmpty(): Promise<boolean> {
      const { Attributes = {} } = await sqs.send(
        new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['All'] }),
      );
      return Object.entries(Attributes).every(
        ([name, count]) => !name.startsWith('Approximate') || count === '0',
      );
    },
  };
}
