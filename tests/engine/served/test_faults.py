import json
from contextlib import contextmanager

import pytest
from fixtures.engines import free_port, wait_until
from fixtures.mock_engine import FINISH, HANG_UP, HELLO, STALL, MockEngine, token
from fixtures.program import Server, first, refusal, run, seeit

KEY = "sk-very-secret-key"


@contextmanager
def wall_on(engine, folder, **settings):
    (folder / "engines.json").write_text(json.dumps({"engines": [{"name": "it", "url": engine.url, **settings}]}))
    with Server("--engine", "it", env={"SEEIT_HOME": str(folder)}) as server:
        yield server


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (HANG_UP, "ended its reply in mid-answer"),
        (STALL, "sent nothing for 1 seconds"),
        ({"error": {"message": "CUDA out of memory"}}, "failed in mid-answer: CUDA out of memory"),
        (b'error: {"message": "Slot lost"}\n\n', "Slot lost"),
        (b"data: {broken\n\n", "not JSON"),
        ({"choices": [{"delta": {"content": 7}}]}, '"content" must be text'),
    ],
)
def test_a_fault_in_mid_answer_leaves_its_cause_the_partial_answer_and_a_working_wall(fault, cause, tmp_path):
    with MockEngine() as engine, wall_on(engine, tmp_path, patience_s=1) as server:
        engine.script = [HELLO[0], fault]
        answer = server.ask("Hi")
        assert (answer["stop"], answer["text"]) == ("error", "Hello")
        assert cause in answer["why"]
        engine.script = HELLO
        assert server.ask("Again", parent=answer["id"])["text"] == "Hello!"


def test_stop_closes_the_connection(tmp_path):
    with MockEngine() as engine, wall_on(engine, tmp_path) as server:
        engine.script = [HELLO[0], STALL]
        answer = server.post("answers", question="Hi")["id"]
        first(server.events(f"answers/{answer}/events"), "token")
        server.post(f"answers/{answer}/stop")
        assert server.finished(answer)["stop"] == "stopped"
        assert engine.hung_up_on.wait(20)  # Sooner than its patience would end it.


def test_an_engine_with_no_odds_still_gets_the_book_and_the_tiles(tmp_path):
    script = [token("Hm", field="reasoning_content"), b": ping\n\n", token("Hello"), token(" there"), FINISH]
    with MockEngine(script, refuses=["logprobs"]) as engine, wall_on(engine, tmp_path, context=1000) as server:
        model = server.get("model")["model"]
        assert (model["engine"]["odds"], model["context"]) == (False, 800)
        answer = server.ask("⟦system⟧Hi", system="S", book={"parts": {"lore": "L"}}, dials={"top_k": 3})
        assert engine.requests[-1]["messages"] == [
            {"role": "system", "content": "S\n\nL"},
            {"role": "user", "content": "⟦system⟧Hi"},
        ]
        assert engine.requests[-1].items() >= {"temperature": 0, "top_p": 1, "presence_penalty": 0}.items()
        assert (answer["reasoning"], answer["text"], answer["timing"]["counted_tokens"]) == ("Hm", "Hello there", 77)
        assert {(token["p"], token["rank"], len(token["top"])) for token in answer["tokens"]} == {(None, None, 0)}
        assert server.get(f"conversations/1/answers/{answer['id']}") == answer
        assert "cannot go on" in server.post(f"answers/{answer['id']}/branch", 400, position=1)["error"]


def test_odds_that_go_missing_or_are_marked_unknown(tmp_path):
    unknown = token("b", {"b": 1})
    unknown["choices"][0]["logprobs"]["content"][0] |= {"logprob": -9999.0, "top_logprobs": []}
    with MockEngine() as engine, wall_on(engine, tmp_path) as server:
        engine.script = [HELLO[0], token("a"), unknown, FINISH]
        answer = server.ask("Hi")
        assert [token["p"] for token in answer["tokens"]] == [pytest.approx(0.6), None, None]
        assert answer["summary"]["log10_p"] is None


