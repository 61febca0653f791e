import process from "node:process";

import { defineConfig } from "vitest/config";

export default defineConfig({
  // The browser tests run a real model, so files take turns.
  test: { include: [process.env.SILLYTAVERN ? "tests/peers/*.test.ts" : "tests/web/*.test.ts"], fileParallelism: false, testTimeout: 120_000, hookTimeout: 600_000, expect: { poll: { timeout: 60_000 } } },
});
