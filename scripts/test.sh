#!/bin/sh
# Runs the usual checks on a finished test build. `make test` calls this script with the tools on PATH.
# The Python tests often wait, so the linters and the site's compiler work beside them, at the lowest priority. The
# browser tests run alone, since any other work slows them threefold.
set -u
status=0
step() {
  started=$(date +%s)
  "$@" || { status=1 && echo "FAILED: $*"; }
  echo "$(($(date +%s) - started)) s: $*"
}
pytest() {
  OMP_NUM_THREADS=1 .deps/test/bin/python -m pytest -q "$@"
}

# Each has stretches that use one core, so they run side by side.
nice -n 19 make --assume-old=test-build lint >build/lint.log 2>&1 &
linters=$!
nice -n 19 make --assume-old=test-build site-modules ONLY_MODULE=threads >build/site-modules.log 2>&1 &
compiler=$!

step sh scripts/platforms.sh
step build/unit_tests --gtest_brief=1
step pytest --numprocesses=3 --dist=loadfile --ignore=tests/install
step wait $linters
step wait $compiler
cat build/lint.log build/site-modules.log
step npx vitest run

# This rewrites the page's types, so it must not run beside the linters.
step make site ONLY_MODULE=threads
step env SITE=build/partial-site ONE_HOMEWORK=1 npx vitest run tests/site/released.test.ts tests/site/homework.test.ts
step pytest tests/install
exit $status
