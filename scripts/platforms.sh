#!/bin/sh
# Checks that conda-forge has all that the build needs on the other platforms that we promise. Nothing is installed.
set -u
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CONDA_OVERRIDE_GLIBC=2.34 CONDA_OVERRIDE_OSX=13.3
solves() {
  CONDA_SUBDIR=$1 sh scripts/environment.sh "$scratch/environment" "$2" --dry-run >"$scratch/log" 2>&1
}

# conda-forge has CMake for every platform, so a channel that lacks it is a partial mirror, which proves nothing.
printf 'channels: [conda-forge, nodefaults]\ndependencies: [cmake]\n' >"$scratch/cmake.yml"
status=0
for platform in ${PLATFORMS:-linux-aarch64 osx-arm64 osx-64}; do
  if solves "$platform" environments/build.yml; then
    echo "$platform: the build's environment solves."
  elif mv "$scratch/log" "$scratch/refusal" && solves "$platform" "$scratch/cmake.yml"; then
    cat "$scratch/refusal"
    status=1
  else
    echo "$platform: NOT CHECKED, since this mirror of conda-forge does not carry that platform."
  fi
done
exit $status
