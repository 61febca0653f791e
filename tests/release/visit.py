"""One visit to every route and command of version 1.0.0. Its released program was recorded making this same visit."""

import json
import os
import subprocess
from contextlib import closing
from pathlib import Path

from fixtures import roleplay
from fixtures.description import check
from fixtures.engines import free_port, wait_until
from fixtures.program import PATIENCE, Server, Viewer, first

STORED = Path(__file__).parents[1] / "store/released"
FRANCE = "What is the capital of France?"
WARM = {"temperature": 0.9, "top_k": 5, "repeat_penalty": 1.2, "max_tokens": 3}
CARD = roleplay.png(roleplay.text_chunk("chara", roleplay.card()))
LORE = roleplay.lorebook({"key": ["bell"], "content": "The bell is cracked."})
PRESET = {"temp": 0.8, "top_k": 40, "rep_pen": 1.1, "max_length": 4096}
CHAT = roleplay.chat(roleplay.message("Busy?", True), roleplay.message("Yes", swipes=["Yes", "No"], swipe_id=0))
LESSON = {"format": "seeit-lesson", "version": 1, "title": "Mine", "steps": [{"say": "Look.", "ask": "Hi"}]}

# These come in a fixed order, and each one counts.
STEP_EVENTS = {"answer", "token", "pace", "resume", "end", "noting", "noted", "note", "note_deleted", "conversation"}
# These report a state, as often as the clock or the server sees fit, so only the last one counts.
STATE_EVENTS = {"model", "cleared", "blank", "storage", "tally", "probe", "prefill", "vote", "show", "revoked"}


class Visit:
    """Makes requests and runs commands, and keeps what comes back in `seen`, under what was sent."""

    def __init__(self, program, model, folder):
        self.program, self.folder, self.seen = program, folder, {}
        self.env = {"SEEIT_HOME": str(folder / "home")}
        # A name that is the same on every machine.
        (folder / "smol").symlink_to(model)
        self.model = ["--model", folder / "smol", "--precision", "full"]

    def keep(self, sent, **outcome):
        sent = sent.replace(str(self.folder), "")
        while sent in self.seen:
            sent += " again"
        self.seen[sent] = json.loads(json.dumps(outcome).replace(str(self.folder), ""))

    def call(self, method, path, body=None, send=None, label=""):
        path = path if path.startswith("/") else f"/api/{path}"
        if isinstance(body, dict):
            label = body = json.dumps(body)
        response = (send or self.server.send)(method, path, body)
        kind = response.headers.get_content_type()
        if kind == "application/json":
            reply = json.load(response)
        elif kind == "text/event-stream":
            reply = read_completion(response)
        elif kind == "application/jsonl":
            reply = [json.loads(line) for line in response.read().splitlines()]
        else:
            content = response.read()
            reply = content[:15].decode() if kind == "text/html" else content.hex()
        self.keep(f"{method} {path} {label}".strip(), status=response.status, type=kind, reply=reply)
        return reply

    def get(self, *paths):
        return [self.call("GET", path) for path in paths][-1]

    def post(self, path, **body):
        return self.call("POST", path, body)

    def upload(self, path, content, label):
        return self.call("POST", path, roleplay.as_bytes(content), label=label)

    def write(self, path, **body):
        """Starts an answer, and waits for its end."""
        reply = self.post(path, **body)
        assert "id" in reply, reply
        return self.server.finished(reply["id"])["id"]

    def wait_for(self, kind, **fields):
        with closing(self.server.events()) as events:
            next(event for event in events if event["type"] == kind and fields.items() <= event.items())

    def keep_events(self, label, events, is_last):
        steps, states = [], {}
        with closing(events):
            for event in events:
                if event["type"] in STEP_EVENTS:
                    steps.append(event)
                elif event["type"] in STATE_EVENTS:
                    states[event["type"]] = event
                if is_last(event):
                    break
        self.keep(f"GET /api/{label}", steps=steps, states=states)

    def keep_wall_events(self, label):
        mark = self.server.post("notes", text="The end.")["id"]
        self.keep_events(
            f"events {label}", self.server.events(), lambda e: e["type"] == "note" and e["note"]["id"] == mark
        )
        self.server.post(f"notes/{mark}/delete")

    def run(self, *arguments, stdin=""):
        command = [self.program, *map(str, arguments), "--json"]
        options = {"cwd": self.folder, "env": os.environ | self.env, "timeout": PATIENCE}
        result = subprocess.run(command, input=stdin.encode(), capture_output=True, **options)
        printed = json.loads(result.stdout) if result.stdout else None
        complaint = result.stderr.decode().splitlines()[-1] if result.returncode else None
        self.keep(" ".join(["seeit", *command[1:-1]]), status=result.returncode, reply=printed, complaint=complaint)


