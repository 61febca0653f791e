import os
import pty
import subprocess

import pytest
from fixtures.models import edit_json, tiny_tokenizer
from fixtures.program import BUILD, ids_of, refusal, run, seeit
from tokenizers import Tokenizer

FRANCE = "What is the capital of France?"


def test_an_answer_is_the_decoding_of_its_tokens(smol):
    answer = seeit("ask", "--model", smol, FRANCE)
    assert "Paris" in answer["text"]
    assert answer["text"] == Tokenizer.from_file(str(smol / "tokenizer.json")).decode(ids_of(answer))
    assert (answer["stop"], answer["tokens"][-1]["text"]) == ("end", "<|im_end|>")
    assert run("ask", "--model", smol, "-", stdin=FRANCE.encode()).stdout.decode() == answer["text"] + "\n"


def test_random_bytes_and_padding_decode_as_hugging_face_does(tiny):
    edit_json(tiny / "generation_config.json", eos_token_id=[530])
    dials = ["--temperature", 50, "--seed", 1, "--max-tokens", 200, "--ban", "501,502,530"]
    answer = seeit("ask", "--model", tiny, *dials, "Hi")
    assert answer["text"] == tiny_tokenizer().decode(ids_of(answer), skip_special_tokens=True)
    assert any(token["text"].startswith("‹padding") for token in answer["tokens"])


def test_a_seed_replays_on_any_number_of_threads(smol):
    def tokens(seed, threads):
        dials = ["--temperature", 1.2, "--xtc-probability", 0.5, "--max-tokens", 20]
        return seeit("ask", "--model", smol, *dials, "--seed", seed, "--threads", threads, "Tell a story.")["tokens"]

    assert tokens(1, 1) == tokens(1, 3) != tokens(2, 3)


def test_every_end_token_is_honoured(tiny):
    written = ids_of(seeit("ask", "--model", tiny, "--max-tokens", 6, "Hi"))
    edit_json(tiny / "generation_config.json", eos_token_id=[500, written[3]])
    answer = seeit("ask", "--model", tiny, "Hi")
    assert (answer["stop"], ids_of(answer)) == ("end", written[: written.index(written[3]) + 1])


def test_a_stop_string_may_span_tokens_and_end_inside_one(smol):
    flags = ["--model", smol, "--stop", "never written", "--stop", "ance is Pa", FRANCE]
    answer = seeit("ask", *flags)
    assert (answer["stop"], answer["text"]) == ("stop_string", "The capital of Fr")
    assert run("ask", *flags).stdout == b"The capital of Fr\n"


def test_a_base_model_continues_the_text_and_says_so(gpt2):
    result = run("ask", "--model", gpt2, "--max-tokens", 2, "--top-k", 5, "Monday, Tuesday, Wednesday,")
    assert result.stdout == b" Thursday,\n"
    for remark in ("is a base model", "length limit", "top_k did nothing"):
        assert remark in result.stderr.decode()


def test_a_terminal_gets_colour_and_no_control_characters_from_the_model(tiny):
    escape = tiny_tokenizer().encode("\x1b")[0]
    reader, writer = pty.openpty()
    command = [BUILD / "seeit", "ask", "--model", tiny, "--max-tokens", "1", "--logit-bias", f"{escape}+99", "Hi"]
    subprocess.run(command, stdout=writer, check=True, env=os.environ | {"NO_COLOR": ""})
    shown = os.read(reader, 1000).decode()
    assert shown.startswith("\x1b[")
    assert "m␛\x1b[0m" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["word " * 300], "more than the context of 256"),
        ([""], "empty"),
        (["--max-tokens", 0, "Hi"], "max_tokens must be at least 1"),
        (["--raw", "--system", "Be brief.", "Hi"], "needs a chat template"),
        (["--precision", "int3", "Hi"], "int3"),
    ],
)
def test_a_bad_question_names_its_cause(tiny, arguments, cause):
    assert cause in refusal("ask", "--model", tiny, *arguments)


def test_a_mistyped_folder_is_not_sent_to_the_hub(tmp_path):
    assert "There is no folder" in refusal("ask", "--model", tmp_path / "missing", "Hi")


def test_bench_relates_decoding_to_the_bandwidth_of_the_same_run(tiny):
    result = seeit("bench", "--model", tiny, "--runs", 1)
    decode, bandwidth = result["decode_tokens_per_second"]["median"], result["memory_gigabytes_per_second"]["median"]
    assert result["decode_share_of_bandwidth"]["median"] == pytest.approx(
        decode * result["weight_bytes"] / 1e9 / bandwidth
    )


def test_the_bare_command_says_how_to_begin():
    assert "To begin, run: seeit serve" in refusal()
