import { PublishCommand, type PublishCommandInput, SNSClient } from '@aws-sdk/client-sns';
import { SDK_CONFIG } from './sdk-config.js';

const sns = new SNSClient(SDK_CONFIG);

export async function publish(message: PublishCommandInput): Promise<void> {
  await sns.send(new PublishCommand(message));
}
