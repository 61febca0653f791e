// It is fetched with the first import, since only a card in YAML needs it.
import { isMap, isScalar, parseDocument } from "yaml";

import { textOf } from "./bytes";
import type { Services } from "./core";

export const yamlServices: Services = {
  yaml_fields(text) {
    const { contents, errors } = parseDocument(textOf(text), { schema: "failsafe", uniqueKeys: false });
    const [fault] = errors;
    if (fault)
      throw new Error(
        `The YAML cannot be read at line ${fault.linePos?.[0].line}: ${fault.message.split(" at line")[0]}.`,
      );
    const plain = (node: unknown): string => (isScalar(node) && typeof node.value === "string" ? node.value : "");
    return isMap(contents) ? contents.items.flatMap(({ key, value }) => [plain(key), plain(value)]) : [];
  },
};
