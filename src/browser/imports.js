/* global addToLibrary, Module */
// Emscripten links these in. web/site/worker/core.ts has their bodies.
addToLibrary({
  seeit_host_call: (joined, size) => Module.hostCall(joined, size),
  seeit_host_result: (into) => Module.hostResult(into),
});