def read_completion(stream):
    """A stream is cut into chunks by the clock, so this gives its first and last two chunks, and its whole text."""
    data = [line.removeprefix("data: ") for line in stream.read().decode().splitlines() if line.startswith("data: ")]
    chunks = [json.loads(each) for each in data[:-1]]
    for chunk in chunks if stream.schema else []:
        check(chunk, stream.schema, "A chunk of a completion")
    choices = [choice for chunk in chunks for choice in chunk["choices"]]
    text = "".join(choice.get("text") or choice.get("delta", {}).get("content", "") for choice in choices)
    return {"first": chunks[0], "last": chunks[-2:], "text": text, "end": data[-1]}


def load(visit):
    visit.get("model", "/health", "conversations")
    visit.post("answers", question="Hi")
    visit.post("model/retry")
    wait_until(lambda: visit.server.get("model")["state"] == "ready")
    visit.get("model", "models", "dials", "book", "leash", "/health")
    visit.post("models/describe", name=str(visit.folder / "smol"))
    visit.post("tokens", ids=[0, 7042])
    visit.post("tokens", search="Lisbon")
    visit.post("presets", name="Mine", dials={"top_k": 3})
    visit.get("presets")
    visit.post("presets/delete", name="Mine")
    visit.post("leash", loop_repeats=3)
    visit.get("leash")
    wait_until(lambda: visit.server.get("monitor")["machine"])


def ask(visit):
    # With no dials, system or book, a request gets the released defaults, whatever has been saved since.
    visit.write("answers", question="What is 2+2? Just the number.", seed=1)
    visit.write("answers", question=FRANCE, system="Be brief.", parent=1, dials=WARM, seed=7, leash={"loop_repeats": 3})
    visit.get("answers/1", "answers/2")
    visit.keep_events("answers/2/events", visit.server.events("answers/2/events"), lambda _: False)
    visit.post("answers/2/inspect", position=1, search="Lisbon")
    visit.post("answers/2/inspect", position=2, dials={"temperature": 0, "presence_penalty": 1})
    visit.post("answers/2/explore", position=1, rounds=2)
    visit.post("answers/2/lens", position=1)
    visit.post("answers/2/attention", position=1, layer=3, head=2)
    visit.post("answers/2/without", position=1, part=0)
    visit.post("answers/2/diagnose", settings=[None, {"temperature": 1, "top_k": 1}], tokens=20)
    visit.post("answers/2/book", with_tokens=True)
    visit.post("book", question="And?", parent=2, book={"context": 128, "answer_room": 90}, with_dropped=True)
    visit.get("monitor")
    visit.post("clear")


def branch(visit):
    short = {"max_tokens": 2}
    trunk = visit.write("answers", question="I live in Lisbon.", dials=short, seed=1)
    visit.post(f"answers/{trunk}/continue")
    visit.server.finished(trunk)
    visit.write(f"answers/{trunk}/branch", position=1, text=" Rome", goes_on=False)
    raw = visit.write("answers", question="One, two,", raw=True, dials=short, seed=1)
    visit.write(f"answers/{raw}/repeat")
    visit.write("answers", question="What do bees make?", text="Honey", seed=1)
    tally = visit.post(f"answers/{trunk}/tally", position=0, dials=WARM, samples=20, seed=3)["tally"]
    visit.wait_for("tally", tally=tally, finished=True)
    visit.post("tally/stop")
    visit.keep_wall_events("after branching")
    visit.post("clear")


def take_notes(visit):
    answer = visit.write("answers", question="My dog is called Rex.", dials={"max_tokens": 1}, seed=1)
    note = visit.post("notes", text="I like tea.")["id"]
    visit.post(f"notes/{note}", pinned=True, text="I like coffee.")
    visit.post("book", question="What do I like?", parent=answer)
    visit.post(f"notes/{note}/delete")
    visit.wait_for("probe", probe=visit.post("probe", longest=128)["probe"], finished=True)
    visit.post("probe/stop")
    visit.keep_wall_events("after the probe")
    visit.post(f"answers/{answer}/notes")
    with closing(visit.server.events()) as events:
        noting = (event for event in events if event["type"] in ("noting", "noted"))
        visit.keep("GET /api/events after taking notes", steps=[next(noting), next(noting)])
    visit.post("clear")


