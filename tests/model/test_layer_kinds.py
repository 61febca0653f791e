"""Experts, DeltaNet, convolutions and Gemma 4's layers, against transformers, from both formats."""

import json

import gguf
import pytest
import torch
from fixtures.families import FAMILIES, WITH_EXPERTS, save_family, use_gemmas_kind_of_tokenizer
from fixtures.gguf_files import Type, write_gguf
from fixtures.hooks import Hooked
from fixtures.models import PROSE, randomize, reference_model, reference_scores, tiny_tokenizer, use_sentence_piece
from fixtures.program import Server, ids_of, refusal, seeit
from fixtures.scores import largest_difference, mean_divergence, our_scores
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModelForImageTextToText

IDS = tiny_tokenizer().encode(PROSE)[:256]  # More than any window, and than the gap between checkpoints.


def convert(folder, path, **options):
    if "qwen3_5" in json.loads((folder / "config.json").read_text())["model_type"]:
        options = {"drafts": False} | options
    return write_gguf(folder, path, Type.F32, **options)


@pytest.mark.parametrize("name", FAMILIES)
def test_each_family_from_both_formats(name, tmp_path):
    folder = save_family(tmp_path / "model", name)
    if name.startswith("gemma4"):
        use_gemmas_kind_of_tokenizer(folder)
    if name == "ministral3":
        use_sentence_piece(folder)
    expected = reference_scores(folder, IDS)
    assert largest_difference(our_scores(folder, "full", IDS, tmp_path), expected) <= 0.001
    if (
        name not in WITH_EXPERTS
    ):  # A random router changes its mind at the least rounding. test_large.py has a real one.
        assert mean_divergence(our_scores(folder, "int8", IDS, tmp_path), expected) <= 0.01
    for fused in (False, True):
        fuses_experts = fused and name in ("qwen3.5-experts", "gemma4-experts")  # The converter fails on the others.
        path = convert(folder, tmp_path / f"{fused}.gguf", fuse_qkv=fused, fuse_gate_up_exps=fuses_experts)
        assert largest_difference(our_scores(path, "full", IDS, tmp_path), expected) <= 0.001
    cost = seeit("cost", "--model", folder, "--context", 1)
    scalars = 6 if name.startswith("gemma4") else 0  # They are in the file, but are no parameters to PyTorch.
    assert cost["weights"] == reference_model(folder).num_parameters() + scalars


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("qwen3-experts", {"norm_topk_prob": False, "mlp_only_layers": [0]}),
        ("qwen3.5", {"linear_value_head_dim": 40, "linear_num_value_heads": 2, "linear_conv_kernel_dim": 2}),
        ("lfm2", {"conv_bias": True, "conv_L_cache": 5, "block_auto_adjust_ff_dim": False}),
    ],
)
def test_rarer_settings(name, changes, tmp_path):
    folder = save_family(tmp_path / "model", name, **changes)
    assert largest_difference(our_scores(folder, "full", IDS, tmp_path), reference_scores(folder, IDS)) <= 0.001


EYES = {
    "qwen3.5": ("qwen3_5", {"depth": 1, "hidden_size": 16, "intermediate_size": 16, "num_heads": 2}),
    "gemma4-small": ("gemma4", {"num_hidden_layers": 1, "hidden_size": 16, "intermediate_size": 16}),
    "ministral3": ("mistral3", {"num_hidden_layers": 1, "hidden_size": 32, "intermediate_size": 16}),
}


def save_with_eyes(folder, name):
    kind, eyes = EYES[name]
    text = AutoConfig.from_pretrained(save_family(folder, name, pad_token_id=0))
    config = AutoConfig.for_model(
        kind, text_config=text.to_dict(), vision_config=eyes, tie_word_embeddings=text.tie_word_embeddings
    )
    model = AutoModelForImageTextToText.from_config(config).eval()
    randomize(model, 0.15)
    (folder / "generation_config.json").unlink()
    model.save_pretrained(folder)
    with torch.no_grad():
        return model(input_ids=torch.tensor([IDS])).logits[0]


