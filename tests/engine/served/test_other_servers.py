"""The habits of hosted APIs and of KoboldCpp, on mocks made from their documentation and source."""

import json

import pytest
from fixtures.mock_engine import FINISH, HELLO, Handler, MockEngine, token
from fixtures.program import Server, refusal, seeit


def error(status, message, retry_after=None):
    return status, {"error": {"message": message}}, retry_after


def in_turn(*replies):
    left = list(replies)
    return lambda path, body: left.pop(0) if left else None


def test_a_429_in_the_warm_up_or_later_is_waited_out_and_the_guesses_stay():
    with MockEngine() as engine:
        engine.refusal = in_turn(error(429, "Slow down", 1), error(429, "Slow down"))
        with Server("--engine", engine.url) as server:
            engine.refusal = in_turn(error(429, "Slow down", 1))
            assert server.ask("Hi")["tokens"][0]["p"] == pytest.approx(0.6)
            assert {request["top_logprobs"] for request in engine.requests} == {20}
            engine.refusal = in_turn(error(429, "Slow down", 600))
            assert "429: Slow down. Try again in 600 seconds." in server.ask("Hi")["why"]


@pytest.mark.parametrize("in_the_stream", [False, True])
def test_a_busy_server_fails_the_warm_up_and_is_not_asked_for_less(in_the_stream):
    with MockEngine([{"error": {"code": 429, "message": "Slow down"}}]) as engine:
        if not in_the_stream:
            engine.refusal = in_turn(error(429, "Slow down", 600))
        assert "Slow down" in refusal("ask", "--engine", engine.url, "Hi")
        assert len(engine.requests) == 1


def test_guesses_that_are_refused_come_with_a_notice():
    with MockEngine(refuses=["logprobs"]) as engine, Server("--engine", engine.url) as server:
        (notice,) = (text for text in server.get("model")["notices"] if text.startswith("The guesses are off."))
        assert "Unknown fields" in notice


def test_a_refused_seed_does_not_cost_the_guesses():
    with MockEngine(refuses=["seed"]) as engine:
        assert seeit("ask", "--engine", engine.url, "Hi")["tokens"][0]["p"] == pytest.approx(0.6)


