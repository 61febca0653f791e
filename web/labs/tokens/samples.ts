/** One fact in four languages. The translations are a model's. */
export const LANGUAGES = [
  ["English", "The Earth goes around the Sun once a year."],
  ["French", "La Terre fait le tour du Soleil une fois par an."],
  ["Hindi", "पृथ्वी साल में एक बार सूर्य का चक्कर लगाती है।"],
  ["Tamil", "பூமி ஆண்டுக்கு ஒருமுறை சூரியனைச் சுற்றி வருகிறது."],
] as const;

export const SAMPLES = [
  ...LANGUAGES,
  ["Numbers", "Which is larger, 3.35 or 3.4? And what is 1234567 + 1000?"],
  ["Code", 'def greet(name):\n    return f"Hello, {name}!"'],
  ["Emoji", "I 🧡 pizza 🍕 and astronauts 👩🏽‍🚀"],
  ["One word, four ways", "strawberry Strawberry STRAWBERRY strawberry"],
] as const;
