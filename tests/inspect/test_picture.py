"""The picture's numbers, against transformers. test_inside.py has the lens and attention."""

import pytest
import torch
from fixtures.models import reference_model
from fixtures.program import Server
from transformers import AutoTokenizer

WORDS = ["cat", "dog", "Paris", "Rome", "Quillfeather", "red"]


@pytest.mark.parametrize("name", ["smol", "gpt2"])
@torch.no_grad()
def test_embeddings_and_weights(name, request):
    folder = request.getfixturevalue(name)
    model, tokenizer = reference_model(folder), AutoTokenizer.from_pretrained(folder)
    table = model.get_input_embeddings().weight
    with Server("--model", folder) as server:
        token = tokenizer.encode(" France")[0]
        near = server.post("weights/neighbours", id=token)
        assert near["row"] == table[token].tolist()
        likeness, ids = torch.cosine_similarity(table, table[token]).topk(9)
        assert [one["id"] for one in near["neighbours"]] == ids[1:].tolist()
        assert [one["likeness"] for one in near["neighbours"]] == pytest.approx(likeness[1:].tolist(), abs=1e-5)

        rows = torch.stack([table[tokenizer.encode(f" {word}")].mean(0) for word in WORDS]).double()
        rows /= rows.norm(dim=1, keepdim=True)
        directions, spreads, _ = torch.linalg.svd(rows - rows.mean(0))
        points = directions[:, :2] * spreads[:2] * directions[0, :2].sign()
        ours = [[word["x"], word["y"]] for word in server.post("weights/map", words=WORDS)["words"]]
        assert (torch.tensor(ours) - points).abs().max() < 1e-4
        assert server.post("weights/map", words=["cat"])["words"][0]["x"] == 0

        theirs = {key.removeprefix("transformer."): value for key, value in model.named_parameters()}
        tensors = server.get("weights")["tensors"]
        assert {tensor["name"]: tensor["shape"] for tensor in tensors} == {
            key: list(value.shape) for key, value in theirs.items()
        }
        for part, mark in (("mlp", ".mlp."), ("attention", "attn.")):
            assert sum(tensor["weights"] for tensor in tensors if tensor["part"] == part) == sum(
                value.numel() for key, value in theirs.items() if mark in key
            )
        for tensor in tensors[:8]:
            corner = torch.atleast_2d(theirs[tensor["name"]])[:4, :6]
            assert server.post("weights/patch", name=tensor["name"])["rows"] == corner.tolist()
        assert "no token" in server.post("weights/neighbours", 400, id=len(table))["error"]
