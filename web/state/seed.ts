export const newSeed = (): number => Math.floor(Math.random() * 1e6);
