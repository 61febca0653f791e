# Real servers for the tests of served engines and of the front door. llama-server is in test.yml.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ollama=0.17.7=cpu* # 0.24.0 crashes on loading a model that it has converted.
  - caddy=2.11.2
