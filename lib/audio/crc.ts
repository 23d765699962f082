/** A checksum that takes each byte's high bit first and starts from zero, as FLAC's and Ogg's do. */
export function crcOf(bits: number, polynomial: number): (bytes: Uint8Array, before?: number) => number {
  // Every width is kept in the high bits of 32, so that one loop serves all.
  const table = new Int32Array(256).map((_, byte) => {
    let crc = byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? polynomial << (32 - bits) : 0);
    return crc;
  });
  return (bytes, before = 0) => {
    let crc = before << (32 - bits);
    for (let i = 0; i < bytes.length; i++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[i]];
    return crc >>> (32 - bits);
  };
}
