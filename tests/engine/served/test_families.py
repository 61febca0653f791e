"""What sets the families apart on a served engine is their templates, and how they mark reasoning."""

import pytest
from fixtures.engines import llama_server, ollama_with
from fixtures.models import R1_TEMPLATE, save_tiny
from fixtures.program import Server, seeit


@pytest.mark.large
@pytest.mark.parametrize(
    ("template", "mark"),
    [
        ("llama3", "<|eot_id|>"),
        ("gemma", "<start_of_turn>"),
        ("granite", "<|end_of_role|>"),
        ("deepseek3", "Assistant"),
    ],
)
def test_the_book_is_counted_through_llama_servers_own_template_for_each_family(gguf, template, mark):
    with llama_server(gguf, "--no-jinja", "--chat-template", template) as (url, _), Server("--engine", url) as server:
        answer = server.ask("one two", dials={"max_tokens": 1})
        book = server.post(
            "book", question="a b c d", parent=answer["id"], system="x y z", book={"parts": {"lore": "p"}}
        )
    assert mark in book["prompt"]
    sizes = {part.get("role", part["kind"]): part["tokens"] for part in book["parts"]}
    assert sizes.items() >= {"system": 3, "lore": 1, "user": 2, "message": 4}.items()
    assert sum(sizes.values()) == book["tokens"]


def test_the_leash_closes_reasoning_that_the_template_opened_as_r1s_does(tmp_path):
    model = save_tiny(tmp_path / "r1", "llama", hidden_size=192)
    (tmp_path / "r1.jinja").write_text(R1_TEMPLATE)
    with (
        ollama_with(model, tmp_path, quantized=False) as (_, gguf),
        llama_server(gguf, "--jinja", "--chat-template-file", tmp_path / "r1.jinja") as (url, _),
    ):
        pieces = ",".join(map(str, [*range(94, 256), 500]))  # Bytes of no character, and the end token.
        answer = seeit("ask", "--engine", url, "--reasoning-tokens", 3, "--max-tokens", 8, "--ban", pieces, "Why?")
    assert [token["part"] for token in answer["tokens"]] == ["reasoning"] * 3 + ["marker"] + ["answer"] * 5
    assert (answer["tokens"][3]["text"], answer["tokens"][3]["picked_by"]) == ("</think>", "leash")
