// Real telephone sound, none of it labelled. Needs Debian's asterisk-core-sounds-en-wav and asterisk-moh-opsound-wav.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileSource, memorySource } from '../../lib/audio/bytes.js';
import { encodeWav } from '../../lib/audio/wav-write.js';
import type { CallResult } from '../../lib/call/result.js';
import { groupBy } from '../../lib/training/folds.js';
import { analyze, joinWithPauses } from './calls.js';
import type { Contender } from './contender.js';
import { type Figures, shareOfTrue } from './figure.js';
import { readSamples } from './speech.js';

const PROMPTS = '/usr/share/asterisk/sounds/en_US_f_Allison';
const HOLD_MUSIC = '/usr/share/asterisk/moh';
const PROMPT_CALLS = 8;
const DEMONSTRATIONS = [
  { prefix: 'auto-repair', sides: ['left', 'right'] },
  { prefix: 'Auto0', sides: ['speaker-1', 'speaker-2'] },
];

const wavsIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.wav'))
    .map((name) => join(folder, name));

function figuresOf(name: string, results: CallResult[]): Figures {
  const turns = results.flatMap((result) => result.turns.filter(({ role }) => role === 'customer'));
  return {
    [`${name}: angry turns`]: shareOfTrue(turns.map(({ emotion }) => emotion === 'anger')),
    [`${name}: alerts`]: shareOfTrue(results.map(({ alert }) => alert !== null)),
  };
}

export async function measureTelephone({ dataDirectory, system }: Contender): Promise<Figures> {
  const { engine } = await system();
  const demonstrations = [];
  for (const { prefix, sides } of DEMONSTRATIONS) {
    const [path] = wavsIn(join(dataDirectory, 'calls')).filter((one) => one.includes(prefix));
    for (const side of sides) demonstrations.push(await analyze(await fileSource(path), engine, side));
  }
  const prompts = [];
  for (const call of groupBy([...wavsIn(PROMPTS).entries()], ([index]) => index % PROMPT_CALLS)) {
    const { audio } = joinWithPauses(await Promise.all(call.map(([, path]) => readSamples(path))));
    prompts.push(await analyze(memorySource('prompts.wav', encodeWav([audio])), engine));
  }
  const music = [];
  for (const path of wavsIn(HOLD_MUSIC)) music.push(await analyze(await fileSource(path), engine));
  return {
    ...figuresOf('Demonstration calls, each side as the customer', demonstrations),
    ...figuresOf('Long calls of telephone prompts', prompts),
    ...figuresOf('Hold music', music),
  };
}
