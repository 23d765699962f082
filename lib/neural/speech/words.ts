/** Whisper's notes on sounds, such as "[Music]" and "(phone ringing)", and song. */
const NOTE = /^\s*([[(♪]|\*\s?\p{L})/u;
const OPEN_NOTE = /^\s*(\[[^\]]*|\([^)]*|♪[^♪]*|\*[^*]*)$/u;
/** Scripts that put no space between words. */
const UNSPACED_END = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}。？！，、]$/u;

/** Groups tokens into the words that were spoken, leaving out notes on sounds. */
export function spokenWords<Token>(tokens: Token[], textOf: (tokens: Token[]) => string): Token[][] {
  const words: Token[][] = [];
  for (const token of tokens) {
    const word = words.at(-1);
    const soFar = word ? textOf(word) : '';
    const piece = textOf([token]);
    const isBreak = piece.startsWith(' ') || (UNSPACED_END.test(soFar) && !/^\p{P}/u.test(piece));
    if (!word || (isBreak && !OPEN_NOTE.test(soFar))) words.push([token]);
    else word.push(token);
  }
  return words.filter((word) => !NOTE.test(textOf(word)));
}
