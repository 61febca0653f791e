// The site's own requests to its worker, which the program has no need of.
import { core, type Read } from "./transport";
import { askWorker } from "./worker";

export interface UsualModel {
  /** Null if the site offers no model. */
  name?: string | null;
  /** The bytes that are still to be downloaded. */
  missing?: number;
}

async function replyTo<Reply>(coming: Promise<Response>): Promise<Reply> {
  const response = await coming;
  const reply = (await response.json()) as Reply & { error: string };
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

const send = <Reply>(method: string, path: string, body?: string): Promise<Reply> =>
  replyTo(core.fetch(new Request(path, { method, body: body ?? null })));

export const siteApi = {
  usualModel: (): Read<UsualModel> => ({ queryKey: ["usual model"], queryFn: () => send("GET", "/site/usual-model") }),
  /** For a button that has said the size. */
  loadUsualModel: () => send("POST", "/api/model/retry?agreed"),
  openFiles: (files: File[]) => replyTo(askWorker("POST", "/site/open-files", "", files)),
  removeModel: (name: string) => send("POST", "/site/remove-model", JSON.stringify({ name })),
};