@pytest.mark.parametrize("name", EYES)
def test_a_model_that_also_sees_runs_without_its_eyes_and_says_so(name, tmp_path):
    expected = save_with_eyes(tmp_path / "model", name)
    assert largest_difference(our_scores(tmp_path / "model", "full", IDS, tmp_path), expected) <= 0.001
    with Server("--model", tmp_path / "model") as server:
        assert server.get("model")["model"]["text_only"]


def test_qwens_layer_for_drafts_is_left_out_of_both_formats(tmp_path):
    folder = save_family(tmp_path / "model", "qwen3.5")
    expected = reference_scores(folder, IDS)
    weights = load_file(folder / "model.safetensors")
    drafts = {
        f"mtp.layers.0.{key.split('layers.2.')[1]}": each.clone() for key, each in weights.items() if ".2." in key
    }
    save_file(weights | drafts | {"mtp.fc.weight": torch.ones(72, 144)}, folder / "model.safetensors")
    path = convert(folder, tmp_path / "model.gguf", drafts=True)
    assert "blk.4.attn_q.weight" in [tensor.name for tensor in gguf.GGUFReader(path).tensors]
    for model in (folder, path):
        assert largest_difference(our_scores(model, "full", IDS, tmp_path), expected) <= 0.001


def test_gemmas_published_files_have_keys_for_layers_that_borrow_theirs(tmp_path):
    folder = use_gemmas_kind_of_tokenizer(save_family(tmp_path / "model", "gemma4-small"))
    expected = reference_scores(folder, IDS)
    weights = load_file(folder / "model.safetensors")
    for layer in (3, 4, 5):
        for part in ("k_proj", "v_proj", "k_norm"):
            made = weights[f"model.layers.{layer % 2}.self_attn.{part}.weight"]
            weights[f"model.layers.{layer}.self_attn.{part}.weight"] = torch.ones_like(made)
    save_file(weights, folder / "model.safetensors")
    for model in (folder, convert(folder, tmp_path / "model.gguf", fuse_qkv=True)):
        assert largest_difference(our_scores(model, "full", IDS, tmp_path), expected) <= 0.001


@pytest.mark.parametrize("name", WITH_EXPERTS)
def test_the_chosen_experts_are_transformers_and_one_that_is_off_gives_way(name, tmp_path):
    folder = save_family(tmp_path / "model", name)
    hooked = Hooked(folder)
    off = []
    for _ in range(2):
        flags = [word for part in off for word in ("--off", part)]
        answer = seeit("ask", "--model", folder, "--precision", "full", "--experts", *flags, "--max-tokens", 20, "Hi")
        ids = answer["prompt_ids"] + ids_of(answer)[:-1]
        routing, scores = hooked.routing(ids, [hooked.off(part) for part in off])
        for position, token in enumerate(answer["tokens"], len(answer["prompt_ids"]) - 1):
            assert token["p"] == pytest.approx(scores[position].softmax(-1)[token["id"]].item(), abs=0.001)
            for ours, theirs in zip(token["experts"], routing, strict=True):
                assert {each["expert"]: each["weight"] for each in ours} == pytest.approx(theirs[position], abs=0.001)
        busiest = [f"expert:{layer}.{answer['tokens'][0]['experts'][layer][0]['expert']}" for layer in (0, 1)]
        assert not set(busiest) & set(off)
        off = busiest


def test_parts_that_a_model_lacks_are_refused_by_name(tiny, tmp_path):
    experts = save_family(tmp_path / "experts", "qwen3-experts")
    assert "has no experts" in refusal("ask", "--model", tiny, "--experts", "Hi")
    assert "that layer has no experts" in refusal("ask", "--model", tiny, "--off", "expert:0.0", "Hi")
    assert "run from 0 to 6" in refusal("ask", "--model", experts, "--off", "expert:0.7", "Hi")
    too_many = [word for expert in range(5) for word in ("--off", f"expert:1.{expert}")]
    assert "must keep 3 experts" in refusal("ask", "--model", experts, *too_many, "Hi")
    convolution = save_family(tmp_path / "lfm2", "lfm2")
    assert "that layer has no heads" in refusal("ask", "--model", convolution, "--off", "head:0.0", "Hi")
