import { workspace } from './kernels.js';

/** The product of `a`, rows × inner (or stored inner × rows when `transposed`), and `b`, inner × columns. */
export function multiply(a: Float32Array, b: Float32Array, inner: number, transposed = false): Float32Array {
  const rows = a.length / inner;
  const columns = b.length / inner;
  const { kernels, arrays } = workspace(b.length, rows * columns, a.length);
  const [right, product, left] = arrays;
  left.set(a);
  right.set(b);
  kernels.multiply(left.byteOffset, right.byteOffset, rows, inner, columns, transposed, product.byteOffset);
  return product.slice();
}
