import { useEffect, useMemo, useState } from 'preact/hooks';
import { oneAtATime } from '../one-at-a-time.js';

const NO_ANSWER = 'The server does not answer. Is "callmood serve" still running?';

/** The text of an answer. A refusal is thrown as the server's own sentence. */
async function fetchText(path: string, init?: RequestInit): Promise<string> {
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (response.ok) return response.text();
  const refusal: { error?: string } = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered with status ${response.status}.`);
}

export async function get<Answer>(path: string): Promise<Answer> {
  return JSON.parse(await fetchText(path));
}

export async function send(method: string, path: string, body: object): Promise<void> {
  const headers = { 'content-type': 'application/json' };
  await fetchText(
    path,
    body instanceof Blob ? { method, body } : { method, headers, body: JSON.stringify(body) },
  );
}

export interface Resource<Answer> {
  /** The last answer stays while the next loads, so that the page does not flicker. */
  data?: Answer;
  error?: string;
}

/**
 * Fetches `path`, and again whenever `revision` changes. An unchanged answer keeps its identity. Requests go one
 * at a time, so that revisions which come faster than answers neither pile up nor starve the view.
 */
export function useResource<Answer>(path: string, revision: unknown): Resource<Answer> {
  const [state, setState] = useState<Resource<Answer> & { text?: string }>({});
  const inTurn = useMemo(oneAtATime, []);
  useEffect(() => {
    let wanted = true;
    inTurn(async () => {
      if (!wanted) return;
      const text = await fetchText(path);
      setState((last) => (text === last.text ? last : { text, data: JSON.parse(text) }));
    }).catch((error: Error) => setState(({ data }) => ({ data, error: error.message })));
    return () => {
      wanted = false;
    };
  }, [path, revision, inTurn]);
  return state;
}
