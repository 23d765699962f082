import { round } from '../../lib/call/round.js';
import type { RecipeName } from '../../lib/training/recipe-names.js';
import type { Figure, Figures } from './figure.js';
import type { Target } from './targets.js';

export interface Table {
  markdown: string;
  /** The names of the tests that have a target. */
  met: string[];
  missed: string[];
}

const points = (share: number) =>
  round(100 * share, 1)
    .toFixed(1)
    .replace('-', '−');

function isMet({ value }: Figure, { atLeast, atMost }: Target): boolean | null {
  if (atLeast !== undefined) return 100 * value >= atLeast;
  return atMost === undefined ? null : 100 * value <= atMost;
}

/** One row a test, with the papers' recipes beside it. A column that would be empty is left out. */
export function tableOf(figures: Figures, byRecipe: [RecipeName, Figures][], targets: Target[]): Table {
  const verdicts = { met: [] as string[], missed: [] as string[] };
  const rows = Object.entries(figures).map(([test, figure]) => {
    const { value, basis, interval } = figure;
    const target = targets.find((one) => one.test.test(test));
    const met = target ? isMet(figure, target) : null;
    if (met !== null) verdicts[met ? 'met' : 'missed'].push(test);
    const bound = target?.atLeast === undefined ? `≤ ${target?.atMost}` : `≥ ${target.atLeast}`;
    return [
      test,
      `**${points(value)}**${basis ? ` (${basis})` : ''}`,
      interval ? `${points(interval.low)} to ${points(interval.high)}` : '',
      met === null ? '' : `${bound}, ${met ? 'met' : '**missed**'}`,
      target?.peer ?? '',
      ...byRecipe.map(([, theirs]) => (theirs[test] ? points(theirs[test].value) : '')),
    ];
  });
  const header = [
    'Test',
    'Measured',
    '95% interval',
    'Target',
    'Best peer',
    ...byRecipe.map(([name]) => `\`${name}\``),
  ];
  const line = (cells: string[]) =>
    `| ${cells.filter((_, column) => rows.some((row) => row[column])).join(' | ')} |`;
  return { markdown: [header, header.map(() => '---'), ...rows].map(line).join('\n'), ...verdicts };
}
