import { t } from "@lingui/core/macro";

export const MODELS_ODDS = t`What the weights alone give each token, out of the whole vocabulary. No dial changes these.`;
export const AFTER_THE_DIALS = t`The chance that each token really had of being picked, once the dials had done their work.`;
