import type { IncomingHttpHeaders } from 'node:http';

/** One request of an SDK, with what the emulator reads from it. */
export interface AwsRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** The access key, which the emulator hands out as a role's name and a process's number. */
  role: string;
  processId: number;
  service: string;
  /** As IAM names it, such as `s3:GetObject`. */
  action: string;
  /** The JSON or the form of the body. For S3, `Bucket` and `Key`. */
  params: Record<string, unknown>;
}

export interface AwsReply {
  status: number;
  headers?: Record<string, string | string[] | undefined>;
  body?: string | Uint8Array;
}

export type Service = (request: AwsRequest) => Promise<AwsReply> | AwsReply;

/** An error that is sent to the caller as the service would send it. */
export class AwsError extends Error {
  constructor(
    readonly code: string,
    message = code,
    readonly status = 400,
  ) {
    super(message);
  }
}

const FORM_SERVICES = ['sns', 'cloudformation'];

function s3Operation(method: string, key: string, query: URLSearchParams): string {
  if (query.has('delete')) return 'DeleteObject';
  if (key === '') return query.has('versions') ? 'ListBucketVersions' : 'ListBucket';
  if (method === 'DELETE') return query.has('uploadId') ? 'AbortMultipartUpload' : 'DeleteObject';
  return method === 'GET' || method === 'HEAD' ? 'GetObject' : 'PutObject';
}

export function parseRequest(
  method: string,
  url: string,
  headers: IncomingHttpHeaders,
  body: Buffer,
): AwsRequest {
  const [, role = '', processId, service = 's3'] =
    /Credential=([^/.]+)(?:\.(\d+))?\/\d+\/[^/]+\/([^/]+)/.exec(headers.authorization ?? '') ?? [];
  const [pathname, search] = url.split('?');
  const query = new URLSearchParams(search);
  let operation = String(headers['x-amz-target']).split('.')[1];
  let params: AwsRequest['params'] = {};
  if (operation) {
    params = JSON.parse(body.toString());
  } else if (service === 's3') {
    const [, Bucket, ...parts] = pathname.split('/').map(decodeURIComponent);
    params = { Bucket, Key: parts.join('/') };
    operation = s3Operation(method, parts.join('/'), query);
  } else if (FORM_SERVICES.includes(service)) {
    params = Object.fromEntries(new URLSearchParams(body.toString()));
    operation = String(params.Action);
  }
  const action = `${service}:${operation}`;
  return {
    method,
    path: url,
    query,
    headers,
    body,
    role,
    processId: Number(processId),
    service,
    action,
    params,
  };
}

export function escapeXml(text: string | number): string {
  return String(text).replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Elements from fields. A list repeats its element. */
export function xml(fields: object): string {
  return Object.entries(fields)
    .flatMap(([name, value]) => [value].flat().map((item) => [name, item]))
    .map(([name, item]) => `<${name}>${typeof item === 'object' ? xml(item) : escapeXml(item)}</${name}>`)
    .join('');
}

export function xmlReply(fields: object, status = 200): AwsReply {
  return { status, headers: { 'content-type': 'text/xml' }, body: xml(fields) };
}

export function jsonReply(value: unknown, status = 200): AwsReply {
  return { status, headers: { 'content-type': 'application/x-amz-json-1.0' }, body: JSON.stringify(value) };
}

export function errorReply({ service }: AwsRequest, { code, message, status }: AwsError): AwsReply {
  const error = { Error: { Code: code, Message: message } };
  if (service === 's3') return xmlReply(error, status);
  if (FORM_SERVICES.includes(service)) return xmlReply({ ErrorResponse: error }, status);
  return jsonReply({ __type: code, message }, status);
}

/** A service of the JSON protocol, from one function an operation. */
export function jsonService(operations: Record<string, (params: never) => unknown>): Service {
  return async ({ action, params }) =>
    jsonReply((await operations[action.split(':')[1]](params as never)) ?? {});
}
