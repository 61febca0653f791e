# What `make picture` needs to turn screenshots into the README's moving picture.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ffmpeg=8
