import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { listen } from '../../lib/web/server.js';
import { CALM, PITCH_HZ, scriptedWav } from './scripted-calls.js';
import { eventually, MARKUP, serveArchive, serveRecordings } from './scripted-site.js';

/** `fetch` would mend the path and the Host header. */
const statusOf = (url, options) =>
  new Promise((resolve, reject) =>
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(),
  );

describe('the server', () => {
  test('refuses foreign hosts and origins, and serves no file by its name', async () => {
    const { url } = await serveRecordings('calm.wav');
    const cases = [
      [200, { path: '/', headers: { host: 'localhost:9000' } }],
      [200, { path: '/', headers: { 'sec-fetch-site': 'cross-site' } }],
      [200, { path: '/api/calls', headers: { origin: url } }],
      [403, { path: '/', headers: { host: 'calls.example' } }],
      [403, { path: '/', headers: { host: 'localhost.example' } }],
      [403, { path: '/api/calls', headers: { origin: 'http://calls.example' } }],
      [403, { path: '/api/calls', headers: { origin: 'http://127.0.0.1:1' } }],
      [403, { path: '/api/turns', method: 'POST', headers: { origin: 'null' } }],
      [403, { path: '/api/corrections.csv', headers: { 'sec-fetch-site': 'cross-site' } }],
      [404, { path: '/calm.wav' }],
      [404, { path: '/../cli.js' }],
      [404, { path: '/api/calls/..%2Ftuning' }],
      [400, { path: '/api/calls/%E0' }],
      [400, { path: '/api/calls?status=lost' }],
      [405, { path: '/api/turns' }],
    ];
    for (const [status, options] of cases)
      expect([await statusOf(url, options), options]).toEqual([status, options]);
    expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'self'");
  });

  test('names a port that is in use', async () => {
    const port = Number(new URL((await serveArchive(null)).url).port);
    await expect(listen(async () => new Response(), port)).rejects.toThrow(`Port ${port} is in use`);
  });
});

describe('audio', () => {
  test('any range is the same bytes as that part of the whole', async () => {
    const site = await serveRecordings('calm.wav');
    const url = `${site.url}/api/calls/${await site.idOf('calm.wav')}/audio`;
    const whole = Buffer.from(scriptedWav(CALM));
    const size = whole.length;
    const cases = [
      ['bytes=100001-', 206, 100_001, size],
      ['bytes=0-1', 206, 0, 2],
      ['bytes=41-70000', 206, 41, 70_001],
      ['bytes=-90000', 206, size - 90_000, size],
      ['bytes=7-99999999', 206, 7, size],
      ['bytes=5-2', 200, 0, size],
      ['bytes=0-1,5-6', 200, 0, size],
      [`bytes=${size}-`, 416, 0, 0],
    ];
    for (const [range, status, start, end] of cases) {
      const response = await fetch(url, { headers: { range } });
      expect([range, response.status]).toEqual([range, status]);
      if (status === 206)
        expect(response.headers.get('content-range')).toBe(`bytes ${start}-${end - 1}/${size}`);
      expect(Buffer.from(await response.arrayBuffer()).equals(whole.subarray(start, end))).toBe(true);
    }
  });

  test("each channel's peaks follow its own turns", async () => {
    const site = await serveRecordings('calm.wav');
    const path = `calls/${await site.idOf('calm.wav')}/waveform`;
    await eventually(async () => expect((await site.get(path)).complete).toBe(true));
    const levels = (await site.get(path)).channels.map((text) => Buffer.from(text, 'base64'));
    const loudAt = (seconds) => levels.map((peaks) => peaks[50 * seconds] > 100);
    expect([1, 3, 7.8].map(loudAt)).toEqual([
      [true, false],
      [false, true],
      [false, false],
    ]);
  });

  test("the customer's turns have a contour and take a label, and the agent's do neither", async () => {
    const site = await serveRecordings('calm.wav');
    const turns = `calls/${await site.idOf('calm.wav')}/turns`;
    const { pitchHz, energy } = await site.get(`${turns}/1/contour`);
    expect(Math.abs(pitchHz[70] - PITCH_HZ.right)).toBeLessThan(5);
    expect(energy[70]).toBeGreaterThan(90);
    for (const turn of ['0', '99', 'length'])
      expect((await site.send('GET', `${turns}/${turn}/contour`)).status).toBe(404);
    expect((await site.label('calm.wav', 0, 'anger')).status).toBe(409);
    expect((await site.label('calm.wav', 1, 'bored')).status).toBe(400);
  });
});

test('a dropped file never leaves its folder or replaces another', async () => {
  const site = await serveRecordings();
  const drop = (path, body = 'x') => fetch(`${site.url}/api/drops/${path}`, { method: 'PUT', body });
  for (const path of [
    'a/..%2Fx.wav',
    '..%2F../x.wav',
    'a/.x.wav',
    'a/x%5C.wav',
    'a/x%00.wav',
    'a/page.html',
  ]) {
    expect([path, (await drop(path)).status]).toEqual([path, 400]);
  }
  expect(readdirSync(site.folder)).toEqual(['.callmood']);

  const name = 'Zoë + 100% #1.wav';
  expect((await drop(`a/${encodeURIComponent(name)}`, 'first')).status).toBe(204);
  expect((await drop(`a/${encodeURIComponent(name)}`, 'second')).status).toBe(400);
  expect(readFileSync(join(site.folder, 'dropped/a', name), 'utf8')).toBe('first');
});

test('the manifest names each corrected turn, and holds no formula', async () => {
  const site = await serveRecordings('hostile.wav', 'calm-in.wav', 'calm-out.wav', 'furious.wav');
  await site.label('hostile.wav', 1, 'neutral');
  const legs = (await site.rows('words=calm'))[0].source;
  await site.label(legs, 3, 'anger');
  const rows = parse(await (await site.send('GET', 'corrections.csv')).text(), { columns: true, bom: true });
  const id = await site.idOf('hostile.wav');
  expect(rows).toHaveLength(2);
  expect(rows).toContainEqual({
    path: join(site.folder, 'hostile.wav'),
    text: `'=HYPERLINK("x") ${MARKUP}`,
    speaker: `caller-${id}`,
    label: 'neutral',
    dialogue: `call-${id}`,
    turn: '1',
    start: '2',
    end: '3.5',
    channel: '1',
  });
  const secondLeg = join(site.folder, (await site.call(legs)).files[1]);
  expect(rows).toContainEqual(
    expect.objectContaining({ path: secondLeg, channel: '0', turn: '2', label: 'anger' }),
  );
});
