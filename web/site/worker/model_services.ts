// What the core asks about models. src/browser/browser_models.cpp is the other end.
import { textOf } from "./bytes";
import type { Services } from "./core";
import type { Choice, Models } from "./models";

export function modelServices(models: Models): Services {
  function usual(): Choice {
    const choice = models.usual();
    if (!choice) throw new Error("This site offers no model now. Open a GGUF file, or try again later.");
    return choice;
  }
  const describe = (name: string): object => ({
    name,
    kept: models.isKept(name),
    open: Boolean(models.find(name)),
    gguf: Boolean(models.find(name)?.gguf ?? models.listed(name)?.gguf),
  });

  return {
    list_models: () => [JSON.stringify(models.names().map(describe))],
    model_facts: (name) => [JSON.stringify(models.listed(textOf(name))?.facts ?? {})],
    usual_model: () => [usual().name],
    // A model that is too large is refused without asking first.
    missing_bytes: (name) => [String(models.fits(textOf(name)) ? models.missing(textOf(name)) : 0)],
    switch_model: (name, precision) => (
      models.switchTo({ name: textOf(name), precision: textOf(precision) || null }),
      []
    ),
    load_usual_model: () => (models.switchTo(usual()), []),
    cancel_loading: () => (models.cancel(), []),
    find_model(name) {
      const found = models.find(textOf(name));
      if (!found) throw new Error(`${textOf(name)} is not in this browser yet. Switch to it once, under Models.`);
      return [JSON.stringify(found)];
    },
  };
}
