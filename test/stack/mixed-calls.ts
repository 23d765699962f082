import { seededRandom } from '../../lib/learn/random.js';
import {
  ANGRY,
  CALM,
  DAMAGED_WAV,
  type Files,
  LEGS,
  NO_ROLES,
  SILENT_WAV,
  withTranscript,
} from '../emulator/calls.js';
import type { Attempt, Fault } from '../emulator/stack.js';

/** A kind of call, and how it must end. */
interface Kind {
  filesOf: (stem: string) => Files;
  status: string;
  alerts?: true;
}

const KINDS: Kind[] = [
  { filesOf: (stem) => withTranscript(stem, ANGRY), status: 'analyzed', alerts: true },
  { filesOf: (stem) => withTranscript(stem, CALM), status: 'analyzed' },
  { filesOf: (stem) => ({ [`${stem}.wav`]: ANGRY.wav }), status: 'analyzed', alerts: true },
  { filesOf: (stem) => ({ [`${stem}.wav`]: DAMAGED_WAV }), status: 'failed' },
  { filesOf: (stem) => ({ [`${stem}.vtt`]: CALM.vtt }), status: 'analyzed' },
  { filesOf: (stem) => ({ [`${stem}.wav`]: SILENT_WAV }), status: 'no-speech' },
  { filesOf: (stem) => ({ [`${stem}.vtt`]: NO_ROLES }), status: 'needs-role' },
  {
    filesOf: (stem) => ({
      [`${stem}-in.wav`]: LEGS[0],
      [`${stem}-out.wav`]: LEGS[1],
      [`${stem}.vtt`]: ANGRY.vtt,
    }),
    status: 'analyzed',
    alerts: true,
  },
  { filesOf: (stem) => ({ [`${stem}.mp3`]: '' }), status: 'failed' },
];

const FOLDERS = ['plain', 'with space', 'a+b', 'year=2026', '23:54', '100%', 'звонки'];

export function mixedCalls(count: number) {
  return Array.from({ length: count }, (_, index) => {
    const { filesOf, status, alerts } = KINDS[index % KINDS.length];
    const files = filesOf(`mixed/${FOLDERS[index % FOLDERS.length]}/call ${index}`);
    return { files, source: Object.keys(files)[0], status, alerts };
  });
}

const FAULTS: Fault[] = ['refuse', 'crash-after', 'throttle', 'crash-before'];

const FAULT_SHARE = 0.03;

/** Six faults in a row would rightly fail a call, so none gets more than this at one step. */
const MAX_FAULTS_A_STEP = 2;

/** Fails each kind of request that a step makes at least once, and a share of them throughout. */
export function faultsEverywhere() {
  const random = seededRandom(1);
  const injected: string[] = [];
  const counts = new Map<string, number>();
  function faultOf({ step, action, event }: Attempt): Fault | undefined {
    const place = `${step} ${action}`;
    const { id, Records } = event as { id?: string; Records?: { messageId: string }[] };
    const victims = (Records?.map(({ messageId }) => messageId) ?? [id]).map((victim) => `${step} ${victim}`);
    if (injected.includes(place) && random() >= FAULT_SHARE) return undefined;
    if (victims.some((victim) => counts.get(victim) === MAX_FAULTS_A_STEP)) return undefined;
    for (const victim of victims) counts.set(victim, (counts.get(victim) ?? 0) + 1);
    return FAULTS[injected.push(place) % FAULTS.length];
  }
  return { injected, faultOf };
}
