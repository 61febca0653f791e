#!/bin/sh
# Runs every formatter and checker. With --fix it only formats. `make lint` and `make format` put the tools on PATH.
set -eu
cpp=$(find src tests benchmarks -name '*.cpp' -o -name '*.h')
scripts='{web,src,tests,scripts,benchmarks}/**/*.{ts,tsx,css,html}'

if [ "${1:-}" = --fix ]; then
  clang-format -i $cpp
  ruff format --quiet
  npx prettier --log-level=warn --write "$scripts"
  exit
fi

clang-format --dry-run --Werror $cpp
ruff format --quiet --check
ruff check --quiet
npx prettier --log-level=warn --check "$scripts"
npx eslint --max-warnings=0
npx tsc
python scripts/tidy.py
