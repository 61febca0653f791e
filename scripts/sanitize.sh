#!/bin/sh
# Usage: sanitize.sh address|thread [PYTEST ARGUMENTS]
# Runs the tests on that build. It fails on any report, also from a program that a test expects to fail.
set -u
export SEEIT_BUILD="build/$1"
shift
reports="$PWD/$SEEIT_BUILD/reports"
rm -rf "$reports" && mkdir "$reports"
options="log_path=$reports/report:abort_on_error=1:print_stacktrace=1"
export ASAN_OPTIONS="$options" UBSAN_OPTIONS="$options" TSAN_OPTIONS="$options"

status=0
"$SEEIT_BUILD/unit_tests" --gtest_brief=1 || status=1
.deps/test/bin/python -m pytest -q -m "not unsanitized and not large" "$@" || status=1
for report in "$reports"/*; do
  [ -e "$report" ] && cat "$report" && status=1
done
exit $status
