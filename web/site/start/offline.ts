// What the service worker is for: threads on a host that sends no headers, and working with no network.
import { keep, recall } from "../../device/storage";

const RELOADED = "reloaded for threads";
const PATIENCE_MS = 2000;

/** The headers count only for a page that came through the service worker, so a first visit reloads once. */
export async function isolate(base: string): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const ready = navigator.serviceWorker.register(`${base}service-worker.js`).then(
    () => navigator.serviceWorker.ready,
    () => undefined,
  );
  if (crossOriginIsolated || recall("sessionStorage", RELOADED)) return keep("sessionStorage", RELOADED, "");
  if (!(await Promise.race([ready, new Promise((give) => setTimeout(give, PATIENCE_MS))]))) return;
  keep("sessionStorage", RELOADED, "true");
  if (!recall("sessionStorage", RELOADED)) return;
  location.reload();
  await new Promise(() => undefined);
}

/** Copies this version of the site into the cache that the service worker reads, and drops older ones. */
export async function keepForOffline(base: string): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  try {
    const cache = await caches.open(base);
    const names = (await (await fetch(`${base}files.json`, { cache: "no-cache" })).json()) as string[];
    const assets = names.filter((name) => name.startsWith("assets/")).map((name) => base + name);
    const cached = (await cache.keys()).map(({ url }) => url);
    await cache.addAll(assets.filter((url) => !cached.includes(url)));
    const pages = [base, `${base}models.json`];
    await cache.addAll(pages.map((url) => new Request(url, { cache: "no-cache" })));
    for (const url of cached) if (!assets.includes(url) && !pages.includes(url)) await cache.delete(url);
  } catch {
    // With no network or no room, what the cache has stays as it is.
  }
}