def use_room(visit):
    phone = Viewer(visit.server)
    answer = visit.post("answers", question=FRANCE, dials={"max_tokens": 3}, seed=1, paused=True)["id"]
    visit.post(f"answers/{answer}/step")
    visit.wait_for("token", answer=answer)
    visit.get(f"answers/{answer}")
    visit.post("room/show", answer=answer)
    visit.post("room/vote", answer=answer)
    number = visit.get("room")["vote"]["number"]
    visit.call("POST", "audience/vote", {"number": number, "option": 1}, phone.send)
    visit.call("POST", "audience/questions", {"text": "Why?"}, phone.send)
    visit.call("GET", "model", send=phone.send, label="from a phone")
    visit.post("room/vote/reveal")
    visit.get("room")
    visit.keep_events(
        "audience/events", phone.events(), lambda e: e["type"] == "vote" and (e["vote"] or {}).get("revealed")
    )
    visit.post("room/vote/close")
    visit.post("room/questions/dismiss")
    visit.post(f"answers/{answer}/continue")
    visit.post(f"answers/{answer}/pace", paused=True, delay_ms=5)
    visit.post(f"answers/{answer}/stop")
    visit.server.finished(answer)
    visit.keep_events("audience/events to the end", phone.events(), lambda event: event["type"] == "end")
    visit.post("room/blank", blank=True)
    visit.keep_wall_events("after the vote")
    visit.post("room/blank", blank=False)
    visit.post("room/revoke")
    visit.call("POST", "audience/questions", {"text": "Still here?"}, phone.send)


def use_labs(visit):
    passage = {"text": "The capital of France is"}
    visit.post("labs/tokens", texts=["Hello नमस्ते"])
    visit.upload("labs/count", b"Hello there, world.", "a text")
    visit.post("labs/merges", vocabulary="gpt2", word="lower")
    visit.post("labs/bpe", text="low low lower newest", merges=3, test="lowest")
    visit.post("labs/next", **passage, picked=[260], settings=[{"temperature": 1, "top_p": 0.5}], seed=1)
    visit.post("labs/draw", **passage, dials=WARM, samples=20, seed=1, right=["Paris"], wrong=["London"])
    visit.post("labs/step", **passage)
    visit.post("labs/lens", **passage)
    visit.post("labs/attention", **passage)
    visit.post("labs/cost", model="llama-3.1-8b", device="h100-sxm", context=100)
    answer = visit.write("answers", question="Hi", dials={"max_tokens": 1}, seed=1)
    name = visit.upload("lessons", LESSON, "a lesson")["name"]
    visit.post("lessons/fallback", name=name, step=0, answer=answer)
    visit.post("lessons/file", name=name)
    # The lessons that come with the program are its content, not its interface.
    listing = visit.server.get("lessons")
    visit.keep("GET /api/lessons", reply=listing | {"lessons": [each for each in listing["lessons"] if each["own"]]})
    visit.post("lessons/delete", name=name)
    visit.post("clear")


def play(visit):
    files = {"zoe.png": CARD, "world.json": LORE, "mine.json": PRESET, "chat.jsonl": CHAT}
    card, lore, _, chat = [visit.upload(f"imports?name={name}", content, "") for name, content in files.items()]
    visit.post("personas", name="Sam", text="A sailor.")
    visit.get("imports", f"imports/portrait?id={card['id']}")
    book = {"play": {"character": card["id"], "lorebooks": [lore["id"]], "user": "Sam"}}
    visit.post("book", question="The bell?", book=book)
    visit.get(f"answers/{visit.write('answers', question='The bell?', book=book, dials={'max_tokens': 1}, seed=1)}")
    visit.get(f"conversations/{chat['conversation']}")
    visit.post(f"conversations/{chat['conversation']}/sillytavern")
    visit.post("imports/original", id=card["id"])
    visit.post("imports/delete", id=lore["id"])
    visit.post("personas/delete", name="Sam")
    visit.post("clear")


