import { PublishCommand, type PublishCommandInput, SNSClient } from '@aws-sdk/client-sns';
import { SDK_CONFIG } from './sdk-config.js';

const sns = new SNSClient(SDK_CONFIG);

/** In order, so that a retry repeats a machine's message, which has an id, sooner than a person's. */
export async function publish(messages: PublishCommandInput[]): Promise<void> {
  for (const message of messages) await sns.send(new PublishCommand(message));
}
