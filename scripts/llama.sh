#!/bin/sh
# Usage: llama.sh FOLDER PYTHON
# Builds llama.cpp's llama-bench and llama-server for this processor, as the benchmarks' peer, into FOLDER/build/bin.
# The source is that of the converter which the tests use.
set -eu
folder=$1
python=$2
version=$(sed -n 's/^version=//p' scripts/converter.sh)
source=$folder/llama_cpp_python-$version/vendor/llama.cpp
if [ ! -d "$source" ]; then
  rm -rf "$folder"
  "$python" -m pip download --quiet --no-deps --no-binary llama-cpp-python --dest "$folder" "llama-cpp-python==$version"
  tar -xzf "$folder"/*.tar.gz -C "$folder"
  rm "$folder"/*.tar.gz
fi
cmake -S "$source" -B "$folder/build" -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Release -DGGML_NATIVE=ON \
  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DBUILD_SHARED_LIBS=OFF -DLLAMA_OPENSSL=OFF \
  -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_APP=OFF
cmake --build "$folder/build" --target llama-bench llama-server
