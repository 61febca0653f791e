"""Where, off, patch and steer, against hooks in transformers."""

import json
import random
from collections import Counter

import numpy
import pytest
from fixtures import families
from fixtures.engines import fetch, llama_server
from fixtures.gguf_files import Type, write_gguf
from fixtures.hooks import Hooked, directions_in, write_as_repeng
from fixtures.models import GEMMA, GRANITE, GRANITE_4, save_tiny, with_whole_characters
from fixtures.program import Server, refusal, seeit
from pytest import approx
from transformers import AutoTokenizer

FAMILIES = {
    "llama": {"attention_bias": True, "mlp_bias": True},
    "qwen2": {},
    "qwen3": {"head_dim": 20},
    "mistral": {"sliding_window": 4, "head_dim": 16},
    "granite": GRANITE,
    "granitemoehybrid": GRANITE_4,
    "gemma3_text": GEMMA,
    "phi3": {},
    "smollm3": {"num_hidden_layers": 4, "spread": 0.2},
    "gpt2": {},
}
TEXT, OTHER = "The name of the object is", "The class of the object is"
FRANCE, ITALY = "The capital of France is", "The capital of Italy is"


def close(expected):
    return approx(expected, abs=0.002)


def measure(command, folder, text, answer, rival, *flags):
    asked = ["--answer", answer, *(["--rather-than", rival] if rival else [])]
    return seeit(command, "--model", folder, "--precision", "full", "--raw", *asked, *flags, text)


def ids_in(folder, *texts):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    return [tokenizer.encode(text, add_special_tokens=False) for text in texts]


def random_directions(layers, width, size=1.0):
    generator = numpy.random.default_rng(1)
    return {layer: (size * generator.standard_normal(width)).astype("float32") for layer in layers}


def check_edits(folder, text, other, answer, rival, tmp_path, at_most):
    """Holds up to `at_most` parts and cells to the reference."""
    hooked, (prompt, theirs, *pair) = Hooked(folder), ids_in(folder, text, other, answer, rival)
    assert len(prompt) == len(theirs)

    def some(rows):
        return random.Random(1).sample(rows, min(len(rows), at_most))

    where = measure("where", folder, text, answer, rival)
    assert (where["logprob"], where["lead"]) == close(hooked.standing(prompt, *pair))
    parts = [part for part in where["parts"] if ":" in part["part"]]
    counts = [hooked.heads_in(layer) for layer in range(len(hooked.layers))]
    assert len(parts) == sum(max(count, 1) + 1 for count in counts)
    for part in some(parts + where["mixers"]):
        expected = hooked.standing(prompt, *pair, lambda name=part["part"]: [hooked.off(name)])
        assert (part["logprob_off"], part["lead_off"]) == close(expected), part
    last = hooked.scores(prompt)[-1] * getattr(hooked.model.config, "logits_scaling", 1)
    assert sum(part["direct"] for part in where["parts"]) == close(float(last[pair[0][0]] - last[pair[1][0]]))

    residuals, heads = hooked.states(theirs)
    for flags in ([], ["--heads-at", len(prompt) - 1]):
        patch = measure("patch", folder, text, answer, rival, "--from", other, *flags)
        assert patch["lead_other"] == close(hooked.standing(theirs, *pair)[1])
        assert len(patch["cells"]) == (sum(counts) if flags else len(hooked.layers) * len(prompt))
        for cell in some(patch["cells"]):
            layer, position, head = cell["layer"], cell["position"], cell.get("head")
            state = heads[layer][position, head] if flags else residuals[layer][position]
            expected = hooked.standing(prompt, *pair, lambda at=(layer, position, state, head): [hooked.patch(*at)])
            assert cell["lead"] == close(expected[1]), cell

    directions = random_directions(range(1, len(hooked.layers), 2), hooked.model.config.hidden_size, 0.5)
    head = "head:0.1" if counts[0] else "head:1.1"
    edits = ["--off", head, "--off", "mlp:1", "--strength", -0.7]
    edits += ["--steer", write_as_repeng(tmp_path / "vector.gguf", directions)]
    edited = measure("score", folder, text, answer, rival, *edits)
    expected = hooked.standing(
        prompt, *pair, lambda: [hooked.off(head), hooked.off("mlp:1"), *hooked.steer(directions, -0.7)]
    )
    assert (edited["logprob"], edited["lead"]) == close(expected)
    assert edited["lead"] != approx(where["lead"], abs=0.01)


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_agrees_with_hooks(family, tmp_path):
    folder = save_tiny(tmp_path / "model", family, **FAMILIES[family])
    check_edits(folder, TEXT, OTHER, " a class", " the", tmp_path, 24)


