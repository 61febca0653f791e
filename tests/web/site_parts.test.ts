// The site's own rules that need neither a browser nor its build. tests/site/ has the rest.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

import { expect, test } from "vitest";

import { invitationIn, lessonFields, questionFields } from "../../web/state/links.ts";
import { bytePlaces, join, split } from "../../web/site/worker/bytes.ts";
import { CHUNK_BYTES, downloadPart, type Shelf } from "../../web/site/worker/download.ts";
import { translated } from "../../web/site/worker/text.ts";
import { filesIn } from "../../scripts/embedded-files.ts";

const hashOf = (fields: Record<string, string>): string => `#${new URLSearchParams(fields)}`;

test("a link gives back the question or the lesson that went into it, and a damaged one says so", () => {
  const question = {
    ask: "1 + 1 & #2 = 100%? 東京\n",
    dials: { temperature: 1.5 },
    seed: 0,
    system: "",
    raw: true,
    after: [["A", "B"]],
  };
  expect(invitationIn(hashOf(questionFields(question)))).toEqual(question);
  const lesson = JSON.stringify({ title: "Zoë's homework", steps: Array(50).fill({ say: "Why? 🍕" }) });
  const link = hashOf(lessonFields(lesson));
  expect(invitationIn(link)).toEqual({ lesson, title: "Zoë's homework" });
  for (const damaged of [link.slice(0, -9), "#ask=Hi&dials={", "#ask=Hi&dials=[]", "#ask=Hi&seed=x", "#lesson=%%"])
    expect(invitationIn(damaged)).toEqual({ problem: expect.stringContaining("cut off or damaged") });
  expect(invitationIn("#lab=tokens&text=ask")).toBeUndefined();
  expect(() => lessonFields("x".repeat(2 ** 20 + 1))).toThrow("at most 1 MiB");
});

test("strings cross to the core whole, and places are counted in bytes", () => {
  expect(split(join(["", "é\0", Uint8Array.of(255)])).map((bytes) => [...bytes])).toEqual([[], [0xc3, 0xa9, 0], [255]]);
  expect([...new Uint32Array(bytePlaces("aé東🍕b", [0, 1, 2, 3, 5, 6]).buffer)]).toEqual([0, 1, 3, 6, 10, 11]);
});

test("every pattern that the core spells out can run in a browser", () => {
  const literal = /R"\((.*?)\)"|"((?:[^"\\]|\\.)*)"/gs;
  const patterns = filesIn("src")
    .filter((path) => path.endsWith(".cpp") && !/src\/(cli|server|hub|engine\/served)\//.test(path))
    .flatMap((path) => [...readFileSync(path, "utf8").matchAll(/const Regex \w+\(\s*(R?".*?")\);\n/gs)])
    .map(([, source]) =>
      [...source.matchAll(literal)].map(([, raw, plain]) => raw ?? JSON.parse(`"${plain}"`)).join(""),
    );
  expect(patterns.length).toBeGreaterThan(40);
  for (const pattern of patterns) {
    expect(pattern).not.toContain("\\K");
    expect(() => translated(pattern), pattern).not.toThrow();
  }
  expect("a\n- b".match(translated(String.raw`(?m)^- \w$`))).toEqual(["- b"]);
  expect("a\nb".match(translated("^b"))).toBeNull();
  expect("I'LL ٣ naïve".match(translated(String.raw`(?i:'ll)|\d|\bna\w++`))).toEqual(["'LL", "٣", "naïve"]);
});

const FILE = Buffer.from(Uint32Array.from({ length: CHUNK_BYTES / 2 + 9 }, (_, at) => at).buffer);
const PART = { url: "part", size: FILE.length, sha256: createHash("sha256").update(FILE).digest("hex") };

/** Tries the download once for each of the server's ways to answer, and gives what was said and what was kept. */
async function download(...answers: RequestListener[]) {
  let chunks: Blob[] = [];
  const shelf: Shelf = {
    chunks: async () => chunks,
    put: async (_part, index, chunk) => void (chunks[index] = chunk),
    drop: async () => void (chunks = []),
  };
  const server = createServer((request, response) => answers.shift()?.(request, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const said: unknown[] = [];
  const watcher = {
    signal: new AbortController().signal,
    onProgress: (_: number, queued) => queued && said.push(queued),
  };
  while (answers.length > 0) await downloadPart(PART, base, shelf, watcher).catch(({ message }) => said.push(message));
  server.close().closeAllConnections();
  return { said, isWhole: FILE.equals(Buffer.from(await new Blob(chunks).arrayBuffer())), chunks: chunks.length };
}

const cutOff: RequestListener = (_, response) => response.end(FILE.subarray(0, CHUNK_BYTES + 5));
const whole: RequestListener = (_, response) => response.end(FILE);

const from =
  (start: number): RequestListener =>
  ({ headers }, response) =>
    response.writeHead(headers.range === `bytes=${start}-${FILE.length - 1}` ? 206 : 500).end(FILE.subarray(start));

test("a download that breaks off goes on by itself, whether or not the host knows ranges", async () => {
  for (const second of [from(CHUNK_BYTES + 5), whole])
    expect(await download(cutOff, second)).toEqual({ said: [], isWhole: true, chunks: 3 });
});

test("a second try goes on from the last whole chunk", async () => {
  expect(await download(cutOff, (_, response) => response.writeHead(403).end(), from(CHUNK_BYTES))).toEqual({
    said: [expect.stringContaining("status 403")],
    isWhole: true,
    chunks: 3,
  });
});

test("a damaged download is dropped, a refusal is named, and a queue is waited out", async () => {
  const damaged: RequestListener = (_, response) => response.end(Buffer.from(FILE).fill(7, 100, 101));
  expect(await download(damaged)).toEqual({ said: [expect.stringContaining("is damaged")], isWhole: false, chunks: 0 });
  expect((await download((_, response) => response.writeHead(404).end())).said).toEqual([
    expect.stringContaining("status 404"),
  ]);
  const queued: RequestListener = (_, response) =>
    response.writeHead(503, { "Retry-After": "0.01" }).end('{"ahead":3,"seconds":40}');
  expect(await download(queued, whole)).toEqual({ said: [{ ahead: 3, seconds: 40 }], isWhole: true, chunks: 3 });
});
