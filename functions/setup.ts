import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Deployment, MODEL_FOLDER, SETTINGS_FILE } from '../lib/aws/deployment.js';
import type { Settings } from '../lib/call/settings.js';
import type { Engine } from '../lib/pipeline/engine.js';

export const codeFolder = process.env.LAMBDA_TASK_ROOT ?? '';

/** The state machine's own Lambdas get only the `Resources` part of it. */
export const deployment: Deployment = JSON.parse(process.env.CALLMOOD_DEPLOYMENT ?? '');

/** A file, since a user's phrases may not fit in the 4 KB of a Lambda's environment. */
export const settings: Settings = JSON.parse(readFileSync(join(codeFolder, SETTINGS_FILE), 'utf8')).settings;

/** Scores and decides. It cannot listen: see `hearing-engine.ts`. */
export const engine: Engine = { name: deployment.engine, modelDirectory: join(codeFolder, MODEL_FOLDER) };
