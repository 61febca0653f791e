"""docs/openapi.yaml, held against the routes' own table and against a real reply from each."""

import json
import re

import pytest
from fixtures import roleplay
from fixtures.description import JSON, OPERATIONS, ROUTES, SPEC, check, resolved, route_of
from fixtures.engines import free_port, wait_until
from fixtures.families import save_family
from fixtures.mock_engine import MockEngine
from fixtures.program import ROOT, Server, run
from openapi_spec_validator import validate

FITS_NO_FIELD = [[True]]


def test_it_is_valid_and_of_this_version():
    validate(SPEC)
    assert run("--version").stdout.decode() == f"seeit {SPEC['info']['version']}\n"


def bare_objects(node):
    if isinstance(node, dict):
        says_what_it_holds = node.keys() & {"properties", "additionalProperties", "maxProperties"}
        if node.get("type") in ("object", ["object", "null"]) and not says_what_it_holds:
            yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else []:
        yield from bare_objects(child)


def test_no_schema_is_a_bare_object():
    assert list(bare_objects(SPEC)) == []
    assert list(bare_objects({"items": {"type": "object"}})) == [{"type": "object"}]


def test_it_has_the_routes_that_the_server_has():
    source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.cpp"))
    assert set(ROUTES) == set(re.findall(r'"(GET|POST)",\s+"(/api/[^"]+)"', source))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"secret": 1}, "'secret' was unexpected"),
        ({"pace": {"paused": False}}, "'delay_ms' is a required property"),
        ({"pace": {"paused": False, "delay_ms": 0, "secret": 1}}, "'secret' was unexpected"),
        ({"answer": "1"}, "is not of type 'integer'"),
        ({"type": "surprise"}, "is not as docs/openapi.yaml describes it"),
    ],
)
def test_the_check_refuses_what_is_not_described(change, complaint):
    event = {"type": "pace", "number": 1, "answer": 1, "pace": {"paused": False, "delay_ms": 0}}
    schema = {"$ref": "#/components/schemas/WallEvent"}
    check(event, schema, "It")
    with pytest.raises(AssertionError, match=complaint):
        check(event | change, schema, "It")


class CheckedClient:
    """The server checks each reply. This also checks each request, and notes which routes have been called."""

    def __init__(self, server):
        self.server, self.called = server, set()

    def try_fields(self, path, body, schema):
        """The server reads each field that is described, and takes no other."""
        check(body, schema, f"The request to {path}")
        for field in [*resolved(schema)["properties"], "undescribed"]:
            response = self.server.send("POST", path, json.dumps(body | {field: FITS_NO_FIELD}))
            assert response.status == 400, (path, field)
            assert (f'takes no "{field}"' in json.load(response)["error"]) == (field == "undescribed"), (path, field)

    def call(self, method, path, body):
        path = path if path.startswith("/") else f"/api/{path}"
        route = route_of(method, path)
        request = OPERATIONS[route].get("requestBody", {}).get("content", {}).get(JSON)
        if request and route in ROUTES and route not in self.called:
            self.try_fields(path, body, request["schema"])
        self.called.add(route)
        response = self.server.send(method, path, json.dumps(body) if isinstance(body, dict) else body)
        assert response.status < 300, (route, response.read())
        return json.load(response) if response.headers.get_content_type() == JSON else response.close()

    def get(self, *paths):
        return [self.call("GET", path, None) for path in paths][-1]

    def post(self, path, file=None, /, **body):
        return self.call("POST", path, file or body)


