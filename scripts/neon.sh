#!/bin/sh
# Builds the kernels' tests for 64-bit ARM, and runs them under qemu-user. That shows right results, not speed.
set -eu
tools=$PWD/.deps/neon
libraries=$PWD/.deps/neon-libraries
target=aarch64-conda-linux-gnu
out=build/neon
gtest=${GTEST_SOURCE:-/usr/src/googletest/googletest}
[ -d "$gtest/src" ] || { echo "Install Debian's googletest, or set GTEST_SOURCE to its sources." >&2 && exit 1; }
mkdir -p $out

compiler="clang++ --no-default-config --target=$target --sysroot=$tools/$target/sysroot --gcc-toolchain=$tools"
# These follow CMakeLists.txt. Highway keeps the variants of NEON that a processor may add.
flags="-std=c++20 -O2 -ffp-contract=off -DHWY_DISABLED_TARGETS=HWY_ALL_SVE -DHWY_SHARED_DEFINE -Isrc"
# Highway's operations are all in its headers, so those are the build's own. Its library only detects the processor.
flags="$flags -isystem $gtest/include -I$gtest -idirafter .deps/build/include"
export compiler flags out
printf '%s\n' tests/model/kernels_test.cpp src/model/kernels/*.cpp src/sampling/vector_math.cpp \
  src/model/block_form.cpp src/model/kv_cache.cpp src/model/matrix.cpp src/model/thread_pool.cpp \
  "$gtest/src/gtest-all.cc" "$gtest/src/gtest_main.cc" |
  xargs -P "$(nproc)" -n 1 sh -c '$compiler $flags -c "$0" -o "$out/$(basename "$0").o"'
$compiler --ld-path="$tools/bin/$target-ld" $out/*.o -o $out/kernels_test -pthread -Wl,--allow-shlib-undefined \
  -L"$libraries/lib" -Wl,-rpath,"$libraries/lib" -lhwy -lhwy_contrib -lfmt
"$tools/bin/qemu-execve-aarch64" -cpu max -L "$tools/$target/sysroot" $out/kernels_test --gtest_filter='*/NEON*'
