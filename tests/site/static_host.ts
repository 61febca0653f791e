// A plain file server with the site in a folder of its own, and a second one that stands in for the model hub.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { extname, join } from "node:path";

export const SITE = process.env.SITE ?? "build/site";
const FOLDER = "/some/class/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const HUB_CACHE = process.env.HF_HUB_CACHE ?? join(process.env.HF_HOME ?? join(homedir(), ".cache/huggingface"), "hub");

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface StaticHost {
  link: string;
  /** Every request so far, to either server. */
  requests: { url: string; range: string | undefined; bytes: number }[];
  /** It may answer a request itself, and then gives true. */
  meddle: Handler;
  close: () => Promise<void>;
}

async function listen(handle: Handler): Promise<[Server, string]> {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return [server, `http://127.0.0.1:${(server.address() as AddressInfo).port}`];
}

/** The file that an address on the hub stands for. The program fetches it if the cache lacks it. */
function hubFile(url: string): string {
  const [, owner, name, , revision = "", file = ""] = url.split("/");
  const path = join(HUB_CACHE, `models--${owner}--${name}`, "snapshots", revision, file);
  if (!existsSync(path)) execFileSync("build/seeit", ["ask", "--model", `${owner}/${name}`, "--max-tokens", "1", "Hi"]);
  return path;
}

/** With `packed`, the site has the model that `seeit pack` has left in that folder. */
export async function startHost(packed?: string): Promise<StaticHost> {
  function send(request: IncomingMessage, response: ServerResponse, path: string, range?: string): void {
    const bytes = statSync(path, { throwIfNoEntry: false })?.size;
    host.requests.push({ url: request.url ?? "", range: request.headers.range, bytes: bytes ?? 0 });
    if (host.meddle(request, response) === true) return;
    if (bytes === undefined) return void response.writeHead(404).end();
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    const [start = 0, end = bytes - 1] = range?.match(/\d+/g)?.map(Number) ?? [];
    response.writeHead(range ? 206 : 200, { "Content-Type": type, "Content-Length": end + 1 - start });
    createReadStream(path, { start, end }).pipe(response);
  }
  const [hub, hubOrigin] = await listen((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*").setHeader("Access-Control-Allow-Headers", "range");
    if (request.method === "OPTIONS") return response.end();
    send(request, response, hubFile(request.url ?? ""), request.headers.range);
  });
  const [files, origin] = await listen((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "elsewhere";
    if (name !== "models.json")
      return send(request, response, join(packed && name.startsWith("model/") ? packed : SITE, name));
    const list = packed
      ? `[${readFileSync(join(packed, "model.json"), "utf8")}]`
      : readFileSync("web/site/hub_models.json", "utf8");
    return response.end(list.replaceAll("https://huggingface.co", hubOrigin));
  });
  const host: StaticHost = {
    link: origin + FOLDER,
    requests: [],
    meddle: () => false,
    async close() {
      for (const server of [hub, files].filter(({ listening }) => listening)) {
        server.close().closeAllConnections();
        await once(server, "close");
      }
    },
  };
  return host;
}
