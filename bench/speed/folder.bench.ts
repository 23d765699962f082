import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, stereoCall } from './inputs.js';
import {
  analyze,
  type Bench,
  benchFolder,
  describeRatios,
  describeUsage,
  measure,
  medianUsage,
  type Row,
  scaling,
} from './measure.js';

const ROUNDS = 3;
const ON_EACH_CORE = 'for core in 0 1; do taskset -c $core "$@" >/dev/null & done; wait';

function sizeRows(data: string): Row[] {
  const copyOf = (extension: string) => {
    const copy = join(benchFolder('inputs'), `lost-card.${extension}`);
    copyFileSync(join(data, 'calls', `lost-card-stereo.${extension}`), copy);
    return copy;
  };
  const files = { wav: copyOf('wav'), vtt: copyOf('vtt') };
  const [thousand, tenThousand] = [1000, 10_000].map((count) =>
    analyze(folderOf(`calls-${count}`, count, files)),
  );
  return scaling('A folder of 1,000 one-minute calls with transcripts', thousand, tenThousand, 1);
}

/** Two processes that share nothing show the most that this machine's second core can give. */
async function coreRows(data: string): Promise<Row[]> {
  const wav = await stereoCall(data, 300);
  const command = analyze(folderOf('long-calls', 1000, { wav }), '--customer', 'left');
  const rounds = Array.from({ length: ROUNDS }, () => ({
    one: measure(['taskset', '-c', '0', ...command], 1),
    two: measure(['taskset', '-c', '0,1', ...command], 1),
    twice: measure(['sh', '-c', ON_EACH_CORE, 'sh', ...command], 1),
  }));
  const usageOn = (cores: 'one' | 'two') => describeUsage(medianUsage(rounds.map((round) => round[cores])));
  const gains = rounds.map(({ one, two }) => one.wallSeconds / two.wallSeconds);
  const ceilings = rounds.map(({ one, twice }) => (2 * one.wallSeconds) / twice.wallSeconds);
  return [
    { path: 'A folder of 1,000 five-minute calls, one core', measured: usageOn('one') },
    {
      path: '… on two cores',
      measured: `${usageOn('two')}, ${describeRatios(gains, 2)} as fast`,
      target: '1.8×',
    },
    { path: '… a separate process on each core', measured: `${describeRatios(ceilings, 2)} the work` },
  ];
}

export const bench: Bench = async ({ data }) => [...sizeRows(data), ...(await coreRows(data))];
