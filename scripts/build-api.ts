// What the build takes from docs/openapi.yaml: the page's types, and the fields that the server lets each route take.
import { readFileSync, writeFileSync } from "node:fs";

import { parseYaml } from "@redocly/openapi-core";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";

const source = new URL("../docs/openapi.yaml", import.meta.url);

interface Operation {
  requestBody?: { content?: { "application/json": { schema: { $ref: string } } } };
}

interface Description {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, { properties: object }> };
}

export async function writePageTypes(): Promise<void> {
  // A field that has a default may be left out of a request.
  const types = await openapiTS(source, { defaultNonNullable: false, silent: true });
  writeFileSync(new URL("../web/api/schema.d.ts", import.meta.url), COMMENT_HEADER + astToString(types));
}

/** The fields of each route's JSON body, under a name such as "POST /api/answers/{id}/branch". */
export function requestFields(): Record<string, string[]> {
  const { paths, components } = parseYaml(readFileSync(source, "utf8")) as Description;
  const fields: Record<string, string[]> = {};
  for (const [path, operations] of Object.entries(paths)) {
    if (!path.startsWith("/api/")) continue;
    for (const [method, { requestBody }] of Object.entries(operations)) {
      const name = requestBody?.content?.["application/json"].schema.$ref.split("/").at(-1) ?? "";
      const route = `${method.toUpperCase()} ${path.replaceAll(/{\w+}/g, "{id}")}`;
      fields[route] = Object.keys(components.schemas[name]?.properties ?? {});
    }
  }
  return fields;
}
