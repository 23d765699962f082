// npm run neural:rebuild [-- --data DIR --out DIR --threads N]
import { parseArgs } from 'node:util';
import { packagePath } from '../../lib/call/package-path.js';
import { saveModel } from '../../lib/training/model.js';
import { fitVoice } from '../../lib/training/voice/fit.js';
import { fitShippedDecision } from '../model/decision.js';
import { loadCachedEngine } from './cached-engine.js';
import { fitNeuralWords, measureNeuralVoice } from './shipped.js';

const { data, out, threads } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    out: { type: 'string', default: packagePath('models', 'neural') },
    threads: { type: 'string', default: '1' },
  },
}).values;

const { hearing } = await loadCachedEngine({ threads: Number(threads) });
console.log('Embedding the speech, and fitting the voice');
const voice = fitVoice(await measureNeuralVoice(data, hearing));
console.log('Embedding the texts, and fitting the words');
const words = await fitNeuralWords(data, hearing);
saveModel(out, { voice, words, decision: await fitShippedDecision(data, 'default') });
console.log(`Wrote ${out} in ${Math.round(process.cpuUsage().user / 1e6)} s of CPU`);
