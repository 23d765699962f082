import type { Recorder } from './settings.js';

/** What a recording's name and metadata file say about its call. */
export interface CallDetails {
  callId: string | null;
  /** ISO 8601. */
  startedAt: string | null;
  recorder: Recorder | null;
  /** The customer's channel, where the metadata or the names of the legs state it. */
  customerChannel: number | null;
}
