import { t } from "@lingui/core/macro";

/** One fact in six languages. The translations are a model's. */
export const LANGUAGES = [
  [t`English`, "The Earth goes around the Sun once a year."],
  [t`Spanish`, "La Tierra da una vuelta al Sol una vez al año."],
  [t`Chinese`, "地球每年绕太阳转一圈。"],
  [t`French`, "La Terre fait le tour du Soleil une fois par an."],
  [t`Hindi`, "पृथ्वी साल में एक बार सूर्य का चक्कर लगाती है।"],
  [t`Tamil`, "பூமி ஆண்டுக்கு ஒருமுறை சூரியனைச் சுற்றி வருகிறது."],
] as const;

export const SAMPLES = [
  ...LANGUAGES,
  [t`Numbers`, "Which is larger, 3.35 or 3.4? And what is 1234567 + 1000?"],
  [t`Code`, 'def greet(name):\n    return f"Hello, {name}!"'],
  [t`Emoji`, "I 🧡 pizza 🍕 and astronauts 👩🏽‍🚀"],
  [t`One word, four ways`, "strawberry Strawberry STRAWBERRY strawberry"],
] as const;
