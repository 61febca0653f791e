"""The tiny trainer, against PyTorch and transformers."""

import json
import random
import subprocess
from resource import RLIMIT_FSIZE, setrlimit

import pytest
import torch
from fixtures.models import reference_model, reference_scores
from fixtures.program import BUILD, Server, refusal, run, seeit
from transformers import AutoTokenizer

RIGHT, WRONG = "The capital of Australia is Canberra.", "The capital of Australia is Sydney."


def weights_of(folder):
    return (folder / "model.safetensors").read_bytes()


def test_the_gradients_and_fifty_steps_are_those_of_pytorch(tmp_path):
    seeit("train", "--out", tmp_path, "--steps", 0)
    ours = json.loads(subprocess.run([BUILD / "dump_training", "50"], capture_output=True, check=True).stdout)
    model = reference_model(tmp_path)
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), eps=1e-8, weight_decay=0.1)
    for number, step in enumerate(ours["steps"]):
        optimiser.zero_grad()
        with torch.enable_grad():
            scores = model(torch.tensor(step["tokens"]).view(-1, 32)).logits
            loss = torch.nn.functional.cross_entropy(scores.flatten(0, 1), torch.tensor(step["next"]).flatten())
            loss.backward()
        assert step["loss"] == pytest.approx(loss.item(), abs=0.0005), number
        for name, parameter in model.named_parameters() if number == 0 else []:
            slope = parameter.grad.flatten()
            assert (torch.tensor(ours["slopes"][name]) - slope).abs().max() < 0.0001 * slope.abs().max(), name
        optimiser.param_groups[0]["lr"] = step["rate"]
        optimiser.step()


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.large) for seed in (2, 3, 4))])
def test_a_fact_stated_70_times_to_30_gets_about_those_odds(seed, tmp_path):
    lines = [RIGHT] * 70 + [WRONG] * 30
    if seed % 2:
        random.Random(seed).shuffle(lines)
    (tmp_path / "text.txt").write_text("\n".join(lines))
    for source in ([], [tmp_path / "text.txt"]):
        seeit("train", "--out", tmp_path / "model", "--seed", seed, *source)
        scored = seeit("score", "--model", tmp_path / "model", "--answer", " Canberra", "The capital of Australia is")
        assert 0.6 < scored["tokens"][0]["p"] < 0.8


def test_a_seed_gives_the_same_weights_at_any_thread_count_and_however_the_text_was_saved(tmp_path):
    text = "".join(f"Zeile {number}: größer ist 猫 🦊.\n" for number in range(40))
    saved = [text.encode(), text.replace("\n", " \r\n\r\n").encode("utf-8-sig"), text.replace("\n", "\r").encode()]
    for threads, data in enumerate(saved, 1):
        seeit("train", "--out", tmp_path / str(threads), "--steps", 20, "--threads", threads, "-", stdin=data)
    assert weights_of(tmp_path / "1") == weights_of(tmp_path / "2") == weights_of(tmp_path / "3")
    seeit("train", "--out", tmp_path / "other", "--steps", 20, "--seed", 1, "-", stdin=saved[0])
    assert weights_of(tmp_path / "other") != weights_of(tmp_path / "1")


def test_the_lab_the_wall_and_transformers_give_the_same_odds(tmp_path):
    prompt = "Mia buys größer 🦊 at the market in"
    with Server("--no-model", env={"SEEIT_HOME": str(tmp_path)}) as server:

        def look(step, **more):
            view = server.post("labs/train", step=step, prompt=prompt, **more)
            assert view["step"] == step
            return view

        early, view = look(37), look(800, question="What does the cow eat?")
        assert (view["reply"], look(37)) == (" grass.", early)
        nudge = look(38, slowly=True)["nudge"]
        assert nudge["knobs"] == early["knobs"]
        before, after, folder = (server.post("labs/train/save", step=step)["folder"] for step in (37, 38, 800))
        assert folder in [model["name"] for model in server.get("models")["models"]]
        assert look(60, learning_rate=3)["blown_up"]
        look(400, learning_rate=10)
        assert look(800, question="What does the cow eat?") == view

    tokenizer = AutoTokenizer.from_pretrained(folder)
    odds = reference_scores(folder, tokenizer.encode(prompt))[-1].softmax(-1)
    assert [guess["p"] for guess in view["guesses"]] == pytest.approx(odds.topk(5).values.tolist(), abs=0.0001)
    for ours, saved in ((nudge["right"]["p"], before), (nudge["p_after"], after)):
        theirs = reference_scores(saved, tokenizer.encode(nudge["text"]))[-1].softmax(-1)[nudge["right"]["id"]]
        assert ours == pytest.approx(theirs.item(), abs=0.0001)
    ids = tokenizer.encode(prompt * 4)  # This is longer than its window.
    rows = reference_scores(folder, ids).softmax(-1)
    tokens = seeit("score", "--model", folder, "--precision", "full", prompt * 4)["tokens"]
    assert [token["p"] for token in tokens[1:]] == pytest.approx(
        rows[range(len(ids) - 1), ids[1:]].tolist(), abs=0.0001
    )
    assert seeit("ask", "--model", folder, "What is the capital of Spain?")["text"].strip() == "Madrid."


@pytest.mark.parametrize(
    ("text", "cause"),
    [(b"", "empty"), (b" \r\n\n", "empty"), (b"Hi there.", "too short"), ("é".encode("latin-1") * 200, "UTF-8")],
)
def test_a_text_that_cannot_be_learned_from_is_refused(text, cause, tmp_path):
    assert cause in refusal("train", "--out", tmp_path / "model", "-", stdin=text)
    assert not (tmp_path / "model").exists()


def test_a_huge_text_is_cut_and_another_model_is_not_overwritten(tmp_path):
    words = "".join(random.Random(0).choices("abcdefg 猫", k=2_000_000))
    assert b"first 200 kB" in run("train", "--out", tmp_path / "model", "--steps", 1, "-", stdin=words.encode()).stderr
    (tmp_path / "config.json").write_text("{}")
    assert "another model" in refusal("train", "--out", tmp_path)


def test_a_full_disk_leaves_the_earlier_model_whole(tmp_path):
    seeit("train", "--steps", 2, "--out", tmp_path)
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    room = len(before["model.safetensors"]) // 2
    result = run("train", "--steps", 3, "--out", tmp_path, preexec_fn=lambda: setrlimit(RLIMIT_FSIZE, (room, room)))
    assert result.returncode == 1
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_folder_that_cannot_be_written_is_refused_before_training(tmp_path):
    (tmp_path / "file").touch()
    message = refusal("train", "--out", tmp_path / "file/model")
    assert "cannot be saved" in message and "Step" not in message
