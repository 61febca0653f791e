#!/bin/sh
# Builds the kernels' tests for 64-bit ARM, and runs them under qemu-user. That shows right results, not speed.
set -eu
tools=$PWD/.deps/neon
libraries=$PWD/.deps/neon-libraries
target=aarch64-conda-linux-gnu
out=build/neon
mkdir -p $out

compiler="clang++ --no-default-config --target=$target --sysroot=$tools/$target/sysroot --gcc-toolchain=$tools"
# These follow CMakeLists.txt. Highway keeps the variants of NEON that a processor may add.
flags="-std=c++20 -O2 -ffp-contract=off -DHWY_DISABLED_TARGETS=HWY_ALL_SVE -DHWY_SHARED_DEFINE -Isrc"
# The headers are the same for every processor.
flags="$flags -idirafter .deps/build/include"
export compiler flags out
printf '%s\n' tests/model/kernels_test.cpp src/model/kernels/*.cpp src/sampling/vector_math.cpp \
  src/model/block_form.cpp src/model/kv_cache.cpp src/model/matrix.cpp src/model/thread_pool.cpp |
  xargs -P "$(nproc)" -n 1 sh -c '$compiler $flags -c "$0" -o "$out/$(basename "$0").o"'
$compiler --ld-path="$tools/bin/$target-ld" $out/*.o -o $out/kernels_test -pthread -Wl,--allow-shlib-undefined \
  -L"$libraries/lib" -Wl,-rpath,"$libraries/lib" -lgtest_main -lgtest -lhwy -lhwy_contrib -lfmt
"$tools/bin/qemu-aarch64" -cpu max -L "$tools/$target/sysroot" $out/kernels_test --gtest_filter='*/NEON*'
