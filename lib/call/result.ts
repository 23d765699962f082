import type { Emotion, Scores, TurnEmotion } from './emotion.js';
import type { CountedPhrase } from './evidence.js';
import type { EngineName } from './settings.js';

export const RESULT_VERSION = 1;

export type Role = 'customer' | 'agent';

export type Status = 'analyzed' | 'no-speech' | 'needs-role' | 'failed';

/** Which kind of evidence named the customer, strongest first. */
export type RoleEvidence = 'setting' | 'transcript' | 'metadata' | 'words' | 'recorder' | 'lone-speaker';

export interface TurnExplanation {
  /** Against the caller's usual voice. */
  pitchSemitones: number | null;
  loudnessDb: number | null;
  phrases: CountedPhrase[];
  /** Each stream's share of the fused score. */
  weights: { voice: number; words: number };
  /** What the previous turns added to the probability of anger. Zero after calm ones. */
  history: number;
}

/** Times in a result are seconds from the start of the recording. */
export interface Turn {
  start: number;
  end: number;
  /** Null until the customer is known. */
  role: Role | null;
  /** A name that the `customer` setting takes. */
  speaker: string;
  /** Null when the turn has no audio of its own. */
  channel: number | null;
  /** Long numbers and e-mail addresses are masked. */
  text: string | null;
  /** This field and those below are null, or false, for everyone but the customer. */
  emotion: TurnEmotion | null;
  /** Final: both streams, base rates and history. */
  scores: Scores | null;
  voice: Scores | null;
  words: Scores | null;
  explanation: TurnExplanation | null;
  /** Both streams are confident and name different emotions: a hint of sarcasm. */
  streamsDisagree: boolean;
}

export interface Alert {
  at: number;
  kind: 'strong' | 'sustained' | 'unresolved';
  /** A plain sentence. It never quotes the call. */
  reason: string;
}

export interface CallSummary {
  /** The customer's angriest turn. */
  peak: { at: number; anger: number } | null;
  /** Of the customer's scored turns. */
  angryShare: number;
  /** Mean anger in each quarter of the call, or null where the customer said nothing. */
  quarters: (number | null)[];
  ending: Emotion;
  talkSeconds: Record<Role, number>;
  silenceSeconds: number;
  /** How often each side cut in on the other. */
  interruptions: Record<Role, number>;
}

export interface CallResult {
  version: typeof RESULT_VERSION;
  source: string;
  status: Status;
  /** The cause and the way out, for `failed` and `needs-role`. */
  error?: string;
  engine: EngineName;
  /** The telephone system's own id for the call, from its file name or metadata. */
  callId: string | null;
  /** When the call began, in ISO 8601, with no offset when its zone is not known. Never the time of upload. */
  startedAt: string | null;
  durationSeconds: number;
  customer: { speaker: string; evidence: RoleEvidence } | null;
  /** The label of the whole call, and the stretch that shows it best. */
  emotion: Emotion | null;
  emotionAt: { start: number; end: number } | null;
  /** From 0 to 1, whatever the sensitivity. The call alerts when this exceeds 1 − sensitivity. */
  attention: number;
  alert: Alert | null;
  summary: CallSummary | null;
  /** Sentences on what limits this result, such as a recording cut short. */
  notes: string[];
  turns: Turn[];
}
