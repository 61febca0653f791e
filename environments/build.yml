# What building and running need. The tests add test.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  - cmake=4.4.3
  - ninja=1.13.2
  - patchelf>=0.18
  - nodejs=24
  - libhwy=1.4.0
  - libboost=1.90.0
  - libboost-headers=1.90.0
  - libcurl>=8.13
  - nlohmann_json=3.12.0
  - cli11=2.6.2
  - indicators=2.3
  - pcre2=10.47
  - icu=78
  - libutf8proc=2.11.3
  - quickjs=2025.09.13
  - openssl=3.6
  - fmt=12.1.0
  - sqlitecpp=3.3.3
  - zstd=1.5.7
  - zlib=1.3.2
  - libzip=1.12.1
  - yaml-cpp=0.8.0
  - gtest=1.17.0
  - rapidcheck=2023.4.13
