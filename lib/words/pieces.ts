export interface TextRange {
  start: number;
  end: number;
}

export interface Piece extends TextRange {
  /** In lower case, without apostrophes. */
  text: string;
}

/** Every match of a global pattern, with its place. */
export function findPieces(text: string, pattern: RegExp): Piece[] {
  return Array.from(text.matchAll(pattern), ({ 0: piece, index }) => ({
    text: piece.toLowerCase().replace(/['’]/g, ''),
    start: index,
    end: index + piece.length,
  }));
}

/** Leaves out the "as in apple" with which a caller spells. */
export function withoutSpellingAids(pieces: Piece[]): Piece[] {
  const startsAid = (index: number) =>
    pieces[index - 1]?.text.length === 1 && pieces[index].text === 'as' && pieces[index + 1]?.text === 'in';
  return pieces.filter((_, index) => !(startsAid(index) || startsAid(index - 1) || startsAid(index - 2)));
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

export const HESITATIONS = wordSet('um umm uh uhh uhm er erm err ah eh em hm hmm mm mmm mhm');
