// Bundles get this in place of codec-parser, which is under the LGPL 3. The Vorbis decoder imports that to find
// packets in Ogg, but callmood hands it packets ready-made, so only the names of their fields are needed.
export default class {}
export const [codecFrames, data, header, isLastPage, totalSamples, vorbisComments, vorbisSetup] =
  'codecFrames data header isLastPage totalSamples vorbisComments vorbisSetup'.split(' ');
