import json
import shlex

import pytest
from fixtures.engines import ONE_THREAD, free_port, is_listening, llama_command, llama_server, wait_until
from fixtures.program import Server, first, refusal

FRANCE = "What is the capital of France?"
SHORT = {"max_tokens": 10}


def switch(server, **source):
    server.post("model", **source)
    return wait_until(lambda: (status := server.get("model"))["switching"] is None and status)


def write_engines(folder, *engines):
    (folder / "engines.json").write_text(json.dumps({"engines": engines}))
    return folder / "engines.json"


def test_switching_between_configured_engines_runs_their_commands(gguf, ollama_url, tiny, tmp_path):
    port = free_port()
    start = shlex.join(map(str, llama_command(gguf, port)))
    engines = write_engines(
        tmp_path,
        {"name": "ours", "url": f"127.0.0.1:{port}/v1/", "start": start, "stop": f"touch {tmp_path}/stopped"},
        {"name": "theirs", "url": ollama_url, "model": "smol"},
        {"name": "broken", "url": f"127.0.0.1:{free_port()}", "start": "echo Out of memory; exit 3"},
    )
    with Server("--engines", engines, "--engine", "ours", env=ONE_THREAD) as server:
        answer = server.ask(FRANCE, dials=SHORT)
        assert "exit 3" not in json.dumps(server.get("models"))

        status = switch(server, name="broken")  # It needs the room, so the first one stops, and comes back.
        assert "status 3. It said: Out of memory" in status["error"]
        assert (tmp_path / "stopped").exists()
        assert "Paris" in server.branch(answer, 2)["text"]

        assert switch(server, name="theirs")["model"]["engine"]["kind"] == "ollama"
        wait_until(lambda: not is_listening(port))
        assert server.ask("And of Italy?", parent=answer["id"], dials=SHORT)["model"]["name"] == "theirs"
        assert "ours wrote this" in server.post(f"answers/{answer['id']}/branch", 409, position=2)["error"]
        assert switch(server, name=str(tiny))["model"]["engine"]["kind"] == "builtin"
        assert "takes no" in server.post("model", 400, url="127.0.0.1:1", start="touch x")["error"]


def test_a_gguf_file_gets_a_llama_server_that_ends_with_us_however_we_end(gguf):
    for end in ("terminate", "kill"):
        server = Server("--model", gguf, env=ONE_THREAD)
        port = int(server.get("model")["model"]["engine"]["host"].removeprefix("127.0.0.1:"))
        assert "needs an API key" in refusal("ask", "--engine", f"127.0.0.1:{port}", "Hi")
        assert "Paris" in server.ask(FRANCE, dials=SHORT)["text"]
        getattr(server.process, end)()
        server.process.communicate()
        wait_until(lambda port=port: not is_listening(port))


def test_a_bad_gguf_file_and_a_missing_llama_server(gguf, tmp_path):
    (tmp_path / "cut.gguf").write_bytes(b"GGUF")
    assert "cut short" in refusal("ask", "--model", tmp_path / "cut.gguf", "Hi", env=ONE_THREAD)
    (tmp_path / "odd.gguf").write_bytes(gguf.read_bytes().replace(b"llama", b"lemur", 1))
    assert "Starting odd failed" in refusal("ask", "--model", tmp_path / "odd.gguf", "Hi", env=ONE_THREAD)
    assert "not installed" in refusal("ask", "--model", gguf, "Hi", env={"SEEIT_LLAMA_SERVER": "no-such-server"})


def test_an_engine_that_dies_leaves_the_partial_answer_and_a_working_wall(gguf, tiny):
    with llama_server(gguf) as (url, engine), Server("--engine", url) as server:
        answer = server.post("answers", question="1, 2, 3, 4,", raw=True)["id"]
        first(server.events(f"answers/{answer}/events"), "token")
        engine.kill()
        cut = server.finished(answer)
        assert (cut["stop"], "broke off" in cut["why"], cut["text"] != "") == ("error", True, True)
        assert "does not answer" in server.post("answers", 503, question="Hi")["error"]
        assert server.send("GET", "/health", headers={}).status == 503
        switch(server, name=str(tiny))
        assert server.ask("Hi", parent=answer, dials={"max_tokens": 1})["length"] == 1


@pytest.mark.parametrize("engine", ["llama_url", "ollama_url"])
def test_a_stored_answer_branches_after_a_restart(engine, request, tmp_path):
    flags, home = ("--engine", request.getfixturevalue(engine)), {"SEEIT_HOME": str(tmp_path)}
    with Server(*flags, env=home) as server:
        answer = server.ask(FRANCE, dials={"max_tokens": 4})
    with Server(*flags, env=home) as server:
        server.post("conversations/1/open")
        other = answer["tokens"][3]["top"][1]
        assert server.branch(answer, 3, tokens=[other["id"]])["text"].startswith("The capital of" + other["text"])
        assert len(server.inspect(answer, 3)["guesses"]) == 20
