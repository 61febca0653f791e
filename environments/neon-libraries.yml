# The libraries that the kernels' tests link, which `make test-neon` installs in their builds for ARM.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libhwy>=1.3
  - fmt=12.1.0
