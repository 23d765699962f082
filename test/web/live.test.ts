import { describe, expect, test } from 'vitest';
import { encodeWav } from '../../lib/audio/wav-write.js';
import { scoreLiveTurn } from '../../lib/index.js';
import { serveArchive, serveRecordings } from './scripted-site.js';

const buzz = (pitchHz) =>
  Buffer.from(
    encodeWav([
      new Float32Array(24_000).map((_, i) => Math.sin(i / 700) ** 2 * (((i * pitchHz) / 8000) % 1) * 0.4),
    ]),
  ).toString('base64');

const ANGRY = 'This is ridiculous, I am furious, get me your manager right now';

const post = (site, body, init = {}) => fetch(`${site.url}/api/turns`, { method: 'POST', body, ...init });

describe('POST /api/turns', () => {
  test('answers as the library does, with no folder, and escalates sustained anger', async () => {
    const site = await serveArchive(null);
    const turns = [
      {},
      { audio: buzz(140), text: 'I need my balance' },
      { event: 'no-match' },
      { text: ANGRY },
      { text: ANGRY },
    ];
    const answers = [];
    for (const turn of turns) {
      const request = { ...turn, state: answers.at(-1)?.state };
      answers.push(await (await post(site, JSON.stringify(request))).json());
      expect(answers.at(-1)).toEqual(await scoreLiveTurn(request));
    }
    expect([answers[1].escalate, answers[4].escalate]).toEqual([false, true]);
  });

  test('uses the sensitivity that was saved on the page', async () => {
    const site = await serveRecordings();
    const escalates = async (sensitivity) => {
      await site.send('PUT', 'sensitivity', { sensitivity });
      return (await (await post(site, JSON.stringify({ text: ANGRY }))).json()).escalate;
    };
    expect([await escalates(0), await escalates(1)]).toEqual([false, true]);
  });

  const endless = () => {
    let left = 100;
    return new ReadableStream({
      pull: (stream) => (left-- ? stream.enqueue(new Uint8Array(100_000)) : stream.close()),
    });
  };

  test.each([
    [
      'bad audio',
      () => JSON.stringify({ audio: btoa('this is no recording at all') }),
      400,
      /recording|audio/,
    ],
    ['a damaged state', () => JSON.stringify({ text: 'hello', state: 'v1.zzz' }), 400, /state/],
    ['an unknown event', () => JSON.stringify({ event: 'hang-up' }), 400, /no-match/],
    ['broken JSON', () => '{"text": ', 400, /not JSON/],
    ['an oversized body', () => JSON.stringify({ audio: 'A'.repeat(20e6) }), 413, /larger than [\d.]+ MB/],
    ['an oversized body of no stated length', endless, 413, /larger than/],
  ])('%s gets a clear error, and the call goes on', async (_, body, status, message) => {
    const site = await serveArchive(null);
    const { state } = await (await post(site, '{"text": "hello"}')).json();
    const refused = await post(site, body(), { duplex: 'half' });
    expect([refused.status, await refused.json()]).toEqual([
      status,
      { error: expect.stringMatching(message) },
    ]);
    expect((await post(site, JSON.stringify({ text: 'hello', state }))).status).toBe(200);
  });
});
