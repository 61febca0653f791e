"""llama-server in router mode, where it loads a model when asked for it."""

from contextlib import contextmanager

import pytest
from fixtures.engines import LLAMA_SERVER, ONE_THREAD, fetch, free_port, running, wait_until
from fixtures.mock_engine import MockEngine
from fixtures.program import Server, refusal, seeit

FRANCE = "What is the capital of France?"


@contextmanager
def router(folder):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [LLAMA_SERVER, "--models-dir", folder, "--port", port, "--ctx-size", 1024, "--metrics"]
    with running(command, lambda: fetch(f"{url}/health"), ONE_THREAD | {"LLAMA_CACHE": str(folder / "cache")}):
        yield url


@pytest.mark.large
def test_its_only_model_needs_no_name(gguf, tmp_path):
    (tmp_path / "smol.gguf").symlink_to(gguf)
    with router(tmp_path) as url:
        assert "Paris" in seeit("ask", "--engine", url, "--max-tokens", 12, FRANCE)["text"]


@pytest.mark.large
def test_one_of_several_models(gguf, tmp_path):
    (tmp_path / "a & b.gguf").symlink_to(gguf)
    (tmp_path / "broken.gguf").write_text("not a model")
    with router(tmp_path) as url:
        assert "has a & b, broken" in refusal("ask", "--engine", url, "Hi")
        with Server("--engine", url, "--model", "a & b") as server:
            model = server.get("model")["model"]
            assert (model["engine"]["kind"], model["context"], model["vocabulary"]) == ("llama-server", 1024, 49152)
            assert "Paris" in server.ask(FRANCE, dials={"max_tokens": 12})["text"]
            wait_until(lambda: server.get("monitor")["served"])


def test_a_model_that_the_router_cannot_load():
    """This is a mock, since the real router at times misses the failure and calls the model loading for ever."""
    with MockEngine() as engine:
        engine.model = {"id": "broken", "status": {"value": "unloaded"}}
        engine.props = {"role": "router"}
        engine.refusal = lambda _path, _body: (200, {"success": True})
        assert 'could not load "broken"' in refusal("ask", "--engine", engine.url, "Hi")
        assert engine.requests == [{"model": "broken"}]
