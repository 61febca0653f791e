#!/bin/sh
# Runs every check on a finished test build. `make test` calls this script with the tools on PATH.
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

nice -n 19 make --keep-going --assume-old=test-build lint site-modules >build/beside-tests.log 2>&1 &
beside=$!

step sh scripts/platforms.sh
step build/unit_tests --gtest_brief=1
step pytest --numprocesses=3 --dist=loadfile --ignore=tests/install
step wait $beside
cat build/beside-tests.log
step npx vitest run

# The site is put together last, so that it does not appear in the middle of another test.
step make site
step env SITE=build/site ONE_HOMEWORK=1 npx vitest run tests/site/released.test.ts tests/site/homework.test.ts
step pytest tests/install
exit $status
