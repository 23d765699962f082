import type { Archive, StoredCall } from '../archive.js';
import { correctedLabels } from '../review.js';

const COLUMNS = ['path', 'text', 'speaker', 'label', 'dialogue', 'turn', 'start', 'end', 'channel'];

function rowsOf(id: string, { result, review, recordings }: StoredCall) {
  const turns = result.turns.filter((turn) => turn.role === 'customer');
  const labels = correctedLabels(turns, review);
  const hasLegs = recordings.length > 1;
  return turns.flatMap(({ start, end, channel, text }, turn) => {
    const path = channel === null ? undefined : recordings[hasLegs ? channel : 0];
    if (!labels[turn] || !(path || text)) return [];
    const audio = path && { path, start, end, channel: hasLegs ? 0 : channel };
    // An id alone could look like a number to a spreadsheet, which would then round it.
    return {
      ...audio,
      text,
      speaker: `caller-${id}`,
      label: labels[turn],
      dialogue: `call-${id}`,
      turn: turn + 1,
    };
  });
}

/** Every corrected turn, as a manifest for `callmood train`. */
export async function manifestOf(archive: Archive): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const corrected = [...archive.digests.values()].filter(({ listing }) => listing.corrections > 0);
  const rows = [];
  for (const { listing } of corrected) {
    const call = await archive.read(listing.id);
    if (call) rows.push(...rowsOf(listing.id, call));
  }
  return stringify(rows, { columns: COLUMNS, header: true, bom: true, escape_formulas: true });
}
