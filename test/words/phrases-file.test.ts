import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../lib/call/errors.js';
import { parsePhrases } from '../../lib/words/phrases-file.js';

const parse = (text) => parsePhrases(new TextEncoder().encode(text));

it.each([
  ['headings', '# Ours\nanger:\nporting code\nno, really\n\nhappy:\nsweet as\n'],
  ['Windows', '\ufeff[Angry]\r\n  porting\u00a0code \r\nno, really\r\n[HAPPY]\r\nsweet as'],
  ['lists', '## Anger\n- "porting code"\n- no, really\n- Porting code!\n## Happy\n1. “sweet as”\n'],
  ['prefixes', 'anger: porting code\nAnger = no, really\nhappy:sweet as\n'],
  ['a spreadsheet', 'Phrase,Emotion\nporting code,anger\n"no, really",anger\n,\nsweet as,happy\n'],
  [
    'a title and notes',
    'Our list\n\nphrase,emotion,why\nporting code,anger,leaving\n"no, really",anger\nsweet as,happy,NZ\n',
  ],
  ['semicolons', 'label;text;\nanger;porting code;\nanger;no, really;\nhappy;sweet as;\n'],
  ['tabs', 'porting code\tanger\nno, really\tanger\nsweet as\thappy\n'],
])('reads %s', (_, text) => {
  expect(parse(text)).toEqual({ anger: ['porting code', 'no, really'], happy: ['sweet as'] });
});

it('takes a bare emotion word under a heading as a heading, and a quoted one as a phrase', () => {
  expect(parse('anger\n"angry"\nneutral\nangry birds')).toEqual({
    anger: ['angry'],
    neutral: ['angry birds'],
  });
});

it.each([
  ['porting code', /Line 1 .* names no emotion/],
  ['anger:\nporting code\nsad:\noh dear', /Line 3 .* names no emotion/],
  ['anger: porting code\nhappy: Porting code', /Line 2 .* already anger/],
  [`anger: ${'one more '.repeat(11)}`, /Line 1 .* has 22 words/],
  [`anger: ${','.repeat(5000)}x`, /Line 1 .* longer than/],
  ['anger:\n', /no phrases/],
])('names the fault in file %#', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

it('gives phrases or an InputError for any bytes', () => {
  const line = fc.oneof(fc.constantFrom('anger:', 'happy,'), fc.string());
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      try {
        expect(Object.values(parse(lines.join('\n'))).flat()).not.toContain('');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 8 },
  );
});
