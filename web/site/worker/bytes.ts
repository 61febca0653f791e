export type Bytes = Uint8Array<ArrayBuffer>;
export type Value = Uint8Array | string;

const encoder = new TextEncoder();
// A byte-order mark is text like any other here.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const textOf = (bytes: Uint8Array | undefined): string => decoder.decode(bytes);
export const bytesOf = (value: Value): Uint8Array => (typeof value === "string" ? encoder.encode(value) : value);

/** src/browser/host.h describes this form. */
export function join(values: Value[]): Bytes {
  const strings = values.map(bytesOf);
  const joined = new Uint8Array(strings.reduce((size, { length }) => size + 4 + length, 0));
  const view = new DataView(joined.buffer);
  let at = 0;
  for (const string of strings) {
    view.setUint32(at, string.length, true);
    joined.set(string, at + 4);
    at += 4 + string.length;
  }
  return joined;
}

export function split(joined: Bytes): Bytes[] {
  const view = new DataView(joined.buffer, joined.byteOffset);
  const strings = [];
  for (let at = 0; at < joined.length;) {
    const end = at + 4 + view.getUint32(at, true);
    strings.push(joined.subarray(at + 4, end));
    at = end;
  }
  return strings;
}

/** Turns rising places in a JavaScript string into places in its UTF-8, as 32-bit numbers. */
export function bytePlaces(text: string, places: number[]): Uint8Array {
  let [unit, byte] = [0, 0];
  const inBytes = Uint32Array.from(places, (place) => {
    for (; unit < place; ++unit) {
      const code = text.charCodeAt(unit);
      const isHalfOfAPair = code >= 0xd800 && code < 0xe000;
      byte += code < 0x80 ? 1 : code < 0x800 || isHalfOfAPair ? 2 : 3;
    }
    return byte;
  });
  return new Uint8Array(inBytes.buffer);
}
