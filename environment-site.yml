# What `make site` adds to environment.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
