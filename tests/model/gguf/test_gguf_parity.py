"""A GGUF file's own weights run, as the gguf package, transformers and llama.cpp read them."""

import subprocess

import gguf
import numpy as np
import pytest
import torch
from fixtures.gguf_files import TOOLS, Type, finish, quantize, reference_model_of, write_gguf
from fixtures.models import (
    PROSE,
    tiny_tokenizer,
)
from fixtures.program import BUILD, Server, run, seeit
from fixtures.scores import largest_difference, mean_divergence, our_scores
from tokenizers import Tokenizer

ROUNDED = ["Q8_0", "Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q2_K", "Q3_K", "Q4_K", "Q5_K", "Q6_K", "IQ4_NL", "IQ4_XS"]
BUILT_IN = ("--engine", "builtin")


@torch.no_grad()
def scores_with_its_weights(path, folder, ids):
    return reference_model_of(path, folder)(torch.tensor([ids])).logits[0]


@pytest.mark.parametrize("name", ["F32", "F16", "BF16", *ROUNDED])
def test_any_bytes_unpack_to_the_gguf_packages_numbers(name, tmp_path):
    kind = Type[name]
    blocks = np.random.default_rng(1).integers(0, 256, (300, gguf.GGML_QUANT_SIZES[kind][1]), np.uint8)
    with np.errstate(all="ignore"):
        blocks = blocks[np.isfinite(gguf.dequantize(blocks, kind)).all(axis=1)]
    writer = gguf.GGUFWriter(tmp_path / "blocks.gguf", "llama")
    writer.add_tensor("blocks", blocks, raw_dtype=kind)
    subprocess.run([BUILD / "dump_tensors", finish(writer), tmp_path], check=True)
    assert len(blocks) > 200
    assert np.array_equal(np.fromfile(tmp_path / "blocks", np.float32), gguf.dequantize(blocks, kind).ravel())


@pytest.mark.parametrize("mix", ["F16", "BF16", "Q4_K_M", *ROUNDED])
def test_each_block_type_runs_as_its_unpacked_weights_do(mix, wide_gguf, wide_folder, tmp_path):
    path = quantize(wide_gguf, mix, *([] if mix == "Q4_K_M" else ["--pure"]))
    assert mix.removesuffix("_M") in {tensor.tensor_type.name for tensor in gguf.GGUFReader(path).tensors}
    ids = tiny_tokenizer().encode(PROSE)[:100]
    expected = scores_with_its_weights(path, wide_folder, ids)
    assert largest_difference(our_scores(path, "stored", ids, tmp_path), expected) <= 0.0002


@pytest.mark.large
def test_a_real_model_over_1000_positions(smol, tmp_path):
    path = quantize(write_gguf(smol, tmp_path / "smol.gguf", Type.BF16), "Q4_K_M")
    ids = Tokenizer.from_file(str(smol / "tokenizer.json")).encode(PROSE).ids[:1000]
    divergence = mean_divergence(our_scores(path, "stored", ids, tmp_path), scores_with_its_weights(path, smol, ids))
    print(f"mean KL {divergence:.7f}")
    assert divergence <= 0.001

    answer = seeit("ask", "--model", path, *BUILT_IN, "What is the capital of France?")
    assert ("Paris" in answer["text"], answer["stop"]) == (True, "end")
    assert (
        answer["prompt_ids"]
        == seeit("ask", "--model", smol, "--max-tokens", 1, "What is the capital of France?")["prompt_ids"]
    )


def odds(model, *flags):
    return [
        token["p"] for token in seeit("ask", "--model", model, *BUILT_IN, "--max-tokens", 4, *flags, "Hi")["tokens"]
    ]


def test_any_part_of_a_split_file_opens_all_of_it(wide_gguf, tmp_path):
    subprocess.run([TOOLS / "llama-gguf-split", "--split-max-tensors", "8", wide_gguf, tmp_path / "cut"], check=True)
    parts = sorted(tmp_path.glob("cut-*"))
    assert len(parts) == 3
    assert odds(parts[0]) == odds(parts[2]) == odds(wide_gguf)

    parts[1].rename(tmp_path / "renamed.gguf")
    assert f"Put {parts[1]} beside" in run("ask", "--model", parts[0], *BUILT_IN, "Hi").stderr.decode()
    assert "is one of 3 parts" in run("ask", "--model", tmp_path / "renamed.gguf", *BUILT_IN, "Hi").stderr.decode()


def test_the_wall_says_which_weights_run(wide_gguf, tmp_path):
    def loaded(path, *flags):
        with Server("--model", path, *BUILT_IN, *flags, env={"SEEIT_HOME": str(tmp_path)}) as server:
            status = server.get("model")
        return (
            status["model"]["precision"],
            status["model"]["widened"],
            status["notices"],
            status["model"]["weight_bytes"],
        )

    assert loaded(wide_gguf)[:3] == ("F32", [], [])
    assert loaded(wide_gguf, "--precision", "int4")[0] == "int4"
    assert loaded(quantize(wide_gguf, "Q2_K", "--pure"))[:2] == ("Q2_K", ["Q2_K"])
    usual = quantize(wide_gguf, "Q4_K_M")
    precision, widened, [notice], size = loaded(usual, "--precision", "int8")
    assert (precision, widened, "run as they are" in notice) == ("Q4_K_M", [], True)
    assert size < 1.05 * usual.stat().st_size
