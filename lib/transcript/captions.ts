import { InputError } from '../call/errors.js';
import { round } from '../call/round.js';
import type { Utterance } from '../call/transcript.js';
import type { Draft } from './draft.js';
import { roleInLabel } from './roles.js';
import { joinWords } from './text.js';
import { parseSeconds } from './time.js';

interface Cue {
  startSeconds: number;
  endSeconds: number;
  lines: string[];
}

/** One voice's part of a cue. */
interface Part {
  speaker: string | null;
  lines: string[];
}

const TIMING = /^([\d:.,]+)\s*-->\s*([\d:.,]+)(?:\s|$)/;
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/i;
const TAG = /<\/?[a-z\d][^<>]*>|\{\\[^{}]*\}/gi;
/** `Name:`, `[Name]:` as WhisperX writes it, or `[Name]`, after an optional dash or `>>`. */
const NAME =
  /^(?:- ?|>> ?)?(?:\[([^\]]{1,60})\]:?|([^:：.!?[]{1,60}|(?:Mrs?|Ms|Dr)\. [^:.!?]{1,40})(?::(?!\d|\/)|：))\s*/;
const ENTITIES = new Map(
  Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', lrm: '', rlm: '' }),
);

/** Reads WebVTT and SRT, which differ only in a header and in the mark before the milliseconds. */
export function readCaptions(text: string, subject: string): Draft {
  const cues = readCues(text, subject);
  const names = cues.some(({ lines }) => lines.some((line) => VOICE.test(line))) ? null : speakerNames(cues);
  let lastSpeaker: string | null = null;
  const utterances = cues.flatMap((cue) => {
    const parts = names ? partsByName(cue, names) : partsByVoice(cue);
    // Subtitles name a speaker only when the speaker changes.
    for (const part of parts) part.speaker = lastSpeaker = part.speaker ?? (names && lastSpeaker);
    return shareTime(cue, parts);
  });
  return { utterances, language: /^Language: *([\w-]+)\s*$/m.exec(text.slice(0, 200))?.[1] };
}

function readCues(text: string, subject: string): Cue[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const cues: Cue[] = [];
  let inComment = false;
  for (const [index, line] of lines.entries()) {
    const opensBlock = !lines[index - 1];
    if (!line) continue;
    if (opensBlock) inComment = /^(NOTE|STYLE|REGION|WEBVTT)(\s|$)/.test(line);
    if (isTiming(line)) {
      const [, start = '', end = ''] = TIMING.exec(line) ?? [];
      const [startSeconds, endSeconds] = [parseSeconds(start), parseSeconds(end)];
      if (startSeconds === null || endSeconds === null || endSeconds < startSeconds) {
        throw new InputError(
          `${subject} has unusable times on line ${index + 1}. Write them as 00:01:15.500 --> 00:01:18.000.`,
        );
      }
      cues.push({ startSeconds, endSeconds, lines: [] });
      inComment = false;
    } else if (!inComment) {
      const isCueId = isTiming(lines[index + 1] ?? '') && (opensBlock || /^\d+$/.test(line));
      if (!isCueId) cues.at(-1)?.lines.push(line);
    }
  }
  return cues;
}

/** Loose enough to catch a damaged timing, whose cue would otherwise join the one before. */
function isTiming(line: string): boolean {
  return /^-?\d+:\d\S{0,12} {0,4}[-–—]+>/.test(line) || TIMING.test(line);
}

function plainText(markup: string): string {
  return markup.replace(TAG, '').replace(/&(#x[\da-f]{1,5}|#\d{1,6}|[a-z]+);/gi, (entity, name: string) => {
    if (name[0] === '#') return String.fromCodePoint(Number(`0${name.slice(1)}`));
    return ENTITIES.get(name) ?? entity;
  });
}

function partsByVoice(cue: Cue): Part[] {
  const [untagged, ...tagged] = joinWords(cue.lines).split(VOICE);
  const parts: Part[] = plainText(untagged).replace('-', '').trim()
    ? [{ speaker: null, lines: [plainText(untagged)] }]
    : [];
  for (let at = 0; at < tagged.length; at += 2) {
    parts.push({ speaker: plainText(tagged[at]), lines: [plainText(tagged[at + 1])] });
  }
  return parts;
}

function leadingName(line: string): { name: string; rest: string } | null {
  const match = NAME.exec(line);
  if (!match) return null;
  const name = (match[1] ?? match[2]).trim();
  const rest = line.slice(match[0].length);
  // Brackets with no colon mostly hold a sound, as in "[music]".
  if (match[1] && !match[0].includes(':') && !roleInLabel(name) && !/^(speaker|spk)/i.test(name)) return null;
  const words = name.split(' ');
  const looksLikeName = words.length <= 2 || (words.length <= 6 && /^\P{Ll}/u.test(words[words.length - 1]));
  return looksLikeName ? { name, rest } : null;
}

/** A colon also occurs in speech ("Listen: …"), so a prefix counts as a name only with support from the file. */
function speakerNames(cues: Cue[]): Set<string> {
  const counts = new Map<string, number>();
  let namedCues = 0;
  for (const { lines } of cues) {
    for (const [index, line] of lines.entries()) {
      const name = leadingName(plainText(line))?.name;
      if (!name) continue;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      if (index === 0) namedCues++;
    }
  }
  const isHabit = namedCues > cues.length / 2;
  const opensNamed = leadingName(plainText(cues[0]?.lines[0] ?? '')) !== null;
  const names = [...counts].filter(
    ([name, count]) =>
      isHabit || roleInLabel(name) || /^(speaker|spk)/i.test(name) || (opensNamed && count > 1),
  );
  return new Set(names.map(([name]) => name));
}

function partsByName(cue: Cue, names: Set<string>): Part[] {
  const parts: Part[] = [];
  for (const line of cue.lines.map(plainText)) {
    const named = leadingName(line);
    if (named && names.has(named.name)) parts.push({ speaker: named.name, lines: [named.rest] });
    else if (parts.length > 0) parts[parts.length - 1].lines.push(line);
    else parts.push({ speaker: null, lines: [line] });
  }
  return parts;
}

/** Voices that share a cue speak in turn, each for a time in proportion to its text. */
function shareTime({ startSeconds, endSeconds }: Cue, parts: Part[]): Utterance[] {
  const texts = parts.map(({ lines }) => joinWords(lines.filter(Boolean)));
  const total = texts.reduce((sum, text) => sum + text.length, 0);
  const timeAt = (characters: number) =>
    round(startSeconds + ((endSeconds - startSeconds) * characters) / (total || 1), 3);
  let characters = 0;
  return parts.map(({ speaker }, index) => {
    const start = timeAt(characters);
    characters += texts[index].length;
    return {
      startSeconds: start,
      endSeconds: timeAt(characters),
      text: texts[index],
      speaker,
      channel: null,
    };
  });
}
