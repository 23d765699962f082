/** Text without case, accents or punctuation, so that "Can’t" is found by "cant". */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** "rate" must not find "frustrated". Numbers, and scripts that put no spaces between words, match anywhere. */
function finderOf(term: string): (words: string) => boolean {
  if (!/^[a-z]/.test(term)) return (words) => words.includes(term);
  return (words) => {
    for (let at = words.indexOf(term); at >= 0; at = words.indexOf(term, at + 1)) {
      if (at === 0 || words[at - 1] < 'a' || words[at - 1] > 'z') return true;
    }
    return false;
  };
}

/** Tests `searchable` text for every word and "quoted phrase" of a query. A word may be the start of one. */
export function matcherOf(query: string): (words: string) => boolean {
  const terms = (query.match(/["“”][^"“”]*["“”]?|[^\s"“”]+/g) ?? []).map(searchable);
  const finders = [...new Set(terms)].filter(Boolean).map(finderOf);
  return (words) => finders.every((finds) => finds(words));
}
