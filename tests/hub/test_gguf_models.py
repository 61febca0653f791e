"""Finding GGUF files: on the hub, in its cache, and in the stores of Ollama and LM Studio."""

import json
import shutil
import subprocess
from contextlib import closing

import pytest
from fixtures.engines import ONE_THREAD, wait_until
from fixtures.gguf_files import TOOLS, Type, write_gguf
from fixtures.mock_hub import MockHub
from fixtures.models import reference_model
from fixtures.program import Server, refusal, seeit
from huggingface_hub import try_to_load_from_cache

REPO = "maker/Tiny-GGUF"


@pytest.fixture(scope="module")
def gguf(tiny_original, tmp_path_factory):
    return write_gguf(tiny_original, tmp_path_factory.mktemp("gguf") / "tiny.gguf", Type.F16)


@pytest.fixture
def hub(gguf, tmp_path):
    folder = tmp_path / "published"
    (folder / "Q8_0").mkdir(parents=True)
    for name in ("Tiny-Q4_K_M.gguf", "tiny.q4_0.gguf", "Tiny-BF16.gguf", "mmproj-F16.gguf"):
        shutil.copy(gguf, folder / name)
    subprocess.run(
        [TOOLS / "llama-gguf-split", "--split-max-tensors", "12", gguf, folder / "Q8_0/Tiny-Q8_0"], check=True
    )
    with closing(MockHub()) as hub:
        hub.models[REPO] = folder
        yield hub


@pytest.fixture
def env(hub, tmp_path):
    own = {"HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "cache"), "HF_ENDPOINT": hub.url, "NO_PROXY": "*"}
    return own | {"OLLAMA_MODELS": "", "PATH": "", "SEEIT_LLAMA_SERVER": ""}


def odds(model, env):
    return [token["p"] for token in seeit("ask", "--model", model, "--max-tokens", 3, "Hi", env=env)["tokens"]]


@pytest.mark.parametrize(
    ("tag", "file"),
    [
        (":Q4_K_M", "Tiny-Q4_K_M.gguf"),
        ("", "Tiny-Q4_K_M.gguf"),
        (":Q4_0", "tiny.q4_0.gguf"),
        (":q8_0", "Q8_0/Tiny-Q8_0-00002-of-00002.gguf"),
    ],
)
def test_a_tag_fetches_its_files_alone_and_only_once(tag, file, hub, env, gguf, tmp_path):
    assert odds(REPO + tag, env) == odds(gguf, env)
    assert try_to_load_from_cache(REPO, file, tmp_path / "cache")
    assert len(list(tmp_path.glob("cache/*/snapshots/**/*.gguf"))) == 1 + ("of" in file)
    hub.requests.clear()
    assert odds(REPO + tag, env) == odds(gguf, env)
    assert hub.requests == []


def test_what_cannot_be_had_is_refused_before_any_download(hub, env):
    assert "put one of BF16, Q4_K_M, Q8_0, q4_0." in refusal("ask", "--model", f"{REPO}:F16", "Hi", env=env)
    hub.listing = {"gguf": {"architecture": "deepseek2"}}
    assert f"`seeit serve --model {REPO}`" in refusal("ask", "--model", REPO, "Hi", env=env)
    hub.listing = {"siblings": [{"rfilename": "../Tiny-Q4_K_M.gguf"}]}
    assert "has no GGUF files" in refusal("ask", "--model", REPO, "Hi", env=env)
    assert "HF_HUB_OFFLINE is set" in refusal("ask", "--model", REPO, "Hi", env=env | {"HF_HUB_OFFLINE": "1"})
    assert all(server == "hub" for server, *_ in hub.requests)


def fill_other_stores(home, gguf):
    store = home / ".ollama/models"
    for name, digest in (("library/tiny/latest", "aa"), ("someone/tiny/q8", "aa"), ("library/pulling/1b", "bb")):
        manifest = store / "manifests/registry.ollama.ai" / name
        manifest.parent.mkdir(parents=True)
        layer = {"mediaType": "application/vnd.ollama.image.model", "digest": f"sha256:{digest}"}
        manifest.write_text(json.dumps({"layers": [layer]}))
    (manifest.parent / ".DS_Store").write_bytes(b"\0\1")
    (store / "blobs").mkdir()
    shutil.copy(gguf, store / "blobs/sha256-aa")
    studio = home / ".lmstudio/models/maker/Tiny-GGUF"
    studio.mkdir(parents=True)
    for name in ("Tiny-F16.gguf", "mmproj-Tiny.gguf"):
        shutil.copy(gguf, studio / name)
    (studio / "Cut-F16.gguf").write_bytes(gguf.read_bytes()[:-999])


def test_the_list_finds_them_all_and_changes_none(env, gguf, tiny_original, tmp_path):
    fill_other_stores(tmp_path, gguf)
    stores = lambda: {path: path.stat().st_mtime_ns for path in tmp_path.glob(".[ol]*/**/*")}  # noqa: E731
    before = stores()
    with Server("--model", f"{REPO}:Q8_0", env=env) as server:
        wait_until(lambda: server.get("model")["state"] == "ready")
        listed = [model["name"] for model in server.get("models")["models"] if model["gguf"]]
        assert listed == [
            f"{REPO}:Q8_0",
            "lmstudio:Cut-F16",
            "lmstudio:Tiny-F16",
            "ollama:someone/tiny:q8",
            "ollama:tiny:latest",
        ]
        facts = {name: server.post("models/describe", name=name) for name in listed}
    assert "cut short" in facts.pop("lmstudio:Cut-F16")["problem"]
    for name, each in facts.items():
        assert (each["weights"], each["fits"], each["problem"]) == (
            reference_model(tiny_original).num_parameters(),
            True,
            None,
        )
        assert each["tokens_per_second"] > 0
        assert odds(name, env) == odds(gguf, env)
    assert odds("ollama:tiny", env) == odds(gguf, env)
    assert "no ollama:pulling:1b on this machine" in refusal("ask", "--model", "ollama:pulling:1b", "Hi", env=env)
    assert stores() == before


def test_an_installed_llama_server_gets_the_file_unless_we_are_chosen(smol, tmp_path):
    gguf = write_gguf(smol, tmp_path / "smol.gguf")
    with Server("--model", gguf, env=ONE_THREAD) as server:

        def engine_after(**body):
            if body:
                server.post("model", name=str(gguf), **body)
            return wait_until(lambda: (status := server.get("model")).get("switching", 1) is None and status)["model"][
                "engine"
            ]["kind"]

        assert server.get("models")["llama_server"]
        assert engine_after() == "llama-server"
        assert engine_after(engine="builtin") == engine_after(engine=None) == "builtin"
        assert engine_after(engine="llama-server") == "llama-server"
