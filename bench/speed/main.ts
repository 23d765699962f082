// npm run bench [-- SECTION... --data DIR]. Prints a Markdown table a section.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import type { Bench } from './measure.js';

const { values, positionals } = parseArgs({
  options: { data: { type: 'string', default: '../shared/data' } },
  allowPositionals: true,
});

const sections = new Map<string, Bench>();
for (const file of readdirSync(import.meta.dirname).filter((name) => name.endsWith('.bench.ts'))) {
  sections.set(file.replace('.bench.ts', ''), (await import(`./${file}`)).bench);
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of positionals.length > 0 ? positionals : sections.keys()) {
  const bench = sections.get(name);
  if (!bench) throw new Error(`No section is called ${name}. There are: ${[...sections.keys()].join(', ')}.`);
  console.log(`\n## ${name}\n\n| Path | Measured | Target |\n|---|---|---|`);
  for (const { path, measured, target = '' } of await bench(values))
    console.log(`| ${path} | ${measured} | ${target} |`);
}
