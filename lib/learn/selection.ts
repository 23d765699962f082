/** Numeric features are cut into this many equally full bins. */
const BINS = 10;

/** The features' indexes, from the highest information gain ratio to the lowest. Labels count from zero. */
export function rankByGainRatio(rows: readonly ArrayLike<number>[], labels: readonly number[]): number[] {
  const ratios = Array.from(rows[0], (_, feature) =>
    gainRatio(
      Float64Array.from(rows, (row) => row[feature]),
      labels,
    ),
  );
  return ratios.map((_, feature) => feature).sort((a, b) => ratios[b] - ratios[a] || a - b);
}

/** What the feature's bin says about the label, over the entropy of the bins themselves. From 0 to 1. */
export function gainRatio(values: Float64Array, labels: readonly number[]): number {
  const sorted = values.toSorted();
  const edges = Array.from(
    { length: BINS - 1 },
    (_, i) => sorted[Math.floor(((i + 1) * sorted.length) / BINS)],
  );
  const bins = Array.from(values, (value) => edges.findLastIndex((edge) => value >= edge) + 1);
  const binEntropy = entropy(bins);
  if (binEntropy === 0) return 0;
  const jointEntropy = entropy(bins.map((bin, i) => labels[i] * BINS + bin));
  return (entropy(labels) + binEntropy - jointEntropy) / binEntropy;
}

function entropy(symbols: readonly number[]): number {
  const counts: number[] = [];
  for (const symbol of symbols) counts[symbol] = (counts[symbol] ?? 0) + 1;
  return counts.reduce((sum, count) => sum - (count / symbols.length) * Math.log2(count / symbols.length), 0);
}
