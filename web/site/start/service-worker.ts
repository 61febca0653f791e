// Adds the two headers that threads need, and answers from the cache that offline.ts fills.

interface FetchEvent extends Event {
  request: Request;
  respondWith: (response: Promise<Response>) => void;
}

// A network may connect and never answer, as a school's does before its user has signed in.
const PATIENCE_MS = 2500;

const { scope } = (self as unknown as { registration: ServiceWorkerRegistration }).registration;
const fromCache = (url: string): Promise<Response | undefined> =>
  caches.match(url, { cacheName: scope, ignoreSearch: true, ignoreVary: true }).catch(() => undefined);

async function find(request: Request): Promise<Response> {
  // Their names change with their contents.
  if (request.url.startsWith(`${scope}assets/`)) return (await fromCache(request.url)) ?? fetch(request);
  const coming = fetch(request).catch(() => Response.error());
  const kept = await fromCache(request.mode === "navigate" ? scope : request.url);
  if (!kept) return coming;
  const late = new Promise<Response>((give) => setTimeout(() => give(kept), PATIENCE_MS));
  const fresh = await Promise.race([coming, late]);
  return fresh.ok || fresh.type === "opaqueredirect" ? fresh : kept;
}

async function isolated(request: Request): Promise<Response> {
  const response = await find(request);
  if (response.status === 0) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { status: response.status, headers });
}

addEventListener("fetch", (event) => {
  const { request } = event as FetchEvent;
  if (request.url.startsWith(scope) && !request.url.startsWith(`${scope}model/`))
    (event as FetchEvent).respondWith(isolated(request));
});

export {};