@pytest.mark.parametrize("name", families.FAMILIES)
def test_each_kind_of_layer_agrees_with_hooks(name, tmp_path):
    # Direct shares add up to the scores before any cap.
    folder = families.save_family(tmp_path / "model", name, final_logit_softcapping=None)
    check_edits(folder, TEXT, OTHER, " a class", " the", tmp_path, 24)


def test_delta_nets_heads_have_the_same_numbers_in_both_formats(tmp_path):
    folder = families.save_family(tmp_path / "model", "qwen3.5")
    path = write_gguf(folder, tmp_path / "model.gguf", Type.F32, rule="gpt-2", drafts=False)
    ours, theirs = (measure("where", model, TEXT, " a class", " the")["parts"] for model in (path, folder))
    for figure in ("direct", "lead_off"):
        assert [part[figure] for part in ours] == close([part[figure] for part in theirs])


@pytest.mark.large
@pytest.mark.parametrize("model", ["gpt2", "smol"])
def test_real_models_agree_with_hooks(model, request, tmp_path):
    check_edits(request.getfixturevalue(model), FRANCE, ITALY, " Paris", " Rome", tmp_path, 6)


def test_with_no_rival_the_shares_add_up_to_the_lead_over_the_mean_score(tiny):
    prompt, answer = ids_in(tiny, TEXT, " the")
    last = Hooked(tiny).scores(prompt)[-1]
    where = measure("where", tiny, TEXT, " the", None)
    assert sum(part["direct"] for part in where["parts"]) == close(float(last[answer[0]] - last.mean()))


def test_gpt2s_name_movers_are_those_of_the_paper(gpt2):
    """Wang and others (2022) name heads 9.9, 9.6 and 10.0."""
    generator, totals = random.Random(1), Counter()
    names = ["John", "Mary", "Tom", "James", "Dan", "Martin", "Amy", "Sarah", "Paul", "Kate"]
    with Server("--model", gpt2) as server:
        for at in range(20):
            giver, taker = generator.sample(names, 2)
            first, second = (giver, taker) if at % 2 else (taker, giver)
            place, thing = generator.choice(["store", "park", "school"]), generator.choice(["drink", "ball", "ring"])
            text = f"When {first} and {second} went to the {place}, {giver} gave a {thing} to"
            answer = server.branch(server.ask(text, dials={"max_tokens": 1}), 0, text=f" {taker}", goes_on=False)
            # The direct shares come in the first event, so the rest is not waited for.
            body = json.dumps({"position": 0, "rather_than": giver, "tag": str(at)})
            with server.sending("POST", f"/api/answers/{answer['id']}/where", body):
                told = next(event for event in server.events() if event.get("tag") == str(at))
            totals.update({part["part"]: part["direct"] for part in told["study"]["parts"] if "head" in part["part"]})
    assert {part for part, _ in totals.most_common(3)} == {"head:9.9", "head:9.6", "head:10.0"}


def test_why_measures_the_lead_without_each_piece(tiny):
    hooked, text = Hooked(tiny), "The name is long. The object is"
    why = measure("why", tiny, text, " a class", " the")
    [piece] = [piece for piece in why["pieces"] if piece["text"] == "The name is long."]
    assert why["lead"] == close(hooked.standing(*ids_in(tiny, text, " a class", " the"))[1])
    assert piece["lead_without"] == close(hooked.standing(*ids_in(tiny, "The object is", " a class", " the"))[1])