def test_a_model_that_takes_no_max_tokens_and_no_temperature():
    def refuse(path, body):
        if "max_tokens" in body:
            return error(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
        field = next((name for name in ("temperature", "top_p") if name in body), None)
        return field and error(400, f"'{field}' is not supported with this model.")

    with MockEngine() as engine:
        engine.refusal = refuse
        with Server("--engine", engine.url) as server:
            answer = server.ask("Hi", dials={"temperature": 0, "max_tokens": 9})
            assert engine.requests[-1]["max_completion_tokens"] == 9
            # The server rolled the dice, so the wall must not call the pick certain.
            assert (answer["dials"]["temperature"], answer["tokens"][0]["p_after"]) == (1, pytest.approx(0.6))
            assert server.get("model")["model"]["engine"]["missing_dials"].keys() >= {"temperature", "top_p"}


@pytest.mark.parametrize(
    ("given", "base", "lists"),
    [
        ("/api/paas/v4", "/api/paas/v4", True),
        ("/api/paas/v4/", "/api/paas/v4", False),
        ("/api/v1", "/api/v1", True),
        ("/behind/a/proxy", "/behind/a/proxy/v1", False),
        ("/v1/chat/completions", "/v1", True),
    ],
)
def test_the_base_of_the_routes(given, base, lists):
    with MockEngine() as engine:
        engine.models_at = lists and f"{base}/models"
        engine.refusal = lambda path, body: path != f"{base}/chat/completions" and error(404, "No such route")
        answer = seeit("ask", "--engine", engine.url + given, "--model", "mock", "Hi")
        assert (answer["text"], answer["tokens"][0]["p"]) == ("Hello!", pytest.approx(0.6))


def test_keep_alive_comments_count_as_life(tmp_path):
    with MockEngine() as engine:
        engines = {"engines": [{"name": "it", "url": engine.url, "patience_s": 2}]}
        (tmp_path / "engines.json").write_text(json.dumps(engines))
        with Server("--engine", "it", env={"SEEIT_HOME": str(tmp_path)}) as server:
            engine.script = [HELLO[0], *[0.2, b": PROCESSING\n\n"] * 15, *HELLO[1:]]
            assert server.ask("Hi")["stop"] == "end"


def test_moderation_is_named():
    with MockEngine(key="k3y") as engine, Server("--engine", engine.url, env={"SEEIT_API_KEY": "k3y"}) as server:
        engine.refusal = in_turn(error(403, "Your input was flagged"))
        why = server.ask("Hi")["why"]
        assert ("Your input was flagged" in why, "API key" in why) == (True, False)
        engine.script = [HELLO[0], {"choices": [{"delta": {"content": "!"}, "finish_reason": "content_filter"}]}]
        answer = server.ask("Hi")
        assert (answer["text"], answer["stop"], "content filter" in answer["why"]) == ("Hello!", "error", True)


class KoboldHandler(Handler):
    def do_GET(self):
        replies = {
            "/v1/models": {"data": [{"id": "koboldcpp/mock", "owned_by": "koboldcpp"}]},
            "/props": {"default_generation_settings": {"n_ctx": 5000}},
            "/api/version": {"version": "0.7.0"},
            "/api/tags": {"models": [{"name": "koboldcpp"}]},
            "/api/extra/true_max_context_length": {"value": 5000},
        }
        self.reply(*((200, replies[self.path]) if self.path in replies else (404, {})))


def test_koboldcpp_gets_its_samplers_under_its_own_names():
    with MockEngine([token("Hello"), FINISH], handler=KoboldHandler) as engine:
        engine.refusal = lambda path, body: path != "/v1/chat/completions" and error(404, "No such route")
        with Server("--engine", engine.url) as server:
            model = server.get("model")["model"]
            assert (model["engine"]["kind"], model["engine"]["odds"], model["context"]) == ("koboldcpp", False, 4000)
            dials = {"temperature": 1, "min_p": 0.1, "typical_p": 0.9, "repeat_penalty": 1.1, "dry_multiplier": 0.8}
            assert server.ask("Hi", dials=dials | {"mirostat": 2})["text"] == "Hello"
            sent = {"min_p": 0.1, "typical": 0.9, "rep_pen": 1.1, "dry_multiplier": 0.8, "mirostat_mode": 2}
            no_defaults = {"top_k": 0, "top_p": 1, "rep_pen_range": 64, "max_context_length": 5000}
            assert engine.requests[-1].items() >= (sent | no_defaults).items()
            server.ask("Hi", dials=dials | {"dry_penalty_last_n": 0})
            assert engine.requests[-1]["dry_multiplier"] == 0


def as_a_client(server, path, **body):
    reply = json.load(server.send("POST", path, json.dumps(body)))
    return reply, server.get(f"answers/{server.get('export')['answers'][-1]['id']}")


def test_a_clients_samplers_go_to_the_server_as_they_came():
    theirs = {"min_p": 0.1, "top_k": 40, "dry_multiplier": 0.8, "xtc_probability": 0.5, "repetition_penalty": 1.1}
    theirs |= {"provider": {"order": ["a"]}}
    chat = {"messages": [{"role": "user", "content": "Hi"}], "top_p": 0.5}
    with MockEngine() as engine, Server("--engine", engine.url) as server:
        unused_tools = {"functions": [{"a": 1}], "function_call": "none"}
        _, answer = as_a_client(server, "/v1/chat/completions", **chat, **theirs, **unused_tools, model="theirs")
        assert engine.requests[-1].items() >= (theirs | {"model": "mock", "top_p": 0.5}).items()
        assert "functions" not in engine.requests[-1]
        assert set(answer["origin"]["passed_on"]) == set(theirs)
        assert [set(group["fields"]) for group in answer["origin"]["no_effect"]] == [set(unused_tools)]
        assert (answer["tokens"][0]["p"], answer["tokens"][0]["p_after"]) == (pytest.approx(0.6), None)
        assert [guess["p_after"] for guess in server.inspect(answer, 0)["guesses"]] == [None, None]

        _, answer = as_a_client(server, "/v1/chat/completions", **chat, min_p=0)
        assert answer["tokens"][0]["p_after"] == 1


def test_a_text_completion_goes_to_the_servers_own_route():
    odds = {"tokens": [" two"], "token_logprobs": [-0.5], "top_logprobs": [{" two": -0.5, " 2": -2}]}
    paths = []
    with MockEngine() as engine, Server("--engine", engine.url) as server:
        engine.script = [{"choices": [{"text": " two", "logprobs": odds, "finish_reason": "stop"}]}]
        engine.refusal = lambda path, body: paths.append(path)
        reply, _ = as_a_client(server, "/v1/completions", prompt="One,", logprobs=2)
        assert (paths, engine.requests[-1]["prompt"]) == (["/v1/completions"], "One,")
        assert reply["choices"][0]["logprobs"]["top_logprobs"] == [pytest.approx(odds["top_logprobs"][0])]


class TodaysOllama(Handler):
    """From version 0.34, it refuses typical_p."""

    def do_GET(self):
        routes = {"/api/version": {"version": "0.34.1"}, "/api/tags": {"models": [{"name": "mock"}]}}
        self.reply(200, routes.get(self.path, {"data": []}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        if self.path == "/api/show":
            self.reply(200, {"parameters": self.server.model.get("parameters", "")})
        elif "typical_p" in body["options"] and "parameters" not in self.server.model:
            self.reply(400, {"error": "typical_p is no longer supported"})
        else:
            self.reply(200, {"message": {"content": "Hello"}, "done": True})


@pytest.mark.parametrize(("modelfile", "sent"), [({}, None), ({"parameters": "typical_p     0.5"}, 1)])
def test_ollama_gets_typical_p_only_to_undo_a_modelfile(modelfile, sent):
    with MockEngine(handler=TodaysOllama) as engine:
        engine.model = modelfile
        assert seeit("ask", "--engine", engine.url, "Hi")["text"] == "Hello"
        assert engine.requests[-1]["options"].get("typical_p") == sent
