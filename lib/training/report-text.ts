import { EMOTIONS } from '../call/emotion.js';
import { DEFAULT_SENSITIVITY } from '../call/settings.js';
import type { Figures, Report } from './report.js';

type Cell = string | number;

function percent(share: number | null): string {
  return share === null || Number.isNaN(share) ? '-' : (100 * share).toFixed(1);
}

/** The first column is set to the left, and the others to the right. */
function table(rows: Cell[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const padded = (cell: Cell, column: number) =>
    String(cell)[column === 0 ? 'padEnd' : 'padStart'](widths[column]);
  return rows.map((row) => `  ${row.map(padded).join('  ')}`);
}

function figuresSection(title: string, byName: Record<string, Figures | null>): string[] {
  const named = Object.entries(byName).flatMap(([name, figures]) => (figures ? [{ name, ...figures }] : []));
  const summary = table([
    ['', 'turns', ...EMOTIONS.map((emotion) => `${emotion} recall`), 'UAR', 'macro-F1'],
    ...named.map(({ name, count, recall, uar, macroF1 }) => [
      name,
      count,
      ...[...EMOTIONS.map((emotion) => recall[emotion]), uar, macroF1].map(percent),
    ]),
  ]);
  const confusions = named.flatMap(({ name, confusion, others }) => [
    '',
    ...table([
      [`confusion, ${name}`, ...EMOTIONS.map((emotion) => `called ${emotion}`)],
      ...EMOTIONS.map((truth) => [`labelled ${truth}`, ...Object.values(confusion[truth])]),
    ]),
    ...(others.count > 0
      ? [`  Of ${others.count} turns with other labels, ${others.calledAnger} were called anger.`]
      : []),
  ]);
  return [title, ...summary, ...confusions];
}

function historySection({ history }: Report): string[] {
  if (!history)
    return ['History: not measured. It needs the dialogue and turn columns, and a model with a history.'];
  return [
    'History: macro-F1 of anger against the rest, with base rates (%)',
    ...table([
      ['previous turns', 'none', ...history.true.map((_, index) => index + 1)],
      ['from true labels', ...[history.none, ...history.true].map(percent)],
      ['from predicted labels', ...[history.none, ...history.predicted].map(percent)],
    ]),
  ];
}

function alertsSection({ calls, alerts }: Report): string[] {
  return [
    `Alerts on ${calls.angry} calls with an angry turn and ${calls.calm} without`,
    ...table([
      ['sensitivity', 'alerts', 'misses', 'false alerts'],
      ...alerts.map((row) => [
        `${row.sensitivity.toFixed(1)}${row.sensitivity === DEFAULT_SENSITIVITY ? ' (default)' : ''}`,
        row.alerts,
        row.misses,
        row.falseAlerts,
      ]),
    ]),
  ];
}

export function formatReport(report: Report): string {
  const sections = [
    figuresSection(
      'With the classes equally likely: what each stream can tell apart (%)',
      report.equalClasses,
    ),
    figuresSection('Final, with base rates and history: the labels that "analyze" gives (%)', {
      final: report.final,
    }),
    historySection(report),
    alertsSection(report),
  ];
  return sections.map((lines) => `${lines.join('\n')}\n`).join('\n');
}
