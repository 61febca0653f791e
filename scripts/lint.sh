#!/bin/sh
# Usage: lint.sh [--fix | --changed-since COMMIT]
# Runs every formatter and checker. With --fix it only formats. The Makefile puts the tools on PATH.
set -eu
if [ "${1:-}" = --changed-since ]; then
  files=$(git diff --name-only --diff-filter=d "$2" && git ls-files --others --exclude-standard)
else
  files=$(find web src tests scripts benchmarks -type f ! -name schema.d.ts && ls *.config.*)
fi

# Runs a command on those of the files whose names match, if there are any.
on() {
  matching=$(echo "$files" | grep -E "$1") || return 0
  shift
  "$@" $matching
}
cpp='\.(cpp|h)$'
page='/.*\.(tsx?|css|html)$'

if [ "${1:-}" = --fix ]; then
  on "$cpp" clang-format -i
  on '\.py$' ruff format --quiet
  on "$page" npx prettier --log-level=warn --write
  exit
fi

on "$cpp" clang-format --dry-run --Werror
on '\.py$' ruff format --quiet --check
on '\.py$' ruff check --quiet
on "$page" npx prettier --log-level=warn --check
on '\.(tsx?|js)$' npx eslint --max-warnings=0
# A change in one file can break the types of another.
on '\.tsx?$|openapi\.yaml$' sh -c 'npx tsc'
on "$cpp" python scripts/tidy.py
