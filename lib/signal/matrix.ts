import { workspace } from './kernels.js';

/** A matrix read out of an array. Rows may overlap, which makes a convolution a plain product. */
export interface MatrixView {
  values: Float32Array | Int8Array;
  rows: number;
  columns: number;
  rowStep: number;
  columnStep: number;
}

export function transposed({ values, rows, columns, rowStep, columnStep }: MatrixView): MatrixView {
  return { values, rows: columns, columns: rows, rowStep: columnStep, columnStep: rowStep };
}

/** `b` and the product are stored row by row. Fastest when `b` has a multiple of 16 columns. */
export function multiply(a: MatrixView, b: Float32Array): Float32Array {
  const columns = b.length / a.columns;
  const { kernels, arrays } = workspace(b.length, a.rows * columns, a.values.length);
  const [right, product, left] = arrays;
  left.set(a.values);
  right.set(b);
  kernels.multiply(
    left.byteOffset,
    a.rows,
    a.rowStep,
    a.columns,
    a.columnStep,
    right.byteOffset,
    columns,
    product.byteOffset,
  );
  return product.slice();
}
