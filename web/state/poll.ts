const LOOK_EVERY_MS = 200;
const MOST_FAILURES_IN_A_ROW = 10;

/**
 * It polls, since the feed stands still in a hidden tab. A few failures are forgiven, since a reload cuts off the
 * request that is under way and that must not end the work.
 */
export async function poll<Value>(read: () => Promise<Value>, done: (value: Value) => boolean): Promise<Value> {
  for (let failures = 0; ; await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS))) {
    try {
      const value = await read();
      if (done(value)) return value;
      failures = 0;
    } catch (failure) {
      if (++failures === MOST_FAILURES_IN_A_ROW) throw failure;
    }
  }
}
