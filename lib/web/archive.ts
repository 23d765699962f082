import type { Recording } from '../call/recording.js';
import type { CallResult } from '../call/result.js';
import type { Digest } from './digest.js';
import type { Review } from './review.js';

export interface ArchiveStatus {
  kind: 'folder' | 'stack';
  name: string;
  /** Changes whenever anything on the page would. */
  revision: string;
  /** Calls that are waiting, being analysed or being fetched. */
  pending: number;
  /** True until the calls have been listed once, so that an empty queue may not yet mean no calls. */
  starting: boolean;
  sensitivity: number;
  /** A sentence on what is amiss or left out. */
  notice: string | null;
}

export interface StoredCall {
  result: CallResult;
  review: Review;
  /** The call's recordings, transcript and metadata, named as in the folder or the bucket. */
  files: string[];
  /** As a manifest names them: one file, one a leg, or none if they are gone. */
  recordings: string[];
  /** Changes when the recording does. */
  recordingVersion: string;
  /** A new analysis is on its way. */
  analyzing: boolean;
}

/** Where the page's calls live: a folder, or a deployed stack. */
export interface Archive {
  /** Asking is also the sign that a page is open. */
  status(): ArchiveStatus;
  sensitivity(): number;
  /** Every call by its id, in memory, so that no list or report waits for storage. */
  digests: ReadonlyMap<string, Digest>;
  read(id: string): Promise<StoredCall | null>;
  openRecording(id: string): Promise<Recording>;
  /** Changes are applied one at a time, and are durable once this resolves. */
  changeReview(id: string, change: (review: Review, result: CallResult) => Review): Promise<void>;
  /** Starts a new analysis. A customer given here is remembered for this call. */
  reanalyze(id: string, customer?: string): Promise<void>;
  /** Takes in a new file, at a relative path, to be analysed like any other. */
  addFile(path: string, bytes: AsyncIterable<Uint8Array>): Promise<void>;
  /** Removes the result and the review, and the call's own files too when asked. */
  remove(id: string, options: { files: boolean }): Promise<void>;
  /** Absent where the sensitivity is fixed by a deployment. */
  saveSensitivity?(sensitivity: number): Promise<void>;
  close(): Promise<void>;
}