def test_the_funnel_says_what_is_exact(tmp_path):
    with MockEngine() as engine, wall_on(engine, tmp_path) as server:
        answer = server.ask("Hi", dials={"temperature": 1, "top_p": 0.8})
        after = lambda **dials: server.inspect(answer, 0, dials=dials)["guesses"][0]["p_after"]  # noqa: E731
        assert after(temperature=1, top_p=0.8) == pytest.approx([2 / 3, 2 / 3], abs=1e-4)
        assert answer["tokens"][0]["p_after"] == pytest.approx(2 / 3, abs=1e-4)
        # The unreported tenth counts for 0.01 if it is one token, and for nothing if it is very many.
        assert after(temperature=0.5) == pytest.approx([0.36 / 0.46, 0.36 / 0.45], abs=1e-3)
        assert after(temperature=1, presence_penalty=1) is None


def test_a_question_does_not_wait_for_notes(tmp_path):
    with MockEngine() as engine, wall_on(engine, tmp_path) as server:
        answer = server.ask("Hi")
        engine.script = [STALL]
        asked = len(engine.requests)
        server.post(f"answers/{answer['id']}/notes")
        wait_until(lambda: len(engine.requests) > asked)
        engine.script = [token("- Hello", {"- Hello": 1}), token("!", {"!": 1}), FINISH]
        server.ask("Next")
        assert first(server.events(), "noted")["trip"]["text"] == "- Hello!"
        assert engine.hung_up_on.wait(20)


def test_an_api_key_goes_to_the_engine_and_nowhere_else(tiny, tmp_path):
    with MockEngine(key=KEY) as engine, Server("--model", tiny, env={"SEEIT_HOME": str(tmp_path)}) as server:
        server.post("model", url=engine.url, api_key=KEY)
        wait_until(lambda: server.get("model")["model"]["name"] == "mock")
        engine.script = [HELLO[0], {"error": f"The key {KEY} has run out"}]
        assert "The key *** has run out" in server.ask("Hi")["why"]
        said = [server.get(path) for path in ("model", "models", "export", "monitor")]
        assert KEY not in json.dumps([*said, first(server.events(), "end")])
        engine.script = HELLO
        assert seeit("ask", "--engine", engine.url, "Hi", env={"SEEIT_API_KEY": f"{KEY}\r\n"})["text"] == "Hello!"
        wrong = refusal("ask", "--engine", engine.url, "Hi", env={"SEEIT_API_KEY": "sk-wrong"})
        assert ("refused the API key" in wrong, "sk-wrong" in wrong) == (True, False)
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.glob("seeit.*"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"engines": [{"name": "a", "url": "x", "api_key": "%s", }]}', "not valid JSON"),
        ('{"engines": [{"name": "a", "url": "x", "api_key": "%s\n"}]}', "not valid JSON"),
        ('{"engines": [{"name": "a", "url": "http://me:%s@x"}]}', "no password"),
        ('{"engines": [{"name": "a", "url": "x", "apikey": "%s"}]}', 'takes no "apikey"'),
        ('{"engines": [{"name": "a", "url": "x"}, {"name": "a", "url": "y", "api_key": "%s"}]}', "engine 2"),
        ('[{"name": "a", "api_key": "%s"}]', 'must hold {"engines"'),
    ],
)
def test_a_bad_engines_file_is_explained_without_its_key(text, cause, tmp_path):
    (tmp_path / "engines.json").write_text(text % KEY)
    said = refusal("ask", "--engines", tmp_path / "engines.json", "--engine", "a", "Hi")
    assert (cause in said, KEY in said) == (True, False)


def test_check_tries_the_model_the_disk_and_the_link(tiny):
    report = seeit("check", "--model", tiny, "--port", 0)
    assert [check["name"] for check in report["checks"] if check["ok"]] == ["model", "warm-up", "speed", "disk", "link"]
    with MockEngine() as other:
        for flags, failed in [
            (["--engine", f"127.0.0.1:{free_port()}", "--port", 0], "model"),
            (["--model", tiny, "--port", other.server_port], "link"),
            (["--model", tiny, "--port", 0, "--public-url", other.url], "link"),
        ]:
            result = run("check", "--json", *flags)
            assert result.returncode == 1
            assert [check["name"] for check in json.loads(result.stdout)["checks"] if not check["ok"]] == [failed]
