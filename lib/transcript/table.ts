import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../call/errors.js';
import { decodeText } from './text.js';

export interface Row {
  /** The row's number as a spreadsheet shows it. */
  line: number;
  /** Trimmed, by column name in lower case. A column that the row stops short of is empty. */
  cells: Record<string, string>;
}

export interface TableOptions {
  /** Opens each error's sentence, as in "The manifest a.csv". */
  subject: string;
  /** Lower-case names that the header row must have. Of an inner list, any one will do. */
  required: (string | string[])[];
  /** Other names that users give to a column, in lower case, each with the name that it stands for. */
  aliases?: ReadonlyMap<string, string>;
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 50;

/** Reads CSV as spreadsheets save it: any delimiter, a BOM, rows above the header, empty rows, any letter case. */
export function readTable(bytes: Uint8Array, options: TableOptions): Row[] {
  const text = decodeText(bytes, options.subject);
  const { columns, delimiter, line: headerLine } = findHeader(text, options);
  const repeated = columns.find((name, index) => name && columns.indexOf(name) !== index);
  if (repeated)
    throw new InputError(`${options.subject} has two "${repeated}" columns. Remove or rename one.`);

  const rows: Row[] = [];
  for (const [index, record] of parseRecords(text, delimiter, headerLine + 1, options.subject).entries()) {
    const values = record.map((value) => value.trim());
    const line = headerLine + 1 + index;
    if (values.every((value) => value === '')) continue;
    // Joining two exports leaves the second one's header among the rows.
    if (columns.every((name, at) => columnName(values[at] ?? '', options) === name)) continue;
    if (values.slice(columns.length).some(Boolean)) {
      throw new InputError(
        `${options.subject} has more cells in row ${line} than its header has columns. ` +
          'Put double quotes around a cell that contains the delimiter.',
      );
    }
    rows.push({ line, cells: Object.fromEntries(columns.map((name, at) => [name, values[at] ?? ''])) });
  }
  return rows;
}

function columnName(cell: string, { aliases }: TableOptions): string {
  const name = cell.trim().toLowerCase();
  return aliases?.get(name.replace(/[^\p{L}\p{N}]/gu, '')) ?? name;
}

/** The header settles the delimiter too, since decimal commas and prose mislead any count of separators. */
function findHeader(text: string, options: TableOptions) {
  const wanted = options.required.map((names) => [names].flat());
  for (const [index, line] of text.split(/\r\n?|\n/, HEADER_SEARCH_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const columns = line
        .split(delimiter, 1000)
        .map((cell) => columnName(cell.replaceAll('"', ''), options));
      if (wanted.every((names) => names.some((name) => columns.includes(name)))) {
        return { columns, delimiter, line: index + 1 };
      }
    }
  }
  const list = wanted.map((names) => names.map((name) => `"${name}"`).join(' or ')).join(' and ');
  throw new InputError(`${options.subject} has no header row with the columns ${list}.`);
}

function parseRecords(text: string, delimiter: string, firstLine: number, subject: string): string[][] {
  const body = text.replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n?|\\n|$)){${firstLine - 1}}`), '');
  try {
    return parse(body, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The library's own message quotes the cell, and so is not passed on.
    throw new InputError(
      `${subject} has a double quote that is not closed, in row ${firstLine + Number(error.records)}.`,
    );
  }
}
