#!/bin/sh
# Prints the path of a Chromium for the browser tests, and installs one if there is none. conda-forge has none.
set -eu
for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome \
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
  if command -v "$name"; then exit; fi
done

if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
  (apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-core) >&2
  command -v chromium
else
  npx playwright-core install chromium >&2
  node -p 'require("playwright-core").chromium.executablePath()'
fi
