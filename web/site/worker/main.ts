// The site's worker. It stands where the program's server does: it answers the API, and runs the core's main loop.
import { messageOf } from "../../api/messageOf";
import type { Reply, Start, ToPage, ToWorker, WorkerRequest } from "../../api/workerMessages";
import { fetchAssetNow, hasAsset } from "./assets";
import { type Bytes, textOf } from "./bytes";
import { claimShare, Refusal, type Services, startCore } from "./core";
import { openDatabase } from "./database";
import { formatServices } from "./formats";
import { grammarServices } from "./grammars";
import { Helper } from "./helper";
import { Keeper } from "./keeper";
import { modelServices } from "./model_services";
import { Models } from "./models";
import { outbox } from "./outbox";
import { json, siteRoutes } from "./site_routes";
import { openStorage } from "./storage";
import { textServices } from "./text";

interface Running {
  respond: (request: WorkerRequest) => Promise<Reply>;
  /** Stops the job that works on a reply. */
  abandon: (id: number) => void;
  leave: () => Promise<void>;
}

const MAY_SWITCH_MODEL = new Set(["/api/model", "/api/model/use", "/api/compare"]);

const tell = (message: ToPage): void => postMessage(message);

function stop(why: string | undefined): void {
  tell({ type: "stopped", why });
  close();
}

async function start({ base, threads }: Start): Promise<Running> {
  const share = claimShare(threads);
  const storage = await openStorage(base);
  const keeper = new Keeper(storage, {
    onProblem: (problem) => tell({ type: "storage", problem }),
    onOusted: () => stop(undefined),
  });
  const pass = outbox(
    (events) => tell({ type: "events", events }),
    () => keeper.save(),
  );
  // The requests whose replies a job is working on.
  const later = new Map<string, (reply: Bytes[]) => void>();
  function settle(id: string, reply: Bytes[]): [] {
    later.get(id)?.(reply);
    later.delete(id);
    return [];
  }
  const services: Services = {
    reply: (id, ...reply) => settle(textOf(id), reply),
    ...textServices,
    ...formatServices,
    ...grammarServices,
    events: (...events) => (pass(events.map(textOf)), []),
    limits: () => [String(share.threads), String(share.bytes)],
    embedded_file: (name) => [`embedded/${textOf(name)}`].filter(hasAsset).map(fetchAssetNow),
  };
  const [core, database] = await Promise.all([startCore(share, services), openDatabase(keeper.readDatabase())]);
  Object.assign(services, database.services);
  await keeper.attach(database, core.files);

  // Each step is a task of its own, so that requests get in between. A timer would wait 4 ms each time.
  const { port1, port2 } = new MessageChannel();
  let timer: number | undefined;
  let posted = false;
  function wake(): void {
    clearTimeout(timer);
    if (!posted) port2.postMessage((posted = true));
  }
  port1.onmessage = () => {
    posted = false;
    const changes = database.changes();
    const due = JSON.parse(textOf(core.call("work")[0])) as number | null;
    if (database.changes() !== changes) void keeper.save();
    if (due === 0) wake();
    else if (due !== null) timer = self.setTimeout(wake, due);
  };

  async function prepare(): Promise<void> {
    if (!services.open_sandbox) Object.assign(services, await (await import("./sandbox")).sandboxServices());
  }
  const models = new Models({ core, keeper, storage, base, memory: share.bytes, prepare, onChange: wake });
  Object.assign(services, modelServices(models));
  const ownRoutes = siteRoutes(models);
  await models.start();

  return {
    async respond(request) {
      const { method, path, body } = request;
      const own = ownRoutes[`${method} ${path}`];
      if (own) return own(request);
      if (method === "POST" && /imports?$/.test(path)) Object.assign(services, (await import("./yaml")).yamlServices);
      // Only a very large conversation needs this, so failing to fetch it stops nothing else.
      if (/\/(import|export)$/.test(path) && !services.unpack_after)
        Object.assign(services, await import("./zstandard").then((zstd) => zstd.zstandardServices()).catch(() => ({})));
      if (path === "/api/models" || path === "/api/model/retry") await models.refresh();
      else if (method === "POST" && MAY_SWITCH_MODEL.has(path)) await models.refresh({ reuseList: true });
      const query = [...new URLSearchParams(request.query)].flat();
      const sent = new Uint8Array(body as ArrayBuffer);
      const id = String(request.id);
      const atOnce = core.call("respond", id, method, path, sent, ...query);
      wake();
      const [status, type, bytes] =
        atOnce.length > 0 ? atOnce : await new Promise<Bytes[]>((resolve) => later.set(id, resolve));
      if (!status) return json({ error: "This work was stopped." }, 409);
      // As in the program, what a request has changed is stored when its reply comes.
      await keeper.save();
      return { status: Number(textOf(status)), contentType: textOf(type), body: bytes ?? "" };
    },
    abandon(id) {
      if (!later.has(String(id))) return;
      core.call("abandon", String(id));
      settle(String(id), []);
      wake();
    },
    async leave() {
      core.call("close");
      await keeper.save();
    },
  };
}

function breakDown(failure: unknown): void {
  const lacksMemory = failure instanceof RangeError && /memory|allocat/i.test(failure.message);
  stop(lacksMemory ? "There is too little memory for it. Close other tabs and programs." : messageOf(failure));
}

let running: Promise<Running> | undefined;

async function hear(message: ToWorker): Promise<void> {
  if (message.type === "helper") return Helper.all[message.index]?.onmessage?.(message);
  if (message.type === "start") running = start(message);
  const program = await running;
  if (message.type === "abandon") program?.abandon(message.id);
  if (message.type === "leave") await program?.leave().then(() => stop(undefined));
  if (message.type !== "request" || !program) return;
  const reply = await program.respond(message).catch((failure: unknown) => {
    if (failure instanceof WebAssembly.RuntimeError || failure instanceof RangeError) throw failure;
    return json({ error: messageOf(failure) }, failure instanceof Refusal ? 400 : 500);
  });
  tell({ type: "reply", id: message.id, ...reply });
}

// WebKit runs this file again when a later script imports from it. That copy must not displace this listener.
addEventListener("message", ({ data }: MessageEvent<ToWorker>) => void hear(data));
addEventListener("unhandledrejection", (event) => (event.preventDefault(), breakDown(event.reason)));
addEventListener("error", (event) => (event.preventDefault(), breakDown(event.error ?? event.message)));
