// npm run accuracy:neural [-- SECTION... --data DIR --models DIR --threads N]. The figures of docs/neural.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadCachedEngine } from '../../scripts/neural/cached-engine.js';
import { measureNeuralVoice } from '../../scripts/neural/shipped.js';
import { createContender } from './contender.js';
import type { Figures } from './figure.js';
import { memoised } from './memo.js';
import { measureWordErrors } from './neural-heard.js';
import { SECTIONS } from './sections.js';
import { tableOf } from './table.js';
import type { Target } from './targets.js';

const TARGETS: Target[] = [
  { test: /^Word errors/, atMost: 25 },
  { test: /^CREMA-D, lone clips, UAR/, atLeast: 88, peer: '76.4' },
  { test: /^RAVDESS, composed calls, UAR/, atLeast: 82, peer: '63.2' },
  { test: /^MAIA, UAR/, atLeast: 66, peer: '47.7' },
  { test: /^Airline tweets, UAR/, atLeast: 74, peer: '60.3' },
];

const { values, positionals } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    models: { type: 'string' },
    threads: { type: 'string', default: '1' },
  },
  allowPositionals: true,
});
const foldsDirectory = values.models ?? mkdtempSync(join(tmpdir(), 'callmood-accuracy-'));
if (!values.models) process.on('exit', () => rmSync(foldsDirectory, { recursive: true }));

const engine = await loadCachedEngine({ threads: Number(values.threads) });
const contender = createContender({
  recipe: 'default',
  dataDirectory: values.data,
  foldsDirectory,
  loadEngine: async () => engine,
  measureVoice: memoised(() => measureNeuralVoice(values.data, engine.hearing)),
  callsPerSpeaker: { 'CREMA-D': 1, RAVDESS: 5 },
});

const sections = new Map<string, () => Promise<Figures>>([
  ['heard', () => measureWordErrors(values.data, engine.hearing)],
]);
for (const name of ['words', 'false-anger', 'telephone', 'voice', 'alerts'] as const) {
  sections.set(name, () => SECTIONS[name].measure(contender));
}
for (const name of positionals.length > 0 ? positionals : sections.keys()) {
  const measure = sections.get(name);
  if (!measure)
    throw new Error(`No section is called ${name}. There are: ${[...sections.keys()].join(', ')}.`);
  console.log(`${tableOf(await measure(), [], TARGETS).markdown}\n`);
}
