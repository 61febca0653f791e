# The checkers, and the independent references that the tests take expected values from.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytest=9.0.3
  - pytest-xdist=3.8.0
  - pytorch=2.12.1=cpu*
  - transformers=5.9.0
  - tiktoken=0.12.0
  - jinja2=3.1
  - openai=2.29.0
  - openapi-spec-validator=0.8.4
  - sentencepiece=0.2
  - protobuf
  - pip
  - ruff=0.15.9
  - clang-tools=22.1.0
  - llama.cpp=9222=cpu*
  - clang-22=22.1.0 # Its headers, which clang-tidy needs.
