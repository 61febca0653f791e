#!/bin/sh
# Usage: lint.sh [--fix | --changed-since COMMIT]
# Runs every formatter and checker. With --fix it only formats. The Makefile puts the tools on PATH.
# What has passed is remembered in build/lint, by its content.
set -eu
if [ "${1:-}" = --changed-since ]; then
  files=$(git diff --name-only --diff-filter=d "$2" && git ls-files --others --exclude-standard)
else
  files=$(find web src tests scripts benchmarks -type f ! -name schema.d.ts | sort && ls *.config.*)
fi

# Runs a command on those of the files whose names match, if there are any.
on() {
  matching=$(echo "$files" | grep -E "$1") || return 0
  shift
  "$@" $matching
}
cpp='^(src|tests|benchmarks)/.*\.(cpp|h)$'
page='/.*\.(tsx?|css|html)$'

if [ "${1:-}" = --fix ]; then
  on "$cpp" clang-format -i
  on '\.py$' ruff format --quiet
  on "$page" npx prettier --log-level=warn --write
  exit
fi

# ESLint's own cache is by file, and misses a finding that a change in another file's types brings.
eslint_unless_passed() {
  stamp=build/lint/eslint-$({ echo "$@" && cat "$@" $typed package-lock.json tsconfig.json eslint.config.js .browserslistrc; } | git hash-object --stdin)
  [ -e "$stamp" ] || { npx eslint --max-warnings=0 "$@" && touch "$stamp"; }
}
typed=$(find web src scripts benchmarks -name '*.ts' -o -name '*.tsx')

mkdir -p build/lint
status=0
on "$cpp" clang-format --dry-run --Werror || status=1
on '\.py$' ruff format --quiet --check || status=1
on '\.py$' ruff check --quiet || status=1
on "$page" npx prettier --log-level=warn --check --cache --cache-strategy=content --cache-location=build/lint/prettier || status=1
on '\.(tsx?|js)$' eslint_unless_passed || status=1
# Each message in the code must be in each language's file. A test checks that it is translated there.
on '^web/.*\.tsx?$' sh -c 'npx lingui check sync --clean --workers 1' || status=1
# A change in one file can break the types of another.
on '\.tsx?$|openapi\.yaml$' sh -c 'npx tsc --incremental --tsBuildInfoFile build/lint/tsc' || status=1
on "$cpp" python scripts/tidy.py || status=1
exit $status
