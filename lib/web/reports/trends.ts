import {
  FEWEST_TELLING_PLAYS,
  type PromptPlay,
  type PromptReport,
  rankPrompts,
} from '../../decision/prompts.js';
import type { Digest } from '../digest.js';

/** Every time zone's hours and days begin on one of these. */
const SLOT_MS = 15 * 60_000;
const TABLE_ROWS = 10;
const EXAMPLES = 3;

/** A moment of a call. `source` is the call's id. */
export type Example = PromptReport['examples'][number];

export interface Trends {
  /** Analysed calls by quarter of an hour. The page sums them into its own days and hours. */
  slots: [startMs: number, calls: number, angry: number][];
  /** Calls that are placed by their file's time, for want of their own. */
  undated: number;
  phrases: { phrase: string; calls: number; examples: Example[] }[];
  prompts: (PromptReport & { rare: boolean })[];
}

function slotsOf(digests: Digest[]): Trends['slots'] {
  const slots = new Map<number, Trends['slots'][number]>();
  for (const { listing } of digests) {
    const startMs = Math.floor(listing.timeMs / SLOT_MS) * SLOT_MS;
    const [, calls, angry] = slots.get(startMs) ?? [startMs, 0, 0];
    slots.set(startMs, [startMs, calls + 1, angry + Number(listing.emotion === 'anger')]);
  }
  return [...slots.values()].sort(([a], [b]) => a - b);
}

function phrasesOf(digests: Digest[]): Trends['phrases'] {
  const tallies = new Map<string, Trends['phrases'][number]>();
  for (const { listing, angryPhrases } of digests) {
    for (const { phrase, at } of angryPhrases) {
      const tally = tallies.get(phrase) ?? { phrase, calls: 0, examples: [] };
      tallies.set(phrase, tally);
      if (tally.calls++ < EXAMPLES) tally.examples.push({ source: listing.id, at });
    }
  }
  return [...tallies.values()].sort((a, b) => b.calls - a.calls).slice(0, TABLE_ROWS);
}

/** Only prompts that anger has followed can reach the table, so only their plays are counted. */
function promptsOf(digests: Digest[]): Trends['prompts'] {
  const calmPlays = new Map<number, PromptPlay>(
    digests.flatMap(({ angryPrompts }) =>
      angryPrompts.map(({ hash, text }) => [hash, { text, at: 0, angerBegan: false }] as const),
    ),
  );
  const calls = digests.map(({ listing, calmPrompts, angryPrompts }) => ({
    source: listing.id,
    plays: [
      ...angryPrompts.map(({ text, at }) => ({ text, at, angerBegan: true })),
      ...calmPrompts.map((hash) => calmPlays.get(hash)).filter((play) => play !== undefined),
    ],
  }));
  return rankPrompts(calls)
    .slice(0, TABLE_ROWS)
    .map((report) => ({ ...report, rare: report.played < FEWEST_TELLING_PLAYS }));
}

export function trendsOf(digests: Digest[], fromMs = -Infinity): Trends {
  // Newest first, so that the examples are recent ones.
  const analyzed = digests
    .filter(({ listing }) => listing.status === 'analyzed' && listing.timeMs >= fromMs)
    .sort((a, b) => b.listing.timeMs - a.listing.timeMs);
  return {
    slots: slotsOf(analyzed),
    undated: analyzed.filter(({ listing }) => !listing.timeIsOwn).length,
    phrases: phrasesOf(analyzed),
    prompts: promptsOf(analyzed),
  };
}
