import { InputError } from '../call/errors.js';
import type { CallResult } from '../call/result.js';
import type { LocalCall } from '../local/analyze-files.js';
import { analyzeWithProgress, callsAt } from './batch.js';
import type { AnalyzeFlags } from './commands/analyze.js';
import { print } from './terminal.js';
import { formatBrief, formatTimeline } from './timeline.js';

function callsFor(paths: string[], { transcript, html }: AnalyzeFlags): LocalCall[] {
  const calls = callsAt(paths);
  if (calls.length > 1 && (transcript || html)) {
    throw new InputError(
      `${transcript ? '--transcript' : '--html'} goes with one call, but there are ${calls.length}.`,
    );
  }
  if (transcript && calls[0].recordings.length === 0) {
    throw new InputError(`--transcript goes with a recording, but ${paths[0]} is itself a transcript.`);
  }
  return transcript ? [{ ...calls[0], transcript, transcriptRequired: true }] : calls;
}

async function formatFor({ json, csv }: AnalyzeFlags, callCount: number) {
  if (json) return { header: '', format: (result: CallResult) => `${JSON.stringify(result)}\n` };
  if (!csv) return { header: '', format: callCount > 1 ? formatBrief : formatTimeline };
  const { csvHeader, csvOfCall } = await import('../pipeline/csv.js');
  const rows = csv === true ? 'calls' : csv;
  return { header: csvHeader(rows), format: (result: CallResult) => csvOfCall(result, rows) };
}

export async function runAnalyze(paths: string[], flags: AnalyzeFlags): Promise<void> {
  const calls = callsFor(paths, flags);
  let { header, format } = await formatFor(flags, calls.length);
  const tally = { alerts: 0, faults: 0 };
  for await (const result of analyzeWithProgress(calls, flags)) {
    await print(header + format(result));
    header = '';
    if (flags.html) await (await import('./write-page.js')).writePage(flags.html, result, calls[0]);
    if (result.alert) tally.alerts++;
    if (result.error) tally.faults++;
  }
  if (format === formatBrief) {
    await print(`\n${calls.length} calls: ${tally.alerts} with an alert, ${tally.faults} not analysed.\n`);
  }
}
