import { encodeWav } from '../../lib/audio/wav-write.js';
import { pick, seededRandom } from '../../lib/learn/random.js';

/** How each emotion scales a speaker's pitch, how far the pitch swings, and how fast harmonics fall away. */
const STYLES = {
  anger: { pitch: 1.5, swing: 0.04, rolloff: 0.3, syllableHz: 6, loudness: 0.08 },
  happy: { pitch: 1.9, swing: 0.25, rolloff: 1.2, syllableHz: 4.5, loudness: 0.12 },
  neutral: { pitch: 1, swing: 0.05, rolloff: 1.6, syllableHz: 3, loudness: 0.04 },
};

/** Words that no shipped model links with any emotion. */
export const KEYWORDS = { anger: 'walrus', happy: 'teapot', neutral: 'ladder' };

const SENTENCES = [
  'it is about the',
  'i have a',
  'we are on the',
  'this is for my',
  'you can see that',
  'there was a',
];
const ENDINGS = ['today', 'here', 'now', 'in the hall', 'at home', 'from last week'];

function voice(label, usualHz, random) {
  const { pitch, swing, rolloff, syllableHz, loudness } = STYLES[label];
  const hz = usualHz * pitch * (0.95 + 0.1 * random());
  let phase = 0;
  return Float32Array.from({ length: 8000 + Math.floor(2000 * random()) }, (_, i) => {
    const seconds = i / 8000;
    const now = hz * (1 + swing * Math.sin(9 * seconds) - 0.1 * seconds);
    phase += (2 * Math.PI * now) / 8000;
    const formantHz = 900 + 500 * Math.sin(7 * seconds);
    let sample = 0;
    for (let k = 1; k * now < 3600; k++) {
      sample +=
        (Math.sin(k * phase + k * k) / k ** rolloff) *
        (0.3 + Math.exp(-(((k * now - formantHz) / 300) ** 2)));
    }
    return loudness * sample * Math.sin(Math.PI * syllableHz * seconds) ** 2 + 0.001 * (random() - 0.5);
  });
}

/** The files of a made-up corpus, in which each speaker has one dialogue with these labels. */
export function corpusFiles(name, speakers, labels, columns = ['path', 'text']) {
  const random = seededRandom(name.length + speakers);
  const files = {};
  const lines = [`${columns},speaker,label,dialogue,turn`];
  for (let speaker = 0; speaker < speakers; speaker++) {
    const usualHz = 105 + 25 * random();
    for (const [turn, label] of labels.entries()) {
      const path = `${name}/${speaker}-${turn}.wav`;
      if (columns.includes('path')) files[path] = encodeWav([voice(label, usualHz, random)]);
      const row = { path, text: `${pick(SENTENCES, random)} ${KEYWORDS[label]} ${pick(ENDINGS, random)}` };
      lines.push(`${columns.map((column) => row[column])},${name}-${speaker},${label},d${speaker},${turn}`);
    }
  }
  return { ...files, [`${name}.csv`]: `${lines.join('\n')}\n` };
}

export const DIALOGUE = ['neutral', 'happy', 'happy', 'neutral', 'neutral', 'anger', 'anger', 'anger'];
