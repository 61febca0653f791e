# XGrammar's source is only on PyPI. pip fetches it, through whichever index the user has set.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
