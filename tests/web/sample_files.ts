// Files of the kinds that a roleplayer imports.
import { crc32, deflateSync } from "node:zlib";

export const json = (content: unknown): Buffer => Buffer.from(JSON.stringify(content));

export function pngCard(data: object): Buffer {
  const chunk = (type: string, bytes: Buffer): Buffer => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), bytes, Buffer.alloc(4)]);
    framed.writeUInt32BE(bytes.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010802000000", "hex")),
    chunk("IDAT", deflateSync(Buffer.from([0, 128, 64, 32]))),
    chunk("tEXt", Buffer.from(`chara\0${json({ spec: "chara_card_v2", data }).toString("base64")}`)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export const LOREBOOK = json({
  entries: {
    0: { key: ["tower"], comment: "The tower", content: "The tower clock stopped in 1911.", order: 2 },
    1: { key: ["tower"], comment: "Its history", content: "Long ago. ".repeat(400), order: 1 },
    2: { key: ["river"], comment: "The river", content: "It floods." },
  },
});

export const CHAT = Buffer.from(
  [
    { chat_metadata: {} },
    { name: "Ann", is_user: true, mes: "Hi." },
    { name: "Tock", mes: "Welcome!", swipes: ["Hello!", "Welcome!"], swipe_id: 1 },
  ]
    .map((line) => JSON.stringify(line))
    .join("\n"),
);
