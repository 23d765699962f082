import { readFileSync } from 'node:fs';
import { buildSentenceEncoder } from './graphs/sentence-encoder.js';
import { buildDecoder } from './graphs/whisper-decoder.js';
import { buildBridge, buildEncoder } from './graphs/whisper-encoder.js';
import type { Message } from './onnx/protobuf.js';
import { openWeights } from './onnx/safetensors.js';

export interface PublishedFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** A network as its publisher offers it on Hugging Face, and how its runnable files are made. */
export interface PublishedNetwork {
  repository: string;
  revision: string;
  files: PublishedFile[];
  /** Where the built files go. Its version rises with every change to the revision or the graphs. */
  folder: string;
  /** The built files by name. `pathOf` finds a published file. */
  build(pathOf: (name: string) => string): Record<string, Message>;
}

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

export const WHISPER: PublishedNetwork = {
  repository: 'openai/whisper-base',
  revision: 'e37978b90ca9030d5170a5c07aadb050351a65bb',
  files: [
    {
      name: 'generation_config.json',
      bytes: 3807,
      sha256: '444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4',
    },
    {
      name: 'preprocessor_config.json',
      bytes: 184_990,
      sha256: '9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666',
    },
    {
      name: 'tokenizer.json',
      bytes: 2_480_466,
      sha256: '27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566',
    },
    {
      name: 'model.safetensors',
      bytes: 290_403_936,
      sha256: '07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b',
    },
  ],
  folder: 'whisper-v2',
  build(pathOf) {
    const weights = openWeights(pathOf('model.safetensors'));
    return {
      'encoder.onnx': buildEncoder(weights, readJson(pathOf('preprocessor_config.json')).mel_filters),
      'bridge.onnx': buildBridge(weights),
      'decoder.onnx': buildDecoder(weights, readJson(pathOf('generation_config.json')).alignment_heads),
      'tokenizer.json': [readFileSync(pathOf('tokenizer.json'))],
    };
  },
};

export const SENTENCES: PublishedNetwork = {
  repository: 'intfloat/e5-small-v2',
  revision: 'ffb93f3bd4047442299a41ebb6fa998a38507c52',
  files: [
    {
      name: 'tokenizer.json',
      bytes: 711_396,
      sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
    },
    {
      name: 'model.safetensors',
      bytes: 133_466_304,
      sha256: '45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1',
    },
  ],
  folder: 'sentences-v2',
  build: (pathOf) => ({
    'encoder.onnx': buildSentenceEncoder(openWeights(pathOf('model.safetensors'))),
    'tokenizer.json': [readFileSync(pathOf('tokenizer.json'))],
  }),
};

export const NETWORKS = [WHISPER, SENTENCES];
