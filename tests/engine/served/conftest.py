import os

import pytest
from fixtures.engines import llama_server, ollama_with
from fixtures.program import Server


@pytest.fixture(scope="session")
def ollama_and_gguf(smol, tmp_path_factory):
    with ollama_with(smol, tmp_path_factory.mktemp("ollama")) as both:
        yield both


@pytest.fixture(scope="session")
def ollama_url(ollama_and_gguf):
    return ollama_and_gguf[0]


@pytest.fixture(scope="session")
def gguf(ollama_and_gguf):
    return ollama_and_gguf[1]


@pytest.fixture(scope="session")
def llama_url(gguf):
    if "SEEIT_TEST_LLAMA" in os.environ:
        yield os.environ["SEEIT_TEST_LLAMA"]
        return
    with llama_server(gguf) as (url, _):
        yield url


@pytest.fixture(scope="session")
def vllm_url():
    if "SEEIT_TEST_VLLM" not in os.environ:
        pytest.skip("SEEIT_TEST_VLLM does not name a vLLM that serves SmolLM2-135M-Instruct")
    return os.environ["SEEIT_TEST_VLLM"]


@pytest.fixture(scope="module")
def served(request):
    """The wall on the engine that the test names."""
    with Server("--engine", request.getfixturevalue(f"{request.param}_url")) as server:
        server.url = request.getfixturevalue(f"{request.param}_url")
        yield server
