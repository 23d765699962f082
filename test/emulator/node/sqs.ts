import { createHash, randomUUID } from 'node:crypto';
import { type Deployed, lastPart } from '../template.js';
import { jsonService } from '../wire.js';

interface Message {
  id: string;
  body: string;
  receives: number;
  visibleAtMs: number;
}

interface QueueProperties {
  VisibilityTimeout: number;
  RedrivePolicy?: { deadLetterTargetArn: string; maxReceiveCount: number };
}

type Addressed = { QueueUrl: string; ReceiptHandle: string };

const md5 = (text: string) => createHash('md5').update(text).digest('hex');

/** The template's queues with their dead letters, in memory, and with no delivery delay. */
export function fakeSqs(deployed: Deployed) {
  const queues = deployed
    .all<QueueProperties>('AWS::SQS::Queue')
    .map(({ name, properties }) => ({ name, ...properties, messages: new Map<string, Message>() }));
  const queueAt = (address: string) => queues.filter(({ name }) => name === lastPart(address))[0];

  function send(address: string, body: string): void {
    const id = randomUUID();
    queueAt(address).messages.set(id, { id, body, receives: 0, visibleAtMs: 0 });
  }

  function receive({ QueueUrl, MaxNumberOfMessages }: Addressed & { MaxNumberOfMessages: number }) {
    const { messages, RedrivePolicy, VisibilityTimeout } = queueAt(QueueUrl);
    const due: Message[] = [];
    for (const message of messages.values()) {
      if (message.visibleAtMs > Date.now() || due.length === MaxNumberOfMessages) continue;
      if (RedrivePolicy && ++message.receives > RedrivePolicy.maxReceiveCount) {
        messages.delete(message.id);
        send(RedrivePolicy.deadLetterTargetArn, message.body);
      } else {
        message.visibleAtMs = Date.now() + 1000 * VisibilityTimeout;
        due.push(message);
      }
    }
    return {
      Messages: due.map(({ id, body }) => ({
        MessageId: id,
        ReceiptHandle: id,
        Body: body,
        MD5OfBody: md5(body),
      })),
    };
  }

  const service = jsonService({
    SendMessage({ QueueUrl, MessageBody }: Addressed & { MessageBody: string }) {
      send(QueueUrl, MessageBody);
      return { MD5OfMessageBody: md5(MessageBody) };
    },
    ReceiveMessage: receive,
    PurgeQueue: ({ QueueUrl }: Addressed) => queueAt(QueueUrl).messages.clear(),
    DeleteMessage: ({ QueueUrl, ReceiptHandle }: Addressed) =>
      void queueAt(QueueUrl).messages.delete(ReceiptHandle),
    ChangeMessageVisibility({ QueueUrl, ReceiptHandle }: Addressed) {
      Object.assign(queueAt(QueueUrl).messages.get(ReceiptHandle) ?? {}, { visibleAtMs: 0 });
    },
    GetQueueAttributes: ({ QueueUrl }: Addressed) => ({
      Attributes: { ApproximateNumberOfMessages: String(queueAt(QueueUrl).messages.size) },
    }),
  });
  return { send, service };
}
