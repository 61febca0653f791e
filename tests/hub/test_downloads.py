import pytest
from fixtures.mock_hub import COMMIT, MockHub
from fixtures.models import GPT2, QWEN3, SMOL, edit_json, save_tiny
from fixtures.program import Server, ids_of, refusal, run, seeit
from huggingface_hub import hf_hub_download, scan_cache_dir

MODEL = "someone/tiny"
ASK = ("ask", "--model", MODEL, "--max-tokens", 4, "Hi")


@pytest.fixture
def hub(tiny, tmp_path, monkeypatch):
    hub = MockHub()
    hub.models[MODEL] = tiny
    for name in ("HF_TOKEN", "HF_HUB_CACHE", "HF_HUB_OFFLINE", "http_proxy", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    yield hub
    hub.close()


def ranges(hub):
    return [headers.get("Range") for server, _, _, headers in hub.requests if server == "storage"]


def test_a_download_fills_the_standard_cache_and_then_needs_no_network(hub, tiny, tmp_path):
    answer = seeit(*ASK)
    assert answer["revision"] == COMMIT
    assert answer["tokens"] == seeit("ask", "--model", tiny, "--max-tokens", 4, "Hi")["tokens"]

    cache = tmp_path / "hf/hub"
    assert scan_cache_dir(cache).warnings == []
    with open(hf_hub_download(MODEL, "model.safetensors", cache_dir=cache, local_files_only=True), "rb") as file:
        assert file.read() == (tiny / "model.safetensors").read_bytes()

    hub.requests.clear()
    assert ids_of(seeit(*ASK)) == ids_of(answer)
    assert hub.requests == []


def test_a_model_that_huggingface_hub_downloaded_works_offline(smol):
    answer = seeit("ask", "--model", SMOL, "--max-tokens", 1, "Hi", env={"HF_HUB_OFFLINE": "1"})
    assert answer["revision"] == smol.name


def test_sharded_weights(hub, tmp_path):
    hub.models[MODEL] = save_tiny(tmp_path / "sharded", "llama", shard="100KB")
    assert seeit(*ASK)["tokens"]
    assert len(ranges(hub)) == len(list((tmp_path / "sharded").glob("*.safetensors"))) > 1


def test_tokenizing_fetches_no_weights(hub):
    assert seeit("tokenize", "--model", MODEL, stdin=b"Hi")["ids"]
    assert ranges(hub) == []


def test_a_connection_that_keeps_dropping_is_resumed(hub):
    hub.bytes_per_reply = 200_000
    assert seeit(*ASK)["tokens"]
    assert ranges(hub) == [None, "bytes=200000-", "bytes=400000-"]


@pytest.mark.parametrize("ignores_ranges", [False, True])
def test_a_broken_download_goes_on_at_the_next_start(hub, ignores_ranges):
    hub.breaks_at = 123_000
    assert "broke off at 123 kB" in refusal(*ASK)
    hub.breaks_at, hub.ignores_ranges = None, ignores_ranges
    hub.requests.clear()
    assert seeit(*ASK)["tokens"]
    assert ranges(hub) == ["bytes=123000-"]


def test_a_corrupted_download_is_thrown_away(hub):
    hub.corrupts = True
    assert "checksum is wrong" in refusal(*ASK)
    hub.corrupts = False
    assert seeit(*ASK)["tokens"]


def test_a_gated_model_needs_the_token_which_stays_with_the_hub(hub, tmp_path):
    hub.token = "hf_test"
    message = refusal(*ASK)
    assert "accept its licence" in message
    assert "HF_TOKEN" in message

    assert seeit("tokenize", "--model", MODEL, stdin=b"Hi", env={"HF_TOKEN": "hf_test"})["ids"]
    (tmp_path / "hf/token").write_text("hf_test\r\n")
    assert seeit(*ASK)["tokens"]
    assert [headers.get("Authorization") for server, _, _, headers in hub.requests if server == "storage"] == [None]


def test_the_proxy_variable_is_followed(hub):
    # The mock hub answers proxy requests too. Nothing listens at the endpoint's own port.
    unused = MockHub()
    unused.close()
    assert seeit("tokenize", "--model", MODEL, stdin=b"Hi", env={"HF_ENDPOINT": unused.url, "http_proxy": hub.url})[
        "ids"
    ]
    assert hub.requests[0][2].startswith(unused.url)


def test_offline_and_unreachable_are_told_apart(hub):
    assert "HF_HUB_OFFLINE is set" in refusal(*ASK, env={"HF_HUB_OFFLINE": "1"})
    assert hub.requests == []
    gone = MockHub()
    gone.close()
    assert "cannot be reached" in refusal(*ASK, env={"HF_ENDPOINT": gone.url})


def test_an_unsupported_model_is_refused_before_its_weights_come(hub, tiny):
    edit_json(tiny / "config.json", model_type="mamba")
    assert "mamba" in refusal(*ASK)
    assert ranges(hub) == []


@pytest.mark.parametrize("available", [QWEN3, SMOL, GPT2])
def test_the_default_falls_back_and_says_so(hub, tiny, available):
    hub.models = {available: tiny}
    result = run("ask", "--json", "--max-tokens", 1, "Hi")
    assert f'"model":"{available}"' in result.stdout.decode()
    assert (f"The hub refused {QWEN3}" in result.stderr.decode()) == (available != QWEN3)
    assert seeit("ask", "--max-tokens", 1, "Hi", env={"HF_HUB_OFFLINE": "1"})["model"] == available


def test_a_429_is_waited_out_and_the_default_stays(hub, tiny):
    hub.models = {QWEN3: tiny, SMOL: tiny}
    hub.retry_after = {"hub": [2], "storage": [1, 1, 1]}
    result = run("ask", "--json", "--max-tokens", 1, "Hi")
    assert f'"model":"{QWEN3}"' in result.stdout.decode()
    assert "Waiting 2 seconds" in result.stderr.decode()


def test_a_wait_that_is_too_long_is_named_and_no_smaller_model_comes(hub, tiny):
    hub.models = {QWEN3: tiny, SMOL: tiny}
    hub.retry_after["hub"] = [3600]
    assert "Try again in 3600 seconds" in refusal("ask", "Hi")
    assert len(hub.requests) == 1


def test_a_404_that_names_no_commit_is_not_remembered(hub):
    hub.bare_404s = {"model.safetensors"}
    assert "no safetensors weights" in refusal(*ASK)
    hub.bare_404s = set()
    assert seeit(*ASK)["tokens"]


def test_an_absolute_redirect_within_the_hub(hub):
    hub.redirect_base = hub.url
    assert seeit(*ASK)["revision"] == COMMIT


def test_a_cached_model_stays_when_another_program_moves_main(hub, tmp_path):
    answer = seeit(*ASK)
    hub.commit = "1" * 40
    cache = tmp_path / "hf/hub"
    fetch = lambda name: hf_hub_download(MODEL, name, cache_dir=cache, endpoint=hub.url)  # noqa: E731
    fetch("config.json")
    assert (cache / "models--someone--tiny/refs/main").read_text() == hub.commit
    again = seeit(*ASK, env={"HF_HUB_OFFLINE": "1"})
    assert (again["revision"], ids_of(again)) == (COMMIT, ids_of(answer))

    for name in ("tokenizer.json", "model.safetensors"):
        fetch(name)
    assert seeit(*ASK)["revision"] == hub.commit


@pytest.mark.parametrize(("variable", "cache"), [("HF_HOME", "hf/hub"), ("HF_HUB_CACHE", "hf")])
def test_a_tilde_is_the_home_folder(hub, tmp_path, variable, cache):
    seeit("tokenize", "--model", MODEL, stdin=b"Hi", env={variable: "~/hf", "HOME": str(tmp_path / "me")})
    assert (tmp_path / "me" / cache / "models--someone--tiny").is_dir()


def test_the_wall_shows_a_download_and_can_retry_it(hub):
    hub.breaks_at = 1000
    with Server("--model", MODEL) as server:
        statuses = (event["status"] for event in server.events() if event["type"] == "model")
        assert any(status["state"] == "downloading" for status in statuses)
        assert "broke off" in next(status for status in statuses if status["state"] == "failed")["error"]
        assert "broke off" in server.post("answers", 503, question="Hi")["error"]
        hub.breaks_at = None
        server.post("model/retry")
        assert next(status for status in statuses if status["state"] == "ready")["model"]["name"] == MODEL
        assert server.ask("Hi", dials={"max_tokens": 2})["tokens"]
