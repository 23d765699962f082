import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { EMOTIONS } from '../../lib/call/emotion.js';
import { packagePath } from '../../lib/call/package-path.js';
import { type Bench, benchFolder, CLI, describeUsage, measure, scaling } from './measure.js';

type Labelled = Record<'path' | 'speaker' | 'label', string>;

/** The first `count` clips of CREMA-D that show one of the three emotions. */
function manifestOf(data: string, count: number): string {
  const corpus = resolve(data, 'speech', 'crema-d');
  const rows = parse<Labelled>(readFileSync(join(corpus, 'manifest.csv')), { columns: true })
    .filter(({ label }) => EMOTIONS.some((emotion) => emotion === label))
    .slice(0, count)
    .map(({ path, speaker, label }) => ({ path: join(corpus, path), speaker, label }));
  const manifest = join(benchFolder('training'), `${count}.csv`);
  writeFileSync(manifest, stringify(rows, { header: true }));
  return manifest;
}

export const bench: Bench = async ({ data }) => {
  const out = ['--out', benchFolder('training/model')];
  const rowsFor = (path: string, count: number, ...args: string[]) => {
    const [usual, tenfold] = [count, 10 * count].map((rows) => [...CLI, ...args, manifestOf(data, rows)]);
    return scaling(`${path}, ${count} clips`, usual, tenfold, 1);
  };
  const rebuild = [process.execPath, '--import', 'tsx', packagePath('scripts', 'model', 'rebuild.ts')];
  return [
    ...rowsFor('`callmood train --adapt`', 50, 'train', '--adapt', ...out),
    ...rowsFor('`callmood train`', 250, 'train', ...out),
    ...rowsFor('`callmood evaluate`', 250, 'evaluate'),
    {
      path: 'Rebuilding the shipped light model',
      measured: describeUsage(measure([...rebuild, '--data', data, ...out], 1)),
      target: '5 minutes',
    },
  ];
};
