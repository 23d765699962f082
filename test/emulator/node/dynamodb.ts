import { once } from 'node:events';
import type { Server } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { CreateTableCommand, type CreateTableCommandInput, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { forwardTo } from '../gateway.js';
import { HOST } from '../loopback.js';
import type { Deployed } from '../template.js';

const dynalite: (options: { createTableMs: number }) => Server = createRequire(import.meta.url)('dynalite');

/** The template's table, with its keys and indexes, in dynalite. */
export async function startDynamoDb(deployed: Deployed) {
  const server = dynalite({ createTableMs: 0 });
  await once(server.listen(0, HOST), 'listening');
  const { port } = server.address() as AddressInfo;

  const [{ name, properties }] = deployed.all<CreateTableCommandInput>('AWS::DynamoDB::Table');
  const client = new DynamoDBClient({ endpoint: `http://${HOST}:${port}` });
  await client.send(new CreateTableCommand({ ...properties, TableName: name }));
  client.destroy();
  return { service: forwardTo(port), close: () => new Promise((closed) => server.close(closed)) };
}
