import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { memorySource } from '../../lib/audio/bytes.js';
import { openRecording } from '../../lib/audio/open.js';
import { renderCallPage } from '../../lib/web/call-page.js';
import { button, selectedTurn, shows, useBrowser } from './browser.js';
import { FURIOUS, scriptedResult, scriptedWav } from './scripted-calls.js';
import { eventually, MARKUP, serveRecordings, serveScripted, temporaryFolder } from './scripted-site.js';

const open = useBrowser();
const clock = (page) => page.locator('.clock b');
const inspector = (page) => page.getByRole('region', { name: 'Selected turn' });

async function openCall(name, seconds = 0) {
  const site = await serveRecordings(name);
  const page = await open(`${site.url}/#/call/${await site.idOf(name)}?t=${seconds}`);
  await page.getByRole('heading', { name }).waitFor();
  return { site, page };
}

/** For each layer of the waveform, the whole seconds at which it has ink. */
const inkedSeconds = (page, seconds) =>
  page.locator('.waves [part=canvases] canvas').evaluateAll(
    (canvases, length) =>
      canvases.map((canvas) =>
        [...Array(length).keys()].filter((second) =>
          canvas
            .getContext('2d')
            .getImageData(((second + 0.2) * canvas.width) / length, 0, 6, canvas.height)
            .data.some(Boolean),
        ),
      ),
    seconds,
  );

test('a call shows both waveforms with its angry turns coloured, and explains a turn', async () => {
  const { page } = await openCall('furious.wav', 6.5);
  await eventually(async () =>
    expect(await inkedSeconds(page, 16)).toEqual([
      [2, 3, 6, 7, 10, 11, 14, 15],
      [],
      [6, 7, 14, 15],
      [0, 1, 4, 5, 8, 9, 12, 13],
    ]),
  );
  await shows(clock(page), '0:06');
  await shows(
    inspector(page),
    /Voice 60%.*99% angry.*\+3\.5 semitones.*Words 40%.*ridiculous.*History.*\+7%.*Pitch, 2\d\d–2\d\d Hz/,
  );

  await page.getByText('Please hold.').click();
  await shows(inspector(page), /^Agent.*never measured for emotion\.$/);
});

test('a click plays one turn, N jumps to the next angry one, and the transcript follows playback', async () => {
  const { page } = await openCall('furious.wav');
  await page.getByText('I have a question').click();
  await shows(clock(page), '0:03');
  await button(page, 'Play').waitFor();
  await shows(selectedTurn(page), FURIOUS[0][1]);

  for (const [key, exchange] of [
    ['n', 1],
    ['n', 3],
    ['n', 1],
    ['p', 3],
  ]) {
    await page.keyboard.press(key);
    await shows(selectedTurn(page), FURIOUS[exchange][1]);
  }
  const box = await page.locator('.waves').boundingBox();
  await shows(clock(page), '0:15');
  await button(page, 'Play').waitFor();
  await page.mouse.click(box.x + box.width * (8.5 / 16), box.y + 20);
  await shows(selectedTurn(page), FURIOUS[2][0]);
  await page.keyboard.press('Space');
  await shows(selectedTurn(page), FURIOUS[2][1]);
  await shows(selectedTurn(page), FURIOUS[3][0]);
});

test('zooming narrows the view around the playhead, and its layers stay in step', async () => {
  const script = Array(10).fill(FURIOUS).flat();
  const path = join(temporaryFolder(), 'call.html');
  const recording = await openRecording([memorySource('a.wav', scriptedWav(script))]);
  await writeFile(path, renderCallPage(scriptedResult('a.wav', script), recording));
  const page = await open(`${pathToFileURL(path)}#/?t=102`);
  for (let times = 0; times < 3; times++) await button(page, /Zoom in/).click();
  await eventually(async () => {
    expect(await page.locator('.band.anger').count()).toBeLessThan(5);
    const [band, cursor] = await Promise.all(
      ['.band.selected', '[part=cursor]'].map((part) => page.locator(part).boundingBox()),
    );
    expect(Math.abs(band.x - cursor.x)).toBeLessThan(4);
  });
});

test('N first plays the angry turn that the call opened at', async () => {
  const { page } = await openCall('furious.wav', 6);
  await page.keyboard.press('n');
  await shows(clock(page), '0:07');
  await shows(selectedTurn(page), FURIOUS[1][1]);
});

test('a copied link opens the call at its moment', async () => {
  const { page } = await openCall('furious.wav', 5.25);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.keyboard.press('ArrowRight');
  await button(page, /Copy a link/).click();
  await shows(page.locator('.toast'), /0:10/);
  const other = await open(await page.evaluate(() => navigator.clipboard.readText()));
  await shows(selectedTurn(other), FURIOUS[2][1]);
  await shows(clock(other), '0:10');
});

