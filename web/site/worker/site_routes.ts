// The routes that only the site has. The core answers everything under /api/.
import type { Reply, WorkerRequest } from "../../api/workerMessages";
import { textOf } from "./bytes";
import type { Models } from "./models";

export const json = (body: object = {}, status = 200): Reply => ({
  status,
  contentType: "application/json",
  body: JSON.stringify(body),
});

const nameIn = ({ body }: WorkerRequest): string =>
  (JSON.parse(textOf(new Uint8Array(body as ArrayBuffer))) as { name: string }).name;

export function siteRoutes(models: Models): Record<string, (request: WorkerRequest) => Promise<Reply> | Reply> {
  return {
    async "GET /site/usual-model"() {
      await models.refresh();
      const name = models.usual()?.name;
      return json(name === undefined ? { name: null } : { name, missing: models.missing(name) });
    },
    "POST /site/open-files": ({ body }) => (models.openFiles(body as File[]), json()),
    "POST /site/remove-model": (request) => models.remove(nameIn(request)).then(() => json()),
  };
}
