# What `make site` adds to build.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
