"""docs/openapi.yaml, held against the routes' own table and against a real reply from each."""

import json
import re

import yaml
from fixtures import roleplay
from fixtures.engines import free_port, wait_until
from fixtures.program import ROOT, Server, run
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

SPEC = yaml.safe_load((ROOT / "docs/openapi.yaml").read_text())
OPERATIONS = {
    (method.upper(), re.sub(r"{\w+}", "{id}", path)): operation
    for path, methods in SPEC["paths"].items()
    for method, operation in methods.items()
}
JSON = "application/json"


def request_schema(operation):
    return operation.get("requestBody", {}).get("content", {}).get(JSON, {}).get("schema", {})


def check(value, schema):
    Draft202012Validator(schema | {"components": SPEC["components"]}).validate(value)


def test_it_is_valid_and_of_this_version():
    validate(SPEC)
    assert run("--version").stdout.decode() == f"seeit {SPEC['info']['version']}\n"


def test_it_has_each_route_with_the_fields_that_it_takes():
    source = "".join(path.read_text() for path in (ROOT / "src/server/routes").iterdir())
    taken = {}
    for method, path, rest in re.findall(r'{"(GET|POST)",\s+"(/api/[^"]+)"(.*?)(?={"GET"|{"POST"|\n}\n)', source, re.S):
        fields = re.search(r',\s+{("\w+"(?:,\s+"\w+")*)}', rest)
        taken[method, path] = set(json.loads(f"[{fields[1]}]")) if fields else set()
    described = {route: set(request_schema(each).get("properties", {})) for route, each in OPERATIONS.items()}
    assert {route: fields for route, fields in described.items() if route[1].startswith("/api/")} == taken


class CheckedClient:
    def __init__(self, server):
        self.server, self.called = server, set()

    def call(self, method, path, body):
        path = path if path.startswith("/") else f"/api/{path}"
        route = (method, re.sub(r"/\d+", "/{id}", path.split("?")[0]))
        self.called.add(route)
        operation = OPERATIONS[route]
        if isinstance(body, dict):
            check(body, request_schema(operation))
            body = json.dumps(body)
        response = self.server.send(method, path, body)
        described = operation["responses"].get(str(response.status))
        assert described, (route, response.status, response.read())
        described = SPEC["components"]["responses"].get(described.get("$ref", "").split("/")[-1], described)
        kind = response.headers.get_content_type()
        assert {kind, kind.split("/")[0] + "/*"} & set(described["content"]), (route, kind)
        if kind != JSON:
            return response.close()
        reply = json.load(response)
        check(reply, described["content"][JSON]["schema"])
        return reply

    def get(self, *paths):
        return [self.call("GET", path, None) for path in paths][-1]

    def post(self, path, file=None, /, **body):
        return self.call("POST", path, file or body)


def use_answers(api):
    dials = {"temperature": 0.8, "max_tokens": 4}
    api.server.finished(api.post("answers", question="Hi", system="Be kind.", dials=dials, seed=1)["id"])
    api.get("answers/1", "answers/1/events", "events")
    for action in ("inspect", "explore", "lens", "attention", "without", "tally", "branch"):
        api.post(f"answers/1/{action}", position=1)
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


def use_room(api):
    paused = api.post("answers/1/repeat", paused=True)["id"]
    api.post("room/show", answer=paused)
    api.post("room/vote", answer=paused)
    api.post("audience/vote", number=api.get("audience/events", "room")["vote"]["number"], option=0)
    api.post("audience/questions", text="Why?")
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


def use_storage(api):
    api.post("save")
    api.post("clear")
    api.post("conversations/search", search="Hi")
    file = api.get("conversations", "conversations/1", "conversations/1/answers/1", "conversations/1/export")
    api.post("conversations/import", json.dumps(file).encode())
    api.post("conversations/1/rename", title="First")
    for action in ("handout", "sillytavern", "open", "delete"):
        api.post(f"conversations/1/{action}")


def use_settings(api, model):
    api.post("presets", name="Mine", dials={"top_k": 3})
    api.post("leash", loop_repeats=3)
    api.get("model", "models", "monitor", "dials", "presets", "leash", "book", "/health")
    api.post("presets/delete", name="Mine")
    api.post("tokens", search="sky")
    api.post("models/describe", name=model)
    api.post("model", name=model)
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
    assert api.called == set(OPERATIONS)
