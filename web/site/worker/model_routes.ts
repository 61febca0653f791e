// The routes that list and switch models, which the program that owns the API must bring, and the site's own.
import type { Schemas } from "../../api/transport";
import { bytes } from "../../shared/format";
import { NEEDS_CONSENT, type Reply, type WorkerRequest } from "../../api/workerMessages";
import { textOf } from "./bytes";
import { Refusal } from "./core";
import type { Choice, Models } from "./models";

export const json = (body: object = {}, status = 200): Reply => ({
  status,
  contentType: "application/json",
  body: JSON.stringify(body),
});

function choiceIn({ body }: WorkerRequest): Choice {
  const { name, precision } = JSON.parse(textOf(new Uint8Array(body as ArrayBuffer))) as Schemas["SwitchRequest"];
  return { name: name ?? "", precision };
}

export function modelRoutes(models: Models): Record<string, (request: WorkerRequest) => Promise<Reply> | Reply> {
  async function switchTo(choice: Choice | undefined, { query }: WorkerRequest): Promise<Reply> {
    if (!choice) throw new Refusal("This site offers no model now. Open a GGUF file, or try again later.");
    if (!models.find(choice.name) && !models.listed(choice.name))
      throw new Refusal(`This site does not have ${choice.name}. The program can run it.`);
    models.requireRoom(choice.name);
    const missing = await models.missing(choice.name);
    if (missing > 0 && !new URLSearchParams(query).has("agreed"))
      return json({ error: `${choice.name} is a download of ${bytes(missing)}.` }, NEEDS_CONSENT);
    models.switchTo(choice);
    return json();
  }

  return {
    async "POST /api/model"(request) {
      if (!models.find(choiceIn(request).name)) await models.refresh();
      return switchTo(choiceIn(request), request);
    },
    "POST /api/model/retry": (request) => models.refresh().then(() => switchTo(models.usual(), request)),
    "POST /api/model/cancel": () => (models.cancel(), json()),
    async "GET /api/models"() {
      await models.refresh();
      const describe = (name: string): Schemas["ListedModel"] => ({
        name,
        where: models.find(name) ? "local" : "download",
        gguf: Boolean(models.find(name)?.gguf ?? models.listed(name)?.gguf),
      });
      return json({ models: models.names().map(describe), problem: null, llama_server: false });
    },
    "POST /api/models/describe"(request) {
      const unknown = { weights: null, vocabulary: null, context: null, memory: null };
      return json({
        ...unknown,
        ...models.listed(choiceIn(request).name)?.facts,
        fits: null,
        tokens_per_second: null,
        problem: null,
      });
    },
    async "GET /site/usual-model"() {
      await models.refresh();
      const name = models.usual()?.name;
      return json(name === undefined ? { name: null } : { name, missing: await models.missing(name) });
    },
    "POST /site/open-files": ({ body }) => (models.openFiles(body as File[]), json()),
    "POST /site/remove-model": (request) => models.remove(choiceIn(request).name).then(() => json()),
  };
}