@pytest.mark.parametrize("precision", ["full", "int8", "int4"])
def test_edits_that_do_nothing_change_no_bit(precision, tiny, tmp_path):
    asked = ["--model", tiny, "--precision", precision, "--raw", "--answer", " a class", "--rather-than", " the"]
    plain = seeit("score", *asked, TEXT)
    vector = write_as_repeng(tmp_path / "vector.gguf", random_directions([1], 72))
    assert seeit("score", *asked, "--steer", vector, "--strength", 0, TEXT) == plain
    assert seeit("score", *asked, "--steer", vector, TEXT)["logprob"] != plain["logprob"]
    for flags in ([], ["--heads-at", 2]):
        assert {cell["lead"] for cell in seeit("patch", *asked, "--from", TEXT, *flags, TEXT)["cells"]} == {
            plain["lead"]
        }


def test_prompts_of_two_lengths_are_lined_up_by_their_start_and_end(smol):
    patch = measure("patch", smol, FRANCE, " Paris", " London", "--from", "The capital of the United Kingdom is")
    assert patch["partners"] == [0, 1, 2, None, 6]
    hooked, (prompt, theirs, *pair) = (
        Hooked(smol),
        ids_in(smol, FRANCE, "".join(patch["tokens_other"]), " Paris", " London"),
    )
    [cell] = [cell for cell in patch["cells"] if (cell["layer"], cell["position"]) == (25, 4)]
    state = hooked.states(theirs)[0][25][6]
    assert cell["lead"] == close(hooked.standing(prompt, *pair, lambda: [hooked.patch(25, 4, state)])[1])


def test_our_vector_gives_llama_server_our_odds(tmp_path):
    folder = with_whole_characters(save_tiny(tmp_path / "model", "llama", num_hidden_layers=6, spread=0.15))
    model, vector = write_gguf(folder, tmp_path / "model.gguf", Type.F32), tmp_path / "vector.gguf"
    # As Notepad saves it: a byte order mark, CRLF and a blank line.
    (tmp_path / "toward.txt").write_bytes("\ufeffThe class is a type.\r\n\r\nA class has methods.\r\n".encode())
    (tmp_path / "away.txt").write_text("The name is bound.\nA block is run.")
    examples = ["--toward", tmp_path / "toward.txt", "--away", tmp_path / "away.txt"]
    assert "is there already" in refusal("steer", "--model", model, *examples, "--out", model)
    made = seeit("steer", "--model", model, *examples, "--out", vector)
    assert (made["examples"], made["layers"]) == (4, sorted(directions_in(vector)))

    def odds(*flags):
        [token] = seeit("ask", "--model", model, "--engine", "builtin", "--raw", "--max-tokens", 1, *flags, TEXT)[
            "tokens"
        ]
        return {guess["id"]: guess["p"] for guess in token["top"]}

    ours = odds("--steer", vector, "--strength", 3)
    with llama_server(model, "--control-vector-scaled", f"{vector}:3") as (url, _):
        request = {"prompt": ids_in(folder, TEXT)[0], "n_predict": 1, "n_probs": 20, "temperature": 0}
        theirs = json.loads(fetch(f"{url}/completion", request))["completion_probabilities"][0]["top_logprobs"]
    expected = {guess["id"]: numpy.exp(guess["logprob"]) for guess in theirs}
    assert ours == close({token: expected[token] for token in ours})
    assert odds() != close(ours)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--off", "head:2.0"], "no head:2.0: its layers run from 0 to 1"),
        (["--off", "head:0.6"], "heads run from 0 to 5"),
        (["--off", "9.6"], "Write one as head:9.6"),
        (["--steer", "wide.gguf"], "wide” is for a model of another shape"),
        (["--steer", "deep.gguf"], "deep” is for a model of another shape"),
        (["--steer", "endless.gguf"], "far too large"),
        (["--steer", "fits.gguf", "--steer-layers", "5-9"], "has nothing for layers 5 to 9"),
        (["--rather-than", " the"], "The rival is the answer itself"),
    ],
)
def test_edits_that_do_not_fit_are_refused_by_name(flags, complaint, tiny, tmp_path):
    shapes = {"wide": ([1], 80), "deep": ([1, 2], 72), "fits": ([1], 72), "endless": ([1], 72, 1e20)}
    for name, shape in shapes.items():
        write_as_repeng(tmp_path / f"{name}.gguf", random_directions(*shape))
    message = refusal("score", "--model", tiny, "--raw", "--answer", " the", *flags, TEXT, cwd=tmp_path)
    assert complaint.replace("”", '"') in message.replace("”", '"')
