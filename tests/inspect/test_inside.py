import pytest
import torch
from fixtures.models import reference_scores
from fixtures.program import Server, ids_of
from transformers import AutoModelForCausalLM, AutoTokenizer

QUESTION = "My dog is called Biscuit, and he likes long walks by the sea. " * 4 + "What is my dog called?"


@pytest.mark.parametrize("name", ["smol", "gpt2"])
@torch.no_grad()
def test_the_lens_and_attention_match_transformers(name, request):
    folder = request.getfixturevalue(name)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager").eval()
    final_norm = model.model.norm if name == "smol" else model.transformer.ln_f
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

        layers = server.post(f"answers/{answer['id']}/lens", position=2)["layers"]
        assert len(layers) == attention.shape[0]
        # The last state that transformers gives has been through the norm already.
        states = [final_norm(state[0, -1]) for state in theirs.hidden_states[1:-1]] + [theirs.hidden_states[-1][0, -1]]
        for ours, state in zip(layers, states, strict=True):
            odds = model.lm_head(state).softmax(-1)
            assert [guess["p"] for guess in ours["top"]] == pytest.approx(odds.topk(3).values.tolist(), abs=0.001)
            assert ours["p"] == pytest.approx(odds[ids_of(answer)[2]].item(), abs=0.001)


def test_the_last_layer_is_the_real_odds_to_the_last_bit(wall):
    answer = wall.ask(QUESTION, dials={"max_tokens": 6, "temperature": 1.5}, seed=4)
    for position, token in enumerate(answer["tokens"]):
        last = wall.post(f"answers/{answer['id']}/lens", position=position)["layers"][-1]
        assert (last["p"], last["rank"]) == (token["p"], token["rank"])
        assert [(guess["id"], guess["p"]) for guess in last["top"]] == [
            (guess["id"], guess["p"]) for guess in token["top"][:3]
        ]
    assert "no layer 30" in wall.post(f"answers/{answer['id']}/attention", 400, position=0, layer=30)["error"]


def test_leaving_out_an_exchange_gives_the_odds_of_the_chat_without_it(wall, smol):
    first = wall.ask("My dog is called Biscuit.", system="Be brief.", dials={"max_tokens": 8})
    second = wall.ask(
        "What is my dog called?",
        system="Be brief.",
        parent=first["id"],
        book={"parts": {"prefill": "Your dog is called"}},
        dials={"max_tokens": 1},
    )
    reply = wall.post(f"answers/{second['id']}/without", position=0, part=1)
    assert [part["kind"] for part in reply["parts"]] == ["system", "history", "message", "prefill"]

    tokenizer = AutoTokenizer.from_pretrained(smol)
    chat = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "What is my dog called?"}]
    text = tokenizer.apply_chat_template(chat, tokenize=False, add_generation_prompt=True) + "Your dog is called"
    odds = reference_scores(smol, tokenizer.encode(text))[-1].softmax(-1)
    for guess in reply["guesses"]:
        assert guess["p_without"] == pytest.approx(odds[guess["id"]].item(), abs=0.03)
    assert reply["guesses"][0]["p"] == second["tokens"][0]["p"] > 10 * reply["guesses"][0]["p_without"]
