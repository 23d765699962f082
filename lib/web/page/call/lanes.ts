import type { TurnEmotion } from '../../../call/emotion.js';
import type { Turn } from '../../../call/result.js';
import type { Waveform } from '../../media/peaks.js';

/** One side of the call, drawn as one waveform. */
export interface Lane {
  name: string;
  turns: Turn[];
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

export function speakerName({ role, speaker }: Turn): string {
  return role ? { customer: 'Customer', agent: 'Agent' }[role] : speaker;
}

/** The customer first. Until the roles are known, each speaker has a lane. */
export function lanesOf(turns: Turn[]): Lane[] {
  const ordered = turns.toSorted(
    (a, b) =>
      Number(b.role === 'customer') - Number(a.role === 'customer') || a.speaker.localeCompare(b.speaker),
  );
  const names = [...new Set(ordered.map(speakerName))];
  const lanes = names.map((name) => ({ name, turns: turns.filter((turn) => speakerName(turn) === name) }));
  return lanes.length > 0 ? lanes : [{ name: 'Recording', turns }];
}

/** Peaks as zeros outside some turns. */
function within(peaks: Float32Array, turns: Turn[], durationSeconds: number): Float32Array {
  const kept = new Float32Array(peaks.length);
  const perSecond = peaks.length / durationSeconds;
  for (const { start, end } of turns) {
    const first = Math.min(peaks.length, Math.floor(start * perSecond));
    kept.set(peaks.subarray(first, Math.ceil(end * perSecond)), first);
  }
  return kept;
}

export interface Layer {
  peaks: Float32Array;
  /** Set on a layer that is drawn over the one before it. */
  emotion?: TurnEmotion;
}

/** Where speakers share a channel, each lane has only its own turns, so a mono call has two waveforms too. */
export function layersOf(
  lanes: Lane[],
  waveform: Waveform,
  durationSeconds: number,
  turnsWith: (emotion: TurnEmotion) => Turn[],
): Layer[] {
  const channels = waveform.channels.map(fromBase64);
  // A recording that was just replaced may have fewer channels than its result.
  const channelOf = ({ turns }: Lane) => Math.min(turns[0]?.channel ?? 0, channels.length - 1);
  return lanes.flatMap((lane) => {
    const levels = channels[channelOf(lane)];
    const loudest = levels.reduce((most, level) => Math.max(most, level), 32);
    // Between a linear scale, which hides calm speech, and the square root, which swells the line's noise.
    const whole = Float32Array.from(levels, (level) => (level / loudest) ** 1.5);
    const isShared = lanes.some((other) => other !== lane && channelOf(other) === channelOf(lane));
    const peaks = isShared ? within(whole, lane.turns, durationSeconds) : whole;
    const coloured = lane.turns[0]?.role === 'customer' ? (['happy', 'anger'] as const) : [];
    return [
      { peaks },
      ...coloured.map((emotion) => ({ emotion, peaks: within(peaks, turnsWith(emotion), durationSeconds) })),
    ];
  });
}
