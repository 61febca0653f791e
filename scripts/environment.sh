#!/bin/sh
# Usage: environment.sh FOLDER FILE [--dry-run]
# Makes FOLDER a conda environment with the packages that FILE pins.
set -eu
folder=$1
file=$2

for tool in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}" ""; do
  if [ -n "$tool" ] && command -v "$tool" >/dev/null 2>&1; then break; fi
done
if [ -z "$tool" ]; then
  cat >&2 <<TEXT
See It Think installs its compiler and libraries through micromamba, mamba or conda, and found none of them.
Get micromamba, which is one small file: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
Then run this command again. If you already have the libraries, docs/building.md shows how to use plain CMake.
TEXT
  exit 1
fi

echo "Installing $file into $folder with $tool" >&2
rm -rf "$folder"
"$tool" env create --yes --prefix "$folder" --file "$file" ${3:-}
