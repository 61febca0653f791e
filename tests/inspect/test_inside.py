import pytest
import torch
from fixtures.models import GEMMA, save_tiny, sentence_piece_json
from fixtures.program import Server, ids_of
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM

QUESTION = "My dog is called Biscuit, and he likes long walks by the sea. " * 4 + "What is my dog called?"


@pytest.fixture
def gemma(tmp_path):
    """Most of its layers see a window that is shorter than the question, and its tokenizer is SentencePiece's kind."""
    folder = save_tiny(tmp_path, "gemma3_text", max_position_embeddings=512, **GEMMA)
    tokenizer = Tokenizer.from_str(sentence_piece_json(499))
    tokenizer.add_special_tokens(["<|start|>", "<|end|>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def test_a_sentence_piece_model_reads_and_counts_a_chat_as_its_own_tokenizer_does(gemma):
    tokenizer = Tokenizer.from_file(str(gemma / "tokenizer.json"))
    with Server("--model", gemma) as server:
        book = server.post("book", question="Is it 🦊?", system="Be brief.", with_tokens=True)
        assert book["prompt_ids"] == tokenizer.encode(book["prompt"]).ids
        typed = server.branch(server.ask("Hi", dials={"max_tokens": 1}), 0, text="An  object 🦊", goes_on=False)
        assert typed["text"] == "An  object 🦊"
        steps = server.post("labs/merges", vocabulary="model", word=" object")["steps"]
        assert [token["id"] for token in steps[-1]["tokens"]] == tokenizer.encode(" object").ids


@pytest.mark.parametrize("name", ["smol", "gpt2", "gemma"])
@torch.no_grad()
def test_the_lens_and_attention_match_transformers(name, request):
    folder = request.getfixturevalue(name)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager").eval()
    final_norm = model.transformer.ln_f if name == "gpt2" else model.model.norm
    with Server("--model", folder, "--precision", "full") as server:
        answer = server.ask(QUESTION, dials={"max_tokens": 3})
        theirs = model(
            torch.tensor([answer["prompt_ids"] + ids_of(answer)[:2]]), output_attentions=True, output_hidden_states=True
        )
        attention = torch.stack(theirs.attentions)[:, 0, :, -1]

        def shares(**which):
            return torch.tensor(server.post(f"answers/{answer['id']}/attention", position=2, **which)["shares"])

        for layer in range(attention.shape[0]):
            for head in range(attention.shape[1]):
                assert (shares(layer=layer, head=head) - attention[layer, head]).abs().max() < 0.001
        assert (shares() - attention.mean((0, 1))).abs().max() < 0.001
        assert (shares(head=1) - attention[:, 1].mean(0)).abs().max() < 0.001

        sharpest = server.post(f"answers/{answer['id']}/attention", position=2)["sharpest"]
        assert (torch.tensor(sharpest) - attention[:, :, 1:].amax(-1)).abs().max() < 0.001

        lens = server.post(f"answers/{answer['id']}/lens", position=2)
        layers = lens["layers"]
        assert lens["embedding"] == model.get_input_embeddings().weight[ids_of(answer)[1]].tolist()
        scores, best = theirs.logits[0, -1].topk(3)
        assert [curve["score"] for curve in lens["curves"]] == pytest.approx(scores.tolist(), abs=0.002)
        assert len(layers) == attention.shape[0]
        # The last state that transformers gives has been through the norm already.
        states = [final_norm(state[0, -1]) for state in theirs.hidden_states[1:-1]] + [theirs.hidden_states[-1][0, -1]]
        for layer, (ours, state) in enumerate(zip(layers, states, strict=True)):
            odds = model.lm_head(state).softmax(-1)
            assert [guess["p"] for guess in ours["top"]] == pytest.approx(odds.topk(3).values.tolist(), abs=0.001)
            assert ours["p"] == pytest.approx(odds[ids_of(answer)[2]].item(), abs=0.001)
            for curve, token in zip(lens["curves"], best, strict=True):
                assert curve["p"][layer] == pytest.approx(odds[token].item(), abs=0.001)
                scored = model.lm_head(state)
                assert curve["rank"][layer] == pytest.approx((scored > scored[token]).sum().item() + 1, rel=0.002)


def test_the_last_layer_is_the_real_odds_to_the_last_bit(wall):
    answer = wall.ask(QUESTION, dials={"max_tokens": 6, "temperature": 1.5}, seed=4)
    for position, token in enumerate(answer["tokens"]):
        last = wall.post(f"answers/{answer['id']}/lens", position=position)["layers"][-1]
        assert (last["p"], last["rank"]) == (token["p"], token["rank"])
        assert [(guess["id"], guess["p"]) for guess in last["top"]] == [
            (guess["id"], guess["p"]) for guess in token["top"][:3]
        ]
    assert "no layer 30" in wall.post(f"answers/{answer['id']}/attention", 400, position=0, layer=30)["error"]
