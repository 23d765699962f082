import { seededRandom, shuffled } from '../learn/random.js';
import type { Example } from './manifest.js';

type Member = Pick<Example, 'speaker' | 'dialogue' | 'audio' | 'text'>;

/** Past this share of the turns in one group, folds would have little left to train on. */
const LARGEST_GROUP_SHARE = 2 / 3;

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Item[][] {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(item);
  }
  return [...groups.values()];
}

/** Each caller's turns within a dialogue, in order. An example outside any dialogue is a call of one turn. */
export function callsOf<Item extends Example>(examples: readonly Item[]): Item[][] {
  const placeOf = ({ turn, audio }: Item) => turn ?? audio?.startSeconds ?? 0;
  return groupBy(examples, (one) => (one.dialogue === null ? one : `${one.dialogue}\n${one.speaker}`)).map(
    (call) => call.toSorted((a, b) => placeOf(a) - placeOf(b)),
  );
}

/**
 * The examples that must stay together: those joined by a speaker, a dialogue or a file. Where a few people
 * meet in all the dialogues, as in a television series, only the speakers can be kept apart.
 */
export function independentGroups<Item extends Member>(examples: readonly Item[]): Item[][] {
  const groups = joinedBy(examples, (one) => [one.speaker, one.dialogue, one.audio?.path]);
  if (groups.every((group) => group.length <= LARGEST_GROUP_SHARE * examples.length)) return groups;
  return joinedBy(examples, (one) => [one.speaker ?? one.dialogue, one.audio?.path]);
}

/** Connected components by union-find. An example that names nothing is joined to copies of its text. */
function joinedBy<Item extends Member>(
  examples: readonly Item[],
  namesOf: (example: Item) => (string | null | undefined)[],
): Item[][] {
  const parents = new Map<string, string>();
  const rootOf = (key: string): string => {
    let root = key;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    if (root !== key) parents.set(key, root);
    return root;
  };
  const keysOf = (example: Item) => {
    const keys = namesOf(example).flatMap((name, kind) => (name ? [`${kind}:${name}`] : []));
    return keys.length > 0 ? keys : [`text:${example.text}`];
  };
  for (const example of examples) {
    const [root, ...others] = keysOf(example).map(rootOf);
    for (const other of others) if (other !== root) parents.set(other, root);
  }
  return groupBy(examples, (example) => rootOf(keysOf(example)[0]));
}

/** Deals whole groups into folds of like size, in a seeded order. Few groups give fewer folds. */
export function dealFolds<Item>(groups: readonly Item[][], count: number, seed: number): Item[][] {
  const folds = Array.from({ length: Math.min(count, groups.length) }, (): Item[] => []);
  for (const group of shuffled(groups, seededRandom(seed))) {
    const smallest = folds.reduce((best, fold) => (fold.length < best.length ? fold : best));
    for (const item of group) smallest.push(item);
  }
  return folds;
}

export function allBut<Item>(folds: readonly Item[][], held: number): Item[] {
  return folds.filter((_, index) => index !== held).flat();
}
