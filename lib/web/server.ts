import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../call/errors.js';
import type { Handler } from './routes/router.js';

/** Any port, so that an SSH tunnel works. Any other name could be a stranger's, pointed at this machine. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

export interface Server {
  url: string;
  close(): Promise<void>;
}

/** Reads only when asked, and never destroys the connection, which must still carry a refusal. */
function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const parts = incoming.iterator({ destroyOnReturn: false });
  const pull = async (controller: ReadableStreamDefaultController) => {
    const { done, value } = await parts.next().catch((cause) => {
      throw new InputError('The request was cut short.', { cause });
    });
    if (done) controller.close();
    else controller.enqueue(value);
  };
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

async function respond(incoming: IncomingMessage, handle: Handler): Promise<Response> {
  const { method, url = '', headers } = incoming;
  if (!LOCAL_HOST.test(headers.host ?? '') || !url.startsWith('/')) {
    return Response.json({ error: 'This server answers only to localhost and 127.0.0.1.' }, { status: 403 });
  }
  const body = method === 'GET' || method === 'HEAD' ? null : bodyOf(incoming);
  const init = { method, headers: headers as Record<string, string>, body, duplex: 'half' };
  return handle(new Request(`http://${headers.host}${url}`, init));
}

function drained(outgoing: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const settle = () => {
      outgoing.off('drain', settle).off('close', settle);
      resolve();
    };
    outgoing.on('drain', settle).on('close', settle);
  });
}

async function send({ status, headers, body }: Response, outgoing: ServerResponse): Promise<void> {
  outgoing.writeHead(status, Object.fromEntries(headers));
  const reader = outgoing.req.method === 'HEAD' ? undefined : body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    if (outgoing.destroyed) return reader?.cancel();
    if (!outgoing.write(part.value)) await drained(outgoing);
  }
  outgoing.end();
}

/** Serves a handler on the loopback address alone. Port 0 takes any free one. */
export async function listen(handle: Handler, port: number): Promise<Server> {
  // Without a time limit on requests, a long recording can be dropped through a slow tunnel.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }, async (incoming, outgoing) => {
    try {
      await send(await respond(incoming, handle), outgoing);
      // A client reads the answer only when it has sent its body, so the rest of a refused one is let through.
      incoming.removeAllListeners('readable').resume();
    } catch {
      outgoing.destroy();
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause) => {
    const fault = cause.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${cause.code})`;
    throw new InputError(`Port ${port} ${fault}. Choose another with --port.`, { cause });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
