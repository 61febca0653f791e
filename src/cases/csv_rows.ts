// Cuts a CSV file into rows with Papa Parse. rows.cpp runs this script in a sandbox.
import Papa from "papaparse";

interface Row {
  /** Where the row starts, counting from 1. */
  line: number;
  cells: string[];
  strayQuote: boolean;
}

// Papa Parse may read to the end of the file for each stray quote.
const MOST_STRAY_QUOTES = 50;

/** Spreadsheets differ by country, so the headings say what parts two cells, and whether a space follows it. */
const separatorOf = (text: string): string => /^[^,;\t\n]*([,;\t] ?)/.exec(text)?.[1] ?? ",";

/** Two stray quotes make one valid cell of several rows. Each line then has all its cells, unlike one of prose. */
function looksLikeRows(lines: string[], separator: string, columns: number): boolean {
  const isRow = (line: string): boolean => {
    const cells = line.split(separator);
    return cells.length === columns && cells.slice(1).every((cell) => /^\S/.test(cell));
  };
  return columns > 1 && lines.length > 1 && !separator.endsWith(" ") && lines.every(isRow);
}

/** People who put a space after each separator often leave it out before a quote. */
function withSpacesBeforeQuotes(text: string, separator: string): string {
  const mark = separator.charAt(0);
  const quotedCell = new RegExp(`(^|${mark} ?)("[^"]*(?:""[^"]*)*")(?=${mark}|$)`, "gm");
  return text.replaceAll(quotedCell, (_, before: string, cell: string) => (before && separator) + cell);
}

function readRows(file: string): Row[] {
  let rest = file.replaceAll(/\r\n?/g, "\n");
  const separator = separatorOf(rest);
  if (separator.endsWith(" ")) rest = withSpacesBeforeQuotes(rest, separator);
  const rows: Row[] = [];
  let line = 1;
  for (let strays = 0; rest; strays++) {
    if (strays > MOST_STRAY_QUOTES) throw new Error(`more than ${MOST_STRAY_QUOTES} rows have a stray quote`);
    const text = rest;
    let start = 0;
    rest = "";
    Papa.parse<string[]>(text, {
      delimiter: separator,
      newline: "\n",
      step({ data: cells, errors, meta }, parser) {
        const lines = text.slice(start, meta.cursor).replace(/\n$/, "").split("\n");
        const strayQuote = errors.length > 0 || looksLikeRows(lines, separator, rows[0]?.cells.length ?? 0);
        if (strayQuote || cells.some((cell) => cell.trim())) rows.push({ line, cells, strayQuote });
        line += strayQuote ? 1 : lines.length;
        // Only the line with the quote is lost. Reading starts again on the next one.
        if (strayQuote) {
          rest = text.slice(start + (lines[0] ?? "").length + 1);
          parser.abort();
        }
        start = meta.cursor;
      },
    });
  }
  return rows;
}

Object.assign(globalThis, { rows: (file: string) => JSON.stringify(readRows(file)) });