def use_client(visit):
    chat = {"messages": [{"role": "user", "content": FRANCE}], "max_tokens": 2, "seed": 1}
    visit.post("client/renew")
    visit.get("client", "/v1/models", "/v1/models/1", "/v1/embeddings")
    visit.post("/v1/chat/completions", **chat, logprobs=True, top_logprobs=2, tools=[])
    with closing(visit.server.events()) as events:
        visit.get(f"answers/{first(events, 'answer')['answer']}")
    visit.post("/v1/chat/completions", **chat, stream=True, stream_options={"include_usage": True})
    visit.post("/v1/completions", prompt="One, two,", max_tokens=2, seed=1, n=2, logprobs=1)
    visit.post("/v1/chat/completions", messages="Hi")
    visit.call("GET", "/v1/models", send=lambda *request: visit.server.send(*request, headers={}), label="with no key")
    visit.post("save")
    visit.post("clear")


def use_storage(visit):
    stored = (
        f"conversations/{visit.upload('conversations/import', (STORED / 'file_1.json').read_bytes(), 'a file')['id']}"
    )
    visit.post(f"{stored}/rename", title="First")
    visit.post("conversations/search", search="Lisbon")
    visit.get("conversations", stored, f"{stored}/answers/2", f"{stored}/export")
    visit.post(f"{stored}/handout", answer=1, alone=True)
    visit.post(f"{stored}/sillytavern", answer=2)
    visit.post(f"{stored}/open")
    visit.get("export")
    visit.keep_wall_events("after opening")
    visit.post("clear")
    visit.post(f"{stored}/delete")
    visit.get(stored)


def be_refused(visit):
    visit.get("nothing", "answers/99", "clear")
    visit.call("GET", "model", send=lambda *request: visit.server.send(*request, headers={}), label="with no key")
    visit.upload("answers", b"[1", "broken JSON")
    visit.upload("imports?name=a.txt", b"Plain words.", "")
    visit.post("answers")
    visit.post("answers", question="Hi", colour="red")
    visit.post("answers", question="Hi", dials={"top_p": 2})
    visit.post("answers", question="Hi", parent=99)
    visit.post("answers", question="Hi", book={"parts": {"history": "Once"}})
    visit.post("labs/cost", model="llama-3.1-8b", device="abacus", context=1)
    visit.post("model", name=str(visit.folder / "smol"))
    visit.post("model/cancel")


def run_commands(visit):
    files = {
        "zoe.png": CARD,
        "world.json": LORE,
        "mine.json": PRESET,
        "chat.jsonl": CHAT,
        "scores.json": [2, 1.3, -0.5],
    }
    for name, content in (files | {"talk.json": (STORED / "file_1.json").read_bytes()}).items():
        (visit.folder / name).write_bytes(roleplay.as_bytes(content))
    cast = ["--card", "zoe.png", "--lorebook", "world.json", "--preset", "mine.json", "--chat", "chat.jsonl"]
    visit.run("ask", *visit.model, "--max-tokens=3", "--seed=1", FRANCE)
    visit.run("ask", *visit.model, "--raw", "--temperature=1", "--min-p=0.1", "--max-tokens=2", "--seed=1", "One,")
    visit.run("book", *visit.model[:2], *cast, "--user", "Ann", "The bell?")
    visit.run("tokenize", "--vocab", "o200k_base", stdin="Hello नमस्ते")
    visit.run("tokenize", *visit.model[:2], stdin="Hello world")
    visit.run("sample", "--scores", "scores.json", "--top-p=0.9", "--temperature=2", "--seed=1")
    visit.run("sample", "--scores", "scores.json", "--top-p=2")
    visit.run("bpe", "--merges=3", stdin="low low lower newest")
    visit.run("cost", "--model", "llama-3.1-70b", "--device", "h100-sxm", "--devices=2", "--context=32000")
    visit.run("import", "talk.json")
    visit.run("import", "zoe.png")
    visit.run("conversations")
    visit.run("export", visit.seen["seeit import talk.json"]["reply"]["id"])
    visit.run("export", 99)
    visit.run("bench", *visit.model, "--prompt-tokens=4", "--answer-tokens=2", "--runs=1")
    visit.run("check", *visit.model, "--port=0")


def visit_all(program, model, folder, checked=True):
    visit = Visit(program, model, folder)
    port = free_port()
    sharing = ["--share", "--port", port, "--public-url", f"http://127.0.0.1:{port}"]
    with Server(
        *visit.model, "--no-model", *sharing, env=visit.env, program=[program], checked=checked
    ) as visit.server:
        visit.keep("seeit serve", reply=visit.server.printed)
        for part in (load, ask, branch, take_notes, use_room, use_labs, play, use_client, use_storage, be_refused):
            part(visit)
    run_commands(visit)
    return visit.seen
