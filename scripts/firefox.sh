#!/bin/sh
# Prints the path of a stock Firefox for `make test-firefox`. On Debian it installs one if there is none.
set -eu
for name in "${FIREFOX:-firefox-esr}" firefox /Applications/Firefox.app/Contents/MacOS/firefox; do
  if command -v "$name"; then exit; fi
done

if [ "$(id -u)" != 0 ] || ! grep -qs '^ID=debian' /etc/os-release; then
  echo "There is no Firefox here. Install it, or set FIREFOX to its path." >&2
  exit 1
fi
(apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq firefox-esr fonts-noto-core) >&2
command -v firefox-esr
