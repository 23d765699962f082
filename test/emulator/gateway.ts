import { once } from 'node:events';
import { createServer, request as httpRequest, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { HOST } from './loopback.js';
import { AwsError, type AwsReply, errorReply, parseRequest, type Service } from './wire.js';

/** SDK clients remember their endpoint, so a process's later gateways take the port of its first. */
let port = 0;

/** The one address that every SDK is pointed at. Each request goes to whatever `serve` is at the time. */
export async function openGateway() {
  const gateway = {
    url: '',
    serve: (() => ({ status: 503 })) as Service,
    close: async () => {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };
  async function answer(incoming: IncomingMessage): Promise<AwsReply> {
    const request = parseRequest(
      incoming.method ?? '',
      incoming.url ?? '',
      incoming.headers,
      await buffer(incoming),
    );
    try {
      return await gateway.serve(request);
    } catch (error) {
      if (!(error instanceof AwsError)) console.error(`The emulator failed on ${request.action}.`, error);
      return errorReply(request, error instanceof AwsError ? error : new AwsError('EmulatorFault'));
    }
  }
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    answer(incoming).then(
      ({ status, headers, body }) => outgoing.writeHead(status, headers).end(body),
      // The caller went away in the middle of its request.
      () => outgoing.destroy(),
    );
  });
  await once(server.listen(port, HOST), 'listening');
  ({ port } = server.address() as AddressInfo);
  gateway.url = `http://${HOST}:${port}`;
  return gateway;
}

export type Gateway = Awaited<ReturnType<typeof openGateway>>;

/** A service that is another server on loopback. */
export function forwardTo(otherPort: number): Service {
  return async ({ method, path, headers, body }) => {
    const { expect: _expect, 'transfer-encoding': _chunked, ...kept } = headers;
    const sent = { ...kept, 'content-length': String(body.length) };
    const outgoing = httpRequest({
      host: HOST,
      port: otherPort,
      method,
      path,
      headers: sent,
      agent: false,
    }).end(body);
    const [incoming] = (await once(outgoing, 'response')) as [IncomingMessage];
    const { connection: _connection, 'transfer-encoding': _encoding, ...answered } = incoming.headers;
    return { status: incoming.statusCode ?? 500, headers: answered, body: await buffer(incoming) };
  };
}
