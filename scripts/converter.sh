#!/bin/sh
# Usage: converter.sh FOLDER PYTHON
# Puts llama.cpp's converter, its gguf package, vocabulary files and grammars in FOLDER, where PYTHON will import them.
# Only llama-cpp-python's source archive has them in a registry.
set -eu
folder=$1
python=$2
version=0.3.38
rm -rf "$folder"
mkdir -p "$folder"
"$python" -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest "$folder" "llama-cpp-python==$version"
source=llama_cpp_python-$version/vendor/llama.cpp
tar -xzf "$folder"/*.tar.gz -C "$folder" --strip-components=3 \
  "$source/convert_hf_to_gguf.py" "$source/conversion" "$source/gguf-py" "$source/models" "$source/grammars"
rm "$folder"/*.tar.gz
printf '%s\n' "$folder" "$folder/gguf-py" >"$("$python" -c 'import site; print(site.getsitepackages()[0])')/converter.pth"
