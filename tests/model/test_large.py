"""Real weights that are too large for every run. `make test-large` runs these."""

import pytest
import torch
from fixtures.gguf_files import Type, quantize, write_gguf
from fixtures.hooks import Hooked
from fixtures.models import GRANITE_EXPERTS, PROSE, download, reference_model
from fixtures.program import Server, ids_of, seeit
from fixtures.scores import largest_difference, mean_divergence, our_scores
from gguf import GGUFReader, dequantize
from transformers import AutoTokenizer

pytestmark = pytest.mark.large
QUESTION = "What is the capital of France?"


@pytest.fixture(scope="module")
def granite():
    return download(GRANITE_EXPERTS)


@pytest.fixture(scope="module")
def ids(granite):
    return AutoTokenizer.from_pretrained(granite).encode(PROSE[:5000])[:400]


@pytest.fixture(scope="module")
def rounded(granite, tmp_path_factory):
    whole = write_gguf(granite, tmp_path_factory.mktemp("granite") / "granite.gguf", Type.BF16, rule=None)
    path = quantize(whole, "Q4_K_M")
    whole.unlink()
    return path


def test_granites_odds(granite, ids, tmp_path):
    expected = Hooked(granite).scores(ids)
    largest = largest_difference(our_scores(granite, "full", ids, tmp_path), expected)
    divergence = mean_divergence(our_scores(granite, "int8", ids, tmp_path), expected)
    print(f"largest difference at full precision {largest:.6f}, mean KL with 8 bits {divergence:.6f}")
    assert largest <= 0.001
    assert divergence <= 0.01


def test_granites_chosen_experts(granite):
    flags = ["--precision", "full", "--experts", "--max-tokens", 40]
    answer = seeit("ask", "--model", granite, *flags, "Tell me about the sea.")
    routing, _ = Hooked(granite).routing(answer["prompt_ids"] + ids_of(answer)[:-1])
    for position, token in enumerate(answer["tokens"], len(answer["prompt_ids"]) - 1):
        for ours, theirs in zip(token["experts"], routing, strict=True):
            assert {each["expert"]: each["weight"] for each in ours} == pytest.approx(theirs[position], abs=0.001)


def test_granite_answers_from_both_formats_with_transformers_prompt(granite, rounded):
    chat = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": QUESTION}]
    prompt = AutoTokenizer.from_pretrained(granite).apply_chat_template(chat, add_generation_prompt=True)["input_ids"]
    for flags in (("--model", granite), ("--model", rounded, "--engine", "builtin")):
        assert seeit("ask", *flags, "--system", "Be brief.", "--max-tokens", 1, QUESTION)["prompt_ids"] == prompt
        with Server(*flags) as server:
            answer = server.ask(QUESTION, dials={"max_tokens": 150})
        assert "Paris" in answer["text"]
        assert answer["stop"] == "end"


@torch.no_grad()
def test_granites_gguf_file_gives_the_odds_of_its_own_weights(granite, rounded, ids, tmp_path):
    stored = {each.name.removesuffix(".weight"): each for each in GGUFReader(rounded).tensors}

    def take(name):
        tensor = stored.pop(name)
        return torch.tensor(dequantize(tensor.data, tensor.tensor_type))

    def in_halves(rows):
        return rows.reshape(-1, 32, 2, rows.shape[1]).transpose(1, 2).reshape(rows.shape)

    model = reference_model(granite)
    model.model.embed_tokens.weight.copy_(take("token_embd"))
    model.model.norm.weight.copy_(take("output_norm"))
    for index, layer in enumerate(model.model.layers):
        own = {name.split(".")[2]: take(name) for name in list(stored) if name.startswith(f"blk.{index}.")}
        attention, experts = layer.self_attn, layer.block_sparse_moe
        for module, weights in {
            layer.input_layernorm: own["attn_norm"],
            attention.q_proj: in_halves(own["attn_q"]),
            attention.k_proj: in_halves(own["attn_k"]),
            attention.v_proj: own["attn_v"],
            attention.o_proj: own["attn_output"],
            layer.post_attention_layernorm: own["ffn_norm"],
            experts.router.layer: own["ffn_gate_inp"],
            experts.input_linear: torch.cat([own["ffn_gate_exps"], own["ffn_up_exps"]], 1),
            experts.output_linear: own["ffn_down_exps"],
        }.items():
            module.weight.copy_(weights)
    assert not stored
    expected = model(torch.tensor([ids])).logits[0]
    reference_model.cache_clear()
    divergence = mean_divergence(our_scores(rounded, "stored", ids, tmp_path), expected)
    print(f"mean KL from the file's own weights {divergence:.7f}")
    assert divergence <= 0.0001
