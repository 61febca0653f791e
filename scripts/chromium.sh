#!/bin/sh
# Prints the path of a Chromium for the browser tests, and installs one if there is none. conda-forge has none.
# The headless shell comes first, because the full browser draws a window's own controls for every test.
set -eu
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium-headless-shell >&2 && [ "$(id -u)" = 0 ] &&
  grep -qs '^ID=debian' /etc/os-release; then
  (apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell fonts-noto-core) >&2 ||
    echo "Debian's headless shell could not be installed." >&2
fi
for name in "${CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome \
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
  if command -v "$name"; then exit; fi
done

npx playwright-core install chromium >&2
node -p 'require("playwright-core").chromium.executablePath()'
