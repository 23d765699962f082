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

/**
 * `b` and the product are stored row by row. Fastest when `b` has a multiple of 16 columns. `biases` are added to
 * each row of the product, and values under `least` are then raised to it.
 */
export function multiply(
  a: MatrixView,
  b: Float32Array,
  biases?: Float32Array,
  least = -Infinity,
): Float32Array {
  const columns = b.length / a.columns;
  const { kernels, right, product, left, added } = workspace({
    right: b.length,
    product: a.rows * columns,
    left: a.values.length,
    added: columns,
  });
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
  if (biases) {
    added.set(biases);
    kernels.addBiases(product.byteOffset, a.rows, columns, added.byteOffset, least);
  }
  return product.slice();
}

/** Each column's mean, then each column's deviation. `columns` is a multiple of four. */
export function columnMoments(values: Float32Array, columns: number, varianceFloor: number): Float32Array {
  const { kernels, matrix, moments } = workspace({ matrix: values.length, moments: 2 * columns });
  matrix.set(values);
  kernels.columnMoments(
    matrix.byteOffset,
    values.length / columns,
    columns,
    varianceFloor,
    moments.byteOffset,
  );
  return moments.slice();
}
