export const MODELS_ODDS =
  "What the weights alone give each token, out of the whole vocabulary. No dial changes these.";
export const AFTER_THE_DIALS =
  "The chance that each token really had of being picked, once the dials had done their work.";
