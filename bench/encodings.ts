import { execFileSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';

/** A format as recorders write it, and how ffmpeg makes one. */
export interface Encoding {
  name: string;
  /** The end of the file's name, unlike any other's. */
  ending: string;
  options: string;
  /** It holds one channel, so a stereo call is kept as two legs. */
  legs?: true;
}

export const ENCODINGS: Encoding[] = [
  { name: 'WAV, 16-bit', ending: 's16.wav', options: '-c:a pcm_s16le' },
  { name: 'WAV, 8-bit', ending: 'u8.wav', options: '-c:a pcm_u8' },
  { name: 'WAV, 24-bit', ending: 's24.wav', options: '-c:a pcm_s24le' },
  { name: 'WAV, float', ending: 'f32.wav', options: '-c:a pcm_f32le' },
  { name: 'WAV, μ-law', ending: 'mulaw.wav', options: '-c:a pcm_mulaw' },
  { name: 'WAV, A-law', ending: 'alaw.wav', options: '-c:a pcm_alaw' },
  { name: 'WAV, 16 kHz', ending: '16k.wav', options: '-ar 16000' },
  { name: 'WAV, 44.1 kHz', ending: '44k.wav', options: '-ar 44100' },
  { name: 'WAV, 48 kHz', ending: '48k.wav', options: '-ar 48000' },
  { name: 'WAV, IMA ADPCM', ending: 'ima.wav', options: '-c:a adpcm_ima_wav' },
  { name: 'WAV, MS ADPCM', ending: 'ms.wav', options: '-c:a adpcm_ms' },
  { name: 'WAV, GSM 6.10, two legs', ending: 'gsm.WAV', options: '-c:a libgsm_ms', legs: true },
  { name: 'WAV, MP3', ending: 'mp3.wav', options: '-c:a libmp3lame -b:a 32k' },
  { name: 'Headerless GSM, two legs', ending: 'raw.gsm', options: '-f gsm', legs: true },
  { name: 'Headerless μ-law, two legs', ending: 'raw.ulaw', options: '-f mulaw', legs: true },
  { name: 'Headerless 16 kHz, two legs', ending: 'raw.sln16', options: '-ar 16000 -f s16le', legs: true },
  { name: 'FLAC', ending: '8k.flac', options: '-sample_fmt s16' },
  { name: 'FLAC, 44.1 kHz', ending: '44k.flac', options: '-sample_fmt s16 -ar 44100' },
  { name: 'MP3, 32 kbit/s', ending: '8k.mp3', options: '-b:a 32k' },
  { name: 'MP3, 44.1 kHz, 128 kbit/s', ending: '44k.mp3', options: '-ar 44100 -b:a 128k' },
  { name: 'Ogg Vorbis', ending: 'vorbis.ogg', options: '-c:a libvorbis' },
  { name: 'Ogg Opus, 32 kbit/s', ending: 'opus.ogg', options: '-c:a libopus -b:a 32k' },
  { name: 'WebM Opus, 64 kbit/s', ending: 'opus.webm', options: '-ar 48000 -c:a libopus -b:a 64k' },
  { name: 'M4A, AAC, through ffmpeg', ending: 'aac.m4a', options: '-ar 32000 -c:a aac -b:a 64k' },
];

/** The stereo call at `path` in one encoding, as a file or as its legs. They are made once, in `folder`. */
export function encodeCall(path: string, encoding: Encoding, folder: string): string[] {
  const parts = encoding.legs ? ['left', 'right'] : ['both'];
  return parts.map((part, channel) => {
    const output = join(folder, `${part}-${encoding.ending}`);
    if (existsSync(output)) return output;
    const unfinished = join(folder, `unfinished-${encoding.ending}`);
    const pick = encoding.legs ? ['-af', `pan=mono|c0=c${channel}`] : [];
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-y',
      '-i',
      path,
      ...pick,
      ...encoding.options.split(' '),
      unfinished,
    ]);
    renameSync(unfinished, output);
    return output;
  });
}
