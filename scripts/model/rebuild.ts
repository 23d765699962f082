// npm run model:rebuild [-- --data DIR --out DIR]. The same corpora always give the same files.
import { parseArgs } from 'node:util';
import { packagePath } from '../../lib/call/package-path.js';
import { saveModel } from '../../lib/training/model.js';
import { fitShippedModel } from './shipped.js';
import { measureShippedVoice } from './voice.js';

const { data, out } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    out: { type: 'string', default: packagePath('models', 'light') },
  },
}).values;

console.log('Measuring the speech');
const speech = await measureShippedVoice(data);
console.log(`Fitting the voice on ${speech.length} clips, then the words and the history`);
saveModel(out, await fitShippedModel(data, 'default', speech));
console.log(`Wrote ${out} in ${Math.round(process.cpuUsage().user / 1e6)} s of CPU`);