def use_answers(api):
    dials = {"temperature": 0.8, "max_tokens": 4}
    api.server.finished(api.post("answers", question="Hi", system="Be kind.", dials=dials, seed=1)["id"])
    api.get("answers/1", "answers/1/events", "events")
    for action in ("inspect", "explore", "lens", "attention", "why", "tally", "branch"):
        api.post(f"answers/1/{action}", position=1)
    api.post("answers/1/why/requests", position=1)
    api.post("answers/1/why/edits", position=1, edits={"sentence-0-0-8": ""})
    api.post("answers/1/diff", other_text="Hello")
    api.post("csv", rows=[["text", "p"], ["a", 1]])
    for route in ("score", "why", "diff"):
        api.post(route, text="Hi", answer="Hello")
    api.post("show", answer=1)
    api.post("answers/1/diagnose", settings=[None, dials])
    api.post("answers/1/book", with_tokens=True)
    api.post("book", question="And?", parent=1, book={"context": 512}, with_tokens=True)
    api.post("answers/1/notes")
    note = api.post("notes", text="Tea")["id"]
    api.post(f"notes/{note}", pinned=True)
    api.get("export")
    api.post("probe", longest=256)
    for path in (f"notes/{note}/delete", "probe/stop", "tally/stop"):
        api.post(path)


def use_inside(api):
    answer = api.server.ask("Hi", dials={"max_tokens": 4})["id"]
    for route, body in (("where", {}), ("patch", {"from": "Ho"})):
        api.post(route, text="Hi", answer=" there", raw=True, **body)
        api.post(f"answers/{answer}/{route}", position=0, tag="mine", **body)
    api.post(f"answers/{answer}/pushes", position=1, part="mlp:0")
    api.post(f"answers/{answer}/lens/grid", position=1, positions=1)
    vector = api.post("vectors", name="glad", toward="Hooray!", away="Alas.")["id"]
    api.post(
        f"answers/{answer}/edited",
        position=1,
        edits={"off": ["head:0.0"], "steer": [{"vector": vector, "strength": 1}]},
    )
    api.post("vectors/export", id=vector)
    api.post("vectors/import", api.server.send("POST", "/api/vectors/export", json.dumps({"id": vector})).read())
    api.get("vectors")
    api.post("vectors/delete", id=vector)


def use_cases(api):
    answer = api.server.ask("Hi", dials={"choices": ["a", "b"]})["id"]
    api.post(f"answers/{answer}/choices", position=0)
    api.post("cases/import", b"One\t1")
    api.post("cases", max_tokens=2)
    api.post("cases/versions", system="Be kind.")
    for action in ("run", "stop"):
        api.post(f"cases/{action}")
    api.get("cases")


def use_experts(api, model):
    api.server.switch(model)
    answer = api.server.ask("Hi", alone=True, dials={"max_tokens": 2})["id"]
    api.post(f"answers/{answer}/experts", position=1)
    api.post("experts/contrast", first="One and two and three " * 3, second="Red or blue or green " * 3)


def use_room(api):
    paused = api.post("answers/1/repeat", paused=True)["id"]
    api.post("room/show", answer=paused)
    api.post("room/vote", answer=paused)
    api.post("audience/vote", number=api.get("audience/events", "audience/vote", "room")["vote"]["number"], option=0)
    api.post("audience/questions", text="Why?")
    api.post("room/say", text="Look.")
    api.post("room/offer", offered=False)
    api.post("room/blank", blank=False)
    for path in ("vote/reveal", "vote/close", "questions/dismiss", "revoke"):
        api.post(f"room/{path}")
    api.post(f"answers/{paused}/pace", paused=True)
    api.post(f"answers/{paused}/step")
    api.post(f"answers/{paused}/stop")
    api.server.finished(paused)
    api.post(f"answers/{paused}/continue")


def use_labs(api):
    api.post("labs/tokens", texts=["Hello"])
    api.post("labs/count", b"Hello")
    api.post("labs/merges", vocabulary="gpt2", word="Hello")
    api.post("labs/bpe", text="low lower", merges=2, test="lowest")
    api.post("labs/next", text="One,", settings=[{}])
    api.post("labs/cost", model="llama-3.1-8b", device="h100-sxm", context=100)
    for lab in ("draw", "step", "lens", "attention"):
        api.post(f"labs/{lab}", text="One,")
    name = api.post("lessons", next((ROOT / "lessons").glob("*greedy*")).read_bytes())["name"]
    steps = api.post("lessons/file", name=name)["steps"]
    api.post("lessons/fallback", name=name, step=next(i for i, step in enumerate(steps) if "ask" in step), answer=1)
    api.post("lessons/step", title="Mine", step={"say": "Look."})
    api.post("labs/train", step=1, slowly=True, prompt="The")
    api.post("labs/train/save")
    api.post("weights/patch", name=api.get("weights")["tensors"][0]["name"])
    api.post("weights/neighbours", id=1)
    api.post("weights/map", words=["cat", "dog"])
    api.get("lessons")
    api.post("lessons/delete", name=name)