test('one key relabels a turn of the customer, and none of the agent', async () => {
  const { site, page } = await openCall('furious.wav', 2);
  for (const key of ['2', '1', 'j', '1', 'j', '3']) {
    await page.keyboard.press(key);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  const labels = () => page.locator('.turn-tags:has(small)');
  await shows(labels(), /^Angry/, /^Neutral/);
  await eventually(async () => expect((await inkedSeconds(page, 16))[2]).toEqual([2, 3, 14, 15]));
  await page.keyboard.press('0');
  await shows(labels(), /^Angry/);
  await page.reload();
  await shows(labels(), /^Angry/);
  expect(await site.rows()).toMatchObject([{ corrections: 1 }]);
});

test('saying who the customer is analyses the call again, and can be changed', async () => {
  const { page } = await openCall('unknown.wav');
  await shows(page.locator('.track-names span'), 'left', 'right');
  await button(page, 'right is the customer').click();
  await shows(page.locator('.banner'), /^Alert/);
  await button(page, 'Change customer').click();
  await button(page, 'left is the customer').click();
  await shows(page.locator('.turn.customer p'), ...FURIOUS.map(([prompt]) => prompt));
  await shows(page.locator('.banner'));
});

test.each([false, true])('deleting asks first and says what goes (files too: %s)', async (files) => {
  const { site, page } = await openCall('furious.wav');
  await site.label('furious.wav', 1, 'anger');
  await button(page, 'Delete').click();
  await shows(
    page.getByRole('dialog'),
    /removes the result.*your 1 correction.*Also delete its files.*furious\.wav/,
  );
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'));
  expect(await site.rows()).toHaveLength(1);

  await button(page, 'Delete').click();
  await page.getByRole('checkbox').setChecked(files);
  await button(page, /^Delete call/).click();
  await page.getByText('No calls yet').waitFor();
  expect(existsSync(join(site.folder, 'furious.wav'))).toBe(!files);
});

test('a failed call shows why, and can be analysed again', async () => {
  const { site, page } = await openCall('broken.wav');
  await page.getByText('The file is not a recording.').waitFor();
  await button(page, 'Analyse again').click();
  await eventually(() => expect(site.analyze).toHaveBeenCalledTimes(2));
});

const FORMATS = {
  'mulaw.wav': '-c:a pcm_mulaw',
  'ima.wav': '-c:a adpcm_ima_wav',
  'ms.wav': '-c:a adpcm_ms',
  'gsm.wav': '-ac 1 -c:a gsm_ms',
  'float.wav': '-ar 44100 -c:a pcm_f32le',
  'g.gsm': '-ac 1',
  'h.sln': '-ac 1 -f s16le',
  'a.mp3': '',
  'b.flac': '',
  'c.ogg': '-c:a libvorbis',
  'd.opus': '',
  'e.webm': '',
  'f.m4a': '',
};

test.skipIf(spawnSync('ffmpeg', ['-version']).error)('every format plays from the middle', async () => {
  const [folder, source] = [temporaryFolder(), join(temporaryFolder(), 'source.wav')];
  writeFileSync(source, scriptedWav(FURIOUS));
  for (const [name, flags] of Object.entries(FORMATS)) {
    const args = `-v error -i ${source} ${flags}`.trim().split(' ');
    execFileSync('ffmpeg', [...args, join(folder, `furious1${name}`)]);
  }
  const site = await serveScripted(folder);
  const rows = await site.rows();
  expect(rows).toHaveLength(Object.keys(FORMATS).length);
  const page = await open(site.url);
  for (const { id, source: name } of rows) {
    await page.goto(`${site.url}/#/call/${id}?t=8.8`);
    await page.getByRole('heading', { name }).waitFor();
    await page.keyboard.press('Space');
    await shows(clock(page), /0:09|0:1\d/);
    await eventually(async () => expect((await inkedSeconds(page, 16)).at(-1), name).toContain(8));
  }
});

test('a saved page opens offline with its audio, and keeps markup as text', async () => {
  const script = [...FURIOUS, [MARKUP, `<!-- ${MARKUP}`]];
  const recording = await openRecording([memorySource('a.wav', scriptedWav(script))]);
  const path = join(temporaryFolder(), 'call.html');
  await writeFile(path, renderCallPage(scriptedResult('<b>a.wav', script), recording));
  const page = await open(`${pathToFileURL(path)}#/?t=0`, { offline: true });
  await shows(page.locator('h1'), '<b>a.wav');
  await shows(page.locator('.turn p').last(), `<!-- ${MARKUP}`);
  await page.keyboard.press('n');
  await shows(clock(page), '0:07');
  await shows(inspector(page), /Pitch, 2\d\d/);
  expect((await inkedSeconds(page, 20))[2]).toEqual([6, 7, 14, 15]);
  expect(await button(page, /Delete|Neutral/).count()).toBe(0);
});

test('a transcript alone can be stepped through', async () => {
  const path = join(temporaryFolder(), 'call.html');
  await writeFile(path, renderCallPage(scriptedResult('a.vtt', FURIOUS), null));
  const page = await open(`${pathToFileURL(path)}#/?t=0`);
  await button(page, /Next angry turn/).click();
  await shows(selectedTurn(page), FURIOUS[1][1]);
  expect(await button(page, 'Play').count()).toBe(0);
});
