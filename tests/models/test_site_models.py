"""The models that the site downloads, and the answer that it shows before it has one."""

import hashlib
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from fixtures.models import SMOL, download, reference_scores, save_tiny
from fixtures.program import BUILD, refusal, seeit
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from transformers import AutoTokenizer

SITE = Path(__file__).resolve().parents[2] / "web/site"


def packed(model, folder):
    """Packs a model, and joins its parts again as a browser does."""
    listing = seeit("pack", "--model", model, "--out", folder)
    (folder / "joined").mkdir()
    for file in listing["files"]:
        parts = [(folder / part["url"]).read_bytes() for part in file["parts"]]
        assert [hashlib.sha256(part).hexdigest() for part in parts] == [part["sha256"] for part in file["parts"]]
        (folder / "joined" / file["name"]).write_bytes(b"".join(parts))
    return folder / "joined"


@pytest.mark.parametrize("family", ["llama", "qwen2", "phi3", "gpt2"])
def test_a_packed_model_gives_the_odds_of_its_source_bit_for_bit(family, tmp_path):
    # One matrix of each layer is not a whole number of blocks wide, and so stays as it is.
    save_tiny(tmp_path / "source", family, hidden_size=96)
    joined = packed(tmp_path / "source", tmp_path / "site")
    ours, theirs = (
        seeit("score", "--raw", "--model", model, "One two three") for model in (joined, tmp_path / "source")
    )
    assert ours["tokens"] == theirs["tokens"]
    with safe_open(joined / "model.safetensors", "pt") as file:
        assert ("U8" in {file.get_slice(name).get_dtype() for name in file.keys()}) == (family != "gpt2")  # noqa: SIM118
    assert "only its 8-bit weights" in refusal("score", "--raw", "--model", joined, "--precision", "full", "One")


def test_the_default_model_is_listed_as_the_hub_has_it():
    listed = json.loads((SITE / "hub_models.json").read_text())[0]
    assert listed["name"] == SMOL
    for file in listed["files"]:
        content = Path(hf_hub_download(SMOL, file["name"])).read_bytes()
        url = f"https://huggingface.co/{SMOL}/resolve/{listed['revision']}/{file['name']}"
        assert file["parts"] == [{"url": url, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}]


def test_the_stored_answer_has_the_odds_of_the_real_model():
    answer = json.loads((SITE / "stored_answer.json").read_text())
    folder = download(answer["model"]["name"])
    tokenizer = AutoTokenizer.from_pretrained(folder)
    chat = [{"role": "user", "content": answer["question"]}]
    prompt = tokenizer.encode(tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False))
    ids = [token["id"] for token in answer["tokens"]]
    odds = reference_scores(folder, prompt + ids).softmax(-1)[len(prompt) - 1 : -1]
    # It was written with 8-bit weights.
    assert [token["p"] for token in answer["tokens"]] == pytest.approx(odds[range(len(ids)), ids].tolist(), abs=0.05)


def test_packing_another_model_takes_the_first_ones_parts_away(tiny, tmp_path):
    seeit("pack", "--model", save_tiny(tmp_path / "first", "qwen2"), "--out", tmp_path / "site")
    (tmp_path / "site/model/notes.txt").touch()
    (tmp_path / "site/model/abc.123.tmp").touch()
    listing = seeit("pack", "--model", tiny, "--out", tmp_path / "site")
    parts = {part["sha256"] for file in listing["files"] for part in file["parts"]}
    assert {file.name for file in (tmp_path / "site/model").iterdir()} == parts | {"notes.txt"}


def test_ctrl_c_while_packing_leaves_no_temporary_file(smol, tmp_path):
    command = [BUILD / "seeit", "score", "--model", smol, "One two"]
    env = os.environ | {"SEEIT_HOME": str(tmp_path)}
    # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
    with subprocess.Popen(command, env=env, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as packing:
        while packing.poll() is None and not any(tmp_path.glob("cache/weights/*.tmp")):
            continue
        packing.send_signal(signal.SIGINT)
    assert (packing.returncode, list(tmp_path.rglob("*.tmp"))) == (-signal.SIGINT, [])
