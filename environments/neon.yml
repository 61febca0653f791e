# What `make test-neon` needs on x86 Linux: a C++ library and a linker for 64-bit ARM, and an emulator.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_linux-aarch64=14
  - sysroot_linux-aarch64=2.28
  - qemu-execve-aarch64
