import { InputError } from '../call/errors.js';
import { type ByteReader, textOf, viewOf } from './reader.js';
import { damaged, type ForeignAudio } from './stream.js';

/** The boxes on the way to each track's codec. */
const ENTERED = ['moov', 'trak', 'mdia', 'minf', 'stbl'];
const MAX_BOXES = 10_000;

const CODEC_NAMES: Record<string, string> = {
  mp4a: 'AAC',
  alac: 'Apple Lossless',
  samr: 'AMR',
  sawb: 'AMR-WB',
  fLaC: 'FLAC',
  'ac-3': 'AC-3',
  'ec-3': 'E-AC-3',
};

/** Names the codec of an MP4, M4A, MOV or 3GP file. ffmpeg decodes them all. */
export async function openMp4(reader: ByteReader): Promise<ForeignAudio> {
  let hasTracks = false;
  let isSound = false;
  for (let count = 0; count < MAX_BOXES; count++) {
    const box = await reader.peek(24);
    if (box.length < 24) break;
    const type = textOf(box, 4, 8);
    const shortSize = viewOf(box).getUint32(0);
    const size = shortSize === 1 ? Number(viewOf(box).getBigUint64(8)) : shortSize;
    if (type === 'trak') [hasTracks, isSound] = [true, false];
    if (type === 'hdlr' && textOf(box, 16, 20) === 'soun') isSound = true;
    if (type === 'stsd' && isSound) {
      const code = textOf(box, 20, 24).replace(/[^\w-]/g, '');
      return { codec: `${CODEC_NAMES[code] ?? code} in MP4`, demuxer: 'mov' };
    }
    if (size < 8) break;
    reader.position += ENTERED.includes(type) ? 8 : size;
  }
  if (hasTracks) throw new InputError('The MP4 file has no audio track.');
  throw damaged('MP4', 'its index is missing, as happens when a recording or a copy is cut short');
}
