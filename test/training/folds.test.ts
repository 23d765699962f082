import fc from 'fast-check';
import { expect, it } from 'vitest';
import { callsOf, dealFolds, independentGroups } from '../../lib/training/folds.js';

const example = (fields) => ({
  speaker: null,
  dialogue: null,
  turn: null,
  audio: null,
  text: null,
  ...fields,
});
const foldsOf = (examples, seed = 1) => dealFolds(independentGroups(examples), 5, seed);
const foldsWith = (folds, key, value) =>
  folds.filter((fold) => fold.some((one) => one[key] === value)).length;

it('puts every example in one fold, and no speaker in two', () => {
  const name = fc.option(fc.nat(12).map(String));
  const examples = fc.array(fc.record({ speaker: name, dialogue: name, text: fc.string() }).map(example));
  const property = fc.property(examples, fc.integer(), (all, seed) => {
    const folds = foldsOf(all, seed);
    expect(new Set(folds.flat()).size).toBe(all.length);
    expect(folds.flat()).toHaveLength(all.length);
    for (const { speaker } of all) if (speaker) expect(foldsWith(folds, 'speaker', speaker)).toBe(1);
  });
  fc.assert(property, { seed: 1 });
});

it('keeps a dialogue together, with the other dialogues of its speakers', () => {
  const examples = Array.from({ length: 60 }, (_, i) =>
    example({ speaker: `s${i % 20}`, dialogue: `d${i >> 1}` }),
  );
  const folds = foldsOf(examples);
  expect(folds.map((fold) => fold.length)).toEqual([12, 12, 12, 12, 12]);
  for (const { dialogue } of examples) expect(foldsWith(folds, 'dialogue', dialogue)).toBe(1);
});

it('still parts the speakers when dialogues join them all', () => {
  expect(foldsOf(['a', 'b', 'c'].map((speaker) => example({ speaker, dialogue: 'd' })))).toHaveLength(3);
});

it('deals the same folds for a seed, and others for another', () => {
  const examples = Array.from({ length: 30 }, (_, i) => example({ text: `t${i}` }));
  expect(foldsOf(examples, 7)).toEqual(foldsOf(examples, 7));
  expect(foldsOf(examples, 7)).not.toEqual(foldsOf(examples, 8));
});

it("makes a call of each speaker's turns in a dialogue, in order", () => {
  const turn = (text, speaker, dialogue, place) => example({ text, speaker, dialogue, turn: place });
  const calls = callsOf([
    turn('c', 'ann', 'd', 10),
    turn('b', 'bob', 'd', 3),
    turn('a', 'ann', 'd', 2),
    turn('x', 'ann', null, 1),
    turn('y', 'ann', null, 2),
  ]);
  expect(calls.map((call) => call.map(({ text }) => text).join(''))).toEqual(['ac', 'b', 'x', 'y']);
});
