/** An encoded Protocol Buffers message, kept in pieces so that nesting never copies a large tensor. */
export type Message = Uint8Array[];

const VARINT = 0;
const LENGTH_DELIMITED = 2;
const FIXED_32 = 5;

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

export function integerField(field: number, value: number): Message {
  return [varint(field * 8 + VARINT), varint(value)];
}

export function floatField(field: number, value: number): Message {
  return [varint(field * 8 + FIXED_32), new Uint8Array(Float32Array.of(value).buffer)];
}

export function messageField(field: number, ...parts: Message[]): Message {
  const pieces = parts.flat();
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return [varint(field * 8 + LENGTH_DELIMITED), varint(length), ...pieces];
}

export function textField(field: number, text: string): Message {
  return messageField(field, [Buffer.from(text)]);
}
