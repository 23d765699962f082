import { findPieces, HESITATIONS, type Piece, type TextRange, wordSet } from './pieces.js';
import { countDigits, isMagnitude, isNumberWord, isQuantity } from './spoken-numbers.js';

/** A local telephone number. A day with its year has six digits. */
const LONG_DIGITS = 7;
/** Groups with words between them need more, so that "between 1500 and 2000" stays. */
const LONG_CHAIN_DIGITS = 9;
const MAX_AMOUNT_DIGITS = 9;
const MAX_LINK_WORDS = 8;
const SECRET_DIGITS = 3;
const SECRET_REACH_WORDS = 6;

const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const YEAR = '(?:19|20)\\d\\d';
/** Numerals whose own punctuation shows that they are a date, a time or an amount. */
const FORMATTED = [
  `${YEAR}[-/.]${DAY}[-/.]${DAY}`,
  `${DAY}[-/.]${DAY}[-/.]${YEAR}`,
  `${DAY}/${DAY}/\\d\\d`,
  `${YEAR}[-–/]${YEAR}`,
  '[012]?\\d:[0-5]\\d(?::[0-5]\\d)?',
  '\\d{1,3}(?:,\\d{3}){1,2}(?:\\.\\d\\d?)?',
  '\\d{1,3}(?:\\.\\d{3}){1,2},\\d\\d',
  '\\d{1,7}\\.\\d\\d',
].join('|');
const PIECE = new RegExp(
  `(?<!\\d[-/.,:])(?:${FORMATTED})(?![-/.,:]?\\d)|\\d{1,2}(?:st|nd|rd|th)\\b|\\p{Nd}+|[\\p{L}\\p{M}'’]+|\\p{Sc}`,
  'giu',
);

const SEPARATORS = wordSet('dash hyphen space slash dot');
/** What callers say between the groups of a number, and the digits that recognisers take for words. */
const LINKS = wordSet(`
  and then next last first second third the is its thats that are was it followed by digits numbers number
  group ok okay yes yeah yep right so sorry no wait i mean hold on let me see like well correct got you
  ends ending in with after again please for to too won ate noise inaudible unintelligible unk`);
const CURRENCIES = wordSet('dollar dollars bucks euro euros pound pounds quid cents pence rupees yen pesos');
const SECRETS = wordSet('cvv cvc pin passcode password security verification');

/** Number words with nothing but punctuation and hesitation between them. */
interface Group extends TextRange {
  words: string[];
  /** Only linking words separate it from the group before. */
  linked: boolean;
  /** It comes soon after a word such as "PIN". */
  secret: boolean;
  money: boolean;
}

/** Card, account and telephone numbers and security codes, in order. */
export function findLongNumbers(text: string): TextRange[] {
  const chains: (Group & { digits: number })[][] = [];
  let linkable = false;
  for (const group of findGroups(findPieces(text, PIECE))) {
    const digits = countDigits(group.words);
    const isAmount = isQuantity(group.words) || (group.money && digits <= MAX_AMOUNT_DIGITS);
    if (isAmount && (group.money || digits > 4 || group.words.length > 5)) {
      linkable = false;
      continue;
    }
    if (!(linkable && group.linked)) chains.push([]);
    chains[chains.length - 1].push({ ...group, digits });
    linkable = true;
  }
  return chains.flatMap((chain) => {
    if (chain.reduce((sum, { digits }) => sum + digits, 0) >= LONG_CHAIN_DIGITS) return chain;
    return chain.filter(({ digits, secret }) => digits >= (secret ? SECRET_DIGITS : LONG_DIGITS));
  });
}

function findGroups(pieces: Piece[]): Group[] {
  const groups: Group[] = [];
  let linkWords = Number.POSITIVE_INFINITY;
  let secretAt = Number.NEGATIVE_INFINITY;
  pieces.forEach(({ text, start, end }, index) => {
    const last = groups.at(-1);
    const before = pieces[index - 1]?.text ?? '';
    if (!isNumberWord(text)) {
      if (SECRETS.has(text)) secretAt = index;
      if (last && linkWords === 0 && CURRENCIES.has(text)) last.money = true;
      if (HESITATIONS.has(text) || SEPARATORS.has(text) || (text === 'and' && isMagnitude(before))) return;
      linkWords += LINKS.has(text) ? 1 : Number.POSITIVE_INFINITY;
      return;
    }
    if (last && linkWords === 0) {
      last.words.push(text);
      last.end = end;
    } else {
      const secret = index - secretAt <= SECRET_REACH_WORDS;
      const money = /\p{Sc}/u.test(before);
      groups.push({ start, end, words: [text], linked: linkWords <= MAX_LINK_WORDS, secret, money });
    }
    linkWords = 0;
  });
  return groups;
}
