// Writes examples/billing-call.{wav,vtt}: an invented call, spoken by eSpeak NG. Needs espeak-ng and ffmpeg.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { memorySource } from '../lib/audio/bytes.js';
import { readChannels } from '../lib/audio/memory.js';
import { openRecording } from '../lib/audio/open.js';
import { encodeWav } from '../lib/audio/wav-write.js';
import { SAMPLE_RATE_HZ } from '../lib/call/recording.js';

const VOICES = {
  agent: { speaker: 'Agent', channel: 1, gain: 0.35, flags: '-v en-us+f3 -s 170' },
  calm: { speaker: 'Customer', channel: 0, gain: 0.25, flags: '-v en-us -s 165 -p 35' },
  raised: { speaker: 'Customer', channel: 0, gain: 0.85, flags: '-v en-us -s 180 -p 90' },
};

const SCRIPT: [keyof typeof VOICES, string][] = [
  ['agent', 'Thank you for calling. How can I help you today?'],
  ['calm', "Hello, I'm calling about my bill for March."],
  ['agent', 'Of course. What would you like to know?'],
  ['calm', 'There is a charge on it for a second line.'],
  ['agent', 'I see it. Do you have a second line with us?'],
  ['calm', 'No, I only have the one phone.'],
  ['agent', 'I am afraid that I cannot remove that charge.'],
  ['raised', 'This is ridiculous! It is the third time I have called about this!'],
  ['agent', 'You could send us the form by post.'],
  ['raised', 'I am sick of your useless forms. Get me a manager right now!'],
  ['agent', 'I am sorry. I will ask my manager to call you today.'],
  ['calm', 'All right. I will be at home after four.'],
];

const PAUSE_SECONDS = 0.9;

async function speak(text: string, flags: string): Promise<Float32Array> {
  const wav = execFileSync('espeak-ng', [...flags.split(' '), '-z', '--stdout', text]);
  return (await readChannels(await openRecording([memorySource('speech.wav', wav)])))[0];
}

const cueTime = (sample: number) => new Date((1000 * sample) / SAMPLE_RATE_HZ).toISOString().slice(11, 23);

const channels = [0, 1].map(() => new Float32Array(60 * SAMPLE_RATE_HZ));
const cues = ['WEBVTT', 'NOTE An invented call in synthetic speech. Its sentences are model-written.'];
let position = PAUSE_SECONDS * SAMPLE_RATE_HZ;
for (const [voice, text] of SCRIPT) {
  const { speaker, channel, gain, flags } = VOICES[voice];
  const samples = (await speak(text, flags)).map((sample) => gain * sample);
  channels[channel].set(samples, position);
  cues.push(`${cueTime(position)} --> ${cueTime(position + samples.length)}\n<v ${speaker}>${text}`);
  position += samples.length + PAUSE_SECONDS * SAMPLE_RATE_HZ;
}

writeFileSync('examples/billing-call.vtt', `${cues.join('\n\n')}\n`);
execFileSync('ffmpeg', '-v error -y -i - -c:a pcm_mulaw -bitexact examples/billing-call.wav'.split(' '), {
  input: encodeWav(channels.map((channel) => channel.subarray(0, position))),
});
