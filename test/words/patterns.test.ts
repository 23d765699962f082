import { expect, it } from 'vitest';
import { indexPatterns, matchPatterns } from '../../lib/words/patterns.js';

const index = indexPatterns([
  ['insult', ['stupid', 'you ... wrong']],
  ['apology', ['stupid|silly of? me']],
]);

it.each([
  ['how stupid', [['insult', 1, 1]]],
  ['stupid of me', [['apology', 0, 2]]],
  ['silly me', [['apology', 0, 1]]],
  ['you are quite plainly wrong', [['insult', 0, 4]]],
  ['you are quite plainly all wrong', []],
  ['you are not wrong', []],
])('matches "%s"', (text, expected) => {
  const matches = matchPatterns(index, text.split(' '));
  expect(matches.map(({ name, first, last }) => [name, first, last])).toEqual(expected);
});