def use_roleplay(api):
    card = api.post("imports?name=a.png", roleplay.png(roleplay.text_chunk("chara", roleplay.card())))["id"]
    api.get("imports", f"imports/portrait?id={card}", "client", "/v1/models", "/v1/models/1")
    api.post("book", book={"play": {"character": card, "user": "Sam"}})
    api.post("imports/original", id=card)
    api.post("imports/delete", id=card)
    api.post("personas", name="Sam", text="A sailor.")
    api.post("personas/delete", name="Sam")
    api.post("client/renew")
    api.post("/v1/chat/completions", messages=[{"role": "user", "content": "Hi"}], max_tokens=2)
    api.post("/v1/completions", prompt="One,", max_tokens=2)
    api.post("/completion", prompt="One,", n_predict=2, n_probs=2)
    api.post("/tokenize", content="One,")
    api.get("/props")


def use_storage(api):
    api.post("save")
    api.post("clear")
    api.post("conversations/search", search="Hi")
    file = api.get("conversations", "conversations/1", "conversations/1/answers/1", "conversations/1/export")
    api.post("conversations/import", json.dumps(file).encode())
    api.post("conversations/1/rename", title="First")
    finding = {"title": "One", "exercise": {"step": 1, "predict": "", "prediction": "", "explain": ""}}
    added = api.post("findings", finding=finding)
    api.get("findings", f"conversations/{added['conversation']}/findings")
    api.post(f"conversations/{added['conversation']}/report", author="Ann")
    api.post(f"findings/{added['id']}", words="Mine")
    api.post(f"findings/{added['id']}/delete")
    for action in ("handout", "sillytavern", "open", "delete"):
        api.post(f"conversations/1/{action}")


def use_settings(api, model):
    api.post("setup", dials={"top_k": 3}, system="Be kind.")
    api.post("lesson", name=api.get("lessons")["lessons"][0]["name"], step=0, answers=[None])
    api.post("lesson/end")
    api.post("presets", name="Mine", dials={"top_k": 3})
    api.post("presets/export", dials={"top_k": 3})
    api.post("leash", loop_repeats=3)
    api.get("model", "models", "monitor", "dials", "presets", "leash", "book", "setup", "/health")
    api.post("presets/delete", name="Mine")
    api.post("tokens", search="sky")
    api.post("models/describe", name=model)
    api.post("model/use", name=model)
    aside = {"kind": "models", "group": 1, "column": 0, "label": ""}
    api.post("compare", question="Hi", turns=[{"model": model, "aside": aside, "dials": {"max_tokens": 1}}])
    api.post("compare/stop")
    api.post("jobs/1/stop")
    wait_until(lambda: not api.get("jobs")["jobs"])
    with MockEngine() as engine:
        api.post("model", url=engine.url)
        api.post("model/cancel")


def test_every_route_takes_and_gives_what_it_describes(smol, tiny, tmp_path):
    port = free_port()
    flags = ["--model", smol, "--no-model", "--share", "--port", port, "--public-url", f"http://127.0.0.1:{port}"]
    with Server(*flags, env={"SEEIT_HOME": str(tmp_path / "home")}) as server:
        api = CheckedClient(server)
        api.post("model/retry")
        wait_until(lambda: server.get("model")["state"] == "ready")
        for use in (use_answers, use_room, use_labs, use_roleplay, use_storage):
            use(api)
        use_settings(api, str(tiny))
        use_inside(api)
        use_cases(api)
        use_experts(api, save_family(tmp_path / "experts", "granite-experts"))
    assert api.called == set(OPERATIONS)
