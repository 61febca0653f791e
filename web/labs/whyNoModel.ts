import type { Model } from "../api/types";

/** Why what needs the built-in engine is off, or an empty string. */
export function whyNoModel(model: Model | undefined): string {
  if (!model)
    return "This runs the model, so it opens once one is loaded. Labs 1 and 2, and the ceilings in lab 4, need none.";
  if (model.engine.every_score) return "";
  return `This needs every score and every layer, and ${model.engine.label} reports only its best guesses. Under Models, switch to one that is built in.`;
}
