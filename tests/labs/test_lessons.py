import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from fixtures.program import ROOT, Server

EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", (ROOT / "docs/formats.md").read_text(), re.DOTALL)[1])


def add(server, content):
    return json.load(server.send("POST", "/api/lessons", content))


def test_a_teachers_lesson_and_its_fallback_outlast_the_program(tiny, tmp_path):
    home = {"SEEIT_HOME": str(tmp_path)}
    with Server("--model", tiny, env=home) as server:
        name = add(server, json.dumps(EXAMPLE, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))["name"]
        assert add(server, json.dumps(EXAMPLE | {"about": "Changed."}))["name"] == name
        first = server.ask("Hello", dials={"max_tokens": 3})
        answer = server.ask("Again", parent=first["id"], dials={"max_tokens": 3})
        for lesson in (name, "2-greedy-twice.json"):
            server.post("lessons/fallback", name=lesson, step=1, answer=answer["id"])
        assert "no lesson's name" in server.post("lessons/file", 400, name="../seeit.json")["error"]
    (tmp_path / "lessons/broken.json").write_text("{")

    with Server("--no-model", env=home) as server:
        listed = server.get("lessons")
        own = [lesson for lesson in listed["lessons"] if lesson["own"]]
        assert [lesson["steps"][1]["fallback"]["tokens"] for lesson in own] == [answer["tokens"]] * 2
        assert (len(listed["lessons"]), own[1]["about"]) == (len(list((ROOT / "lessons").iterdir())) + 1, "Changed.")
        assert [problem.split(":")[0] for problem in listed["problems"]] == ["broken.json"]
        server.post("lessons/delete", name="2-greedy-twice.json")
        assert not any("fallback" in one["steps"][1] for one in server.get("lessons")["lessons"] if one["built_in"])


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({}, '"say" is missing'),
        ({"say": "", "aks": "Hi"}, '"aks"'),
        ({"say": "", "dials": {"top_p": 2}}, "top_p"),
        ({"say": "", "ask": "Hi", "expect": {"that": "loop", "then": ""}}, '"else" is missing'),
        ({"say": "", "ask": "Hi", "expect": {"that": "says", "then": "", "else": ""}}, '"words"'),
        ({"say": "", "fallback": {}}, '"fallback"'),
        ({"say": "", "picture": "https://example.com/a.png"}, "data URL"),
        ({"say": "", "open": "javascript:alert(1)"}, '"open"'),
        ({"say": "", "vote": True}, '"vote"'),
        ({"say": "", "ask": "Hi", "follows": 1}, "step 1, which is no earlier step that asks"),
        ({"say": "", "ask": "Hi", "branch": {"step": 2, "token": 1, "text": "A"}}, "builds on step 2"),
        ({"say": "", "aside": {"kind": "dials"}}, '"aside" needs "ask"'),
    ],
)
def test_a_mistake_is_named_with_its_step(wall, step, cause):
    error = add(wall, json.dumps(EXAMPLE | {"steps": [{"say": "Fine."}, step]}))["error"]
    assert error.startswith("Step 2") and cause in error
    assert not any(lesson["own"] for lesson in wall.get("lessons")["lessons"])


def test_a_fallback_holds_only_what_its_step_shows(tiny, tmp_path):
    with Server("--model", tiny, env={"SEEIT_HOME": str(tmp_path)}) as server:
        name = add(server, json.dumps(EXAMPLE))["name"]
        private = {"system": "SECRET rule", "book": {"parts": {"lore": "SECRET lore"}}}
        dials = {"max_tokens": 3, "cfg_scale": 2, "cfg_negative_prompt": "SECRET wish"}
        first = server.ask("SECRET question", dials=dials, **private)
        answer = server.ask("Again", parent=first["id"], dials=dials, **private)
        server.post("lessons/fallback", name=name, step=1, answer=answer["id"])
        written = (tmp_path / "lessons" / name).read_text()

        # This is how the first release stored it.
        whole = server.get("export")
        earlier = EXAMPLE | {"title": "Old", "steps": [{"say": "Hi", "fallback": whole}]}
        (tmp_path / "lessons/old.json").write_text(json.dumps(earlier))
        handed_out = [json.loads(written), server.post("lessons/file", name="old.json")]
        listed = [
            step["fallback"] for one in server.get("lessons")["lessons"] for step in one["steps"] if "fallback" in step
        ]

    kept = [step["fallback"]["answers"] for lesson in handed_out for step in lesson["steps"] if "fallback" in step]
    assert "SECRET" not in json.dumps([handed_out, listed])
    assert [(one["prompt_ids"], one["negative_prompt_ids"]) for (one,) in kept] == [([], [])] * 2
    assert [(one["prompt_ids"], one["tokens"]) for one in listed] == [([], answer["tokens"])] * 2


def test_a_lesson_that_was_renamed_in_its_file_is_not_overwritten(tmp_path):
    with Server("--no-model", env={"SEEIT_HOME": str(tmp_path)}) as server:
        file = tmp_path / "lessons" / add(server, json.dumps(EXAMPLE | {"title": "Draft"}))["name"]
        file.write_text(json.dumps(EXAMPLE | {"title": "Final"}))
        add(server, json.dumps(EXAMPLE | {"title": "Draft"}))
        assert sorted(one["title"] for one in server.get("lessons")["lessons"] if one["own"]) == ["Draft", "Final"]


def test_two_programs_that_add_steps_to_one_lesson_keep_them_all(tmp_path):
    def add_steps(server):
        for number in range(60):
            server.post("lessons/step", title="Ours", step={"say": f"{server.port} {number}"})

    home = {"SEEIT_HOME": str(tmp_path)}
    with Server("--no-model", env=home, checked=False) as one, Server("--no-model", env=home, checked=False) as other:
        list(ThreadPoolExecutor().map(add_steps, (one, other)))
        assert [len(lesson["steps"]) for lesson in one.get("lessons")["lessons"] if lesson["own"]] == [120]
