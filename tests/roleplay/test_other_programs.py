"""The other programs' files that SillyTavern imports, and the presets that go back to it."""

import json

import pytest
from fixtures.program import Server, refusal, seeit
from fixtures.roleplay import archive, as_bytes, chat, message, png, upload

SAID = [(False, "Hello."), (True, "Who are you?"), (False, "A friend.")]
CHATS = {
    "kobold lite": {
        "savedsettings": {"chatname": "Ann", "chatopponent": "Zoë||$||Bo"},
        "prompt": "Hello.",
        "actions": ["\n{{[INPUT]}}Who are you?{{[OUTPUT]}}", "A fr", "iend."],
    },
    "cai tools": {"histories": {"histories": [{"msgs": [{"src": {"is_human": u}, "text": t} for u, t in SAID]}]}},
    "webui": {"data_visible": [["", "Hello."], ["Who are you?", "A friend."]]},
    "agnai": {"scenario": "A shop.", "messages": [{"msg": t} | ({"userId": "anon"} if u else {}) for u, t in SAID]},
    "risu": {"type": "risuChat", "data": {"message": [{"role": "user" if u else "char", "data": t} for u, t in SAID]}},
    "chub": chat(*(message({"message": t}, u, swipes=[{"message": t}]) for u, t in SAID)),
}


@pytest.fixture(scope="module")
def server(tiny_original, tmp_path_factory):
    with Server("--model", tiny_original, env={"SEEIT_HOME": str(tmp_path_factory.mktemp("home"))}) as started:
        yield started


@pytest.mark.parametrize("program", CHATS)
def test_a_chat_comes_back_out_with_the_same_messages(server, program):
    number = upload(server, CHATS[program])["conversation"]
    lines = server.send("POST", f"/api/conversations/{number}/sillytavern", "{}").read().splitlines()[1:]
    assert [(line["is_user"], line["mes"]) for line in map(json.loads, lines)] == SAID


def test_several_chats_in_one_file_become_branches(server):
    (one,) = CHATS["cai tools"]["histories"]["histories"]
    number = upload(server, {"histories": {"histories": [one, one]}})["conversation"]
    assert [answer["parent"] for answer in server.get(f"conversations/{number}")["answers"]] == [None, 1, None, 3]


def texts(tmp_path, model, file):
    (path := tmp_path / "card").write_bytes(file)
    counted = seeit("book", "--model", model, "--context", 9000, "--user", "Ann", "--card", path, "The tower?")
    return [part["text"] for part in counted["parts"][:-1]], counted["imports"][0]


@pytest.mark.parametrize("saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_card_in_yaml(tmp_path, tiny_original, saved):
    file = saved(
        "# Made by hand\nname: Zoë\ngreeting: 'Hi, {{user}}.'\ncontext: |-\n  She hums.\n  She mends: clocks.\n"
    )
    assert texts(tmp_path, tiny_original, file)[0] == ["She hums.\nShe mends: clocks.", "Hi, Ann.", "The tower?"]


@pytest.mark.parametrize("rest", ["context: [never closed", "context: " + "[" * 100_000])
def test_broken_yaml_is_refused_with_its_line(tmp_path, tiny_original, rest):
    (path := tmp_path / "card").write_text(f"name: Zoë\n{rest}")
    assert "The YAML cannot be read at line" in refusal("book", "--model", tiny_original, "--card", path, "Hi")


def test_a_backyard_archive(tmp_path, tiny_original):
    character = {"name": "Zoë", "persona": "{character} hums.", "images": [{"path": "images/a.png"}]}
    character["loreItems"] = [{"key": "bell, tower", "value": "It leans."}]
    scenario = {"narrative": "{user} visits.", "firstMessages": [{"text": "Hi, {user}."}], "messages": [{}]}
    scenario["exampleMessages"] = [{"text": "#{user}: Busy?"}]
    files = {"manifest.json": {"characters": ["c/1/character.json"], "scenarios": ["s/1.json"]}}
    files |= {"c/1/character.json": character, "s/1.json": scenario, "c/1/images/a.png": png()}
    parts, report = texts(tmp_path, tiny_original, archive({name: as_bytes(file) for name, file in files.items()}))
    assert parts[:3] + parts[4:] == ["Zoë hums.", "Scenario: Ann visits.", "It leans.", "Hi, Ann.", "The tower?"]
    assert parts[3].endswith("\nAnn: Busy?")
    assert "The portrait" in report["used"] and "Other fields: saved chats" in report["unused"]


def test_a_novelai_preset_has_its_own_name_for_the_length(server):
    file = upload(server, {"temperature": 1.3, "max_length": 150, "max_context": 7800, "tail_free_sampling": 0.9})
    assert (file["context"], file["dials"]["max_tokens"], file["dials"]["tail_free"]) == (7800, 150, 0.9)


TEXT = {"temp": 1, "top_p": 0.95, "top_k": 0, "rep_pen": 1.1, "rep_pen_range": 256, "dry_multiplier": 0}
TEXT |= {"dry_penalty_last_n": 0, "samplers": ["top_k", "top_p", "temperature"], "mine": {"ü": [1.5, None]}}
CHAT = {"temperature": 1, "top_p": 1, "openai_max_tokens": 300, "prompts": [{"identifier": "main", "content": "Hi"}]}


def exported(server, base, **changes):
    file = upload(server, base)
    reply = server.post("presets/export", dials=file["dials"] | changes, base=file["id"])
    return json.loads(reply["file"]), " ".join(reply["notes"])


@pytest.mark.parametrize("base", [TEXT, CHAT, {"preset": TEXT, "instruct": {"name": "ChatML"}}])
def test_an_unchanged_preset_goes_back_as_it_came(server, base):
    assert exported(server, base) == (base, "")


def test_only_the_fields_of_changed_dials_change(server):
    assert exported(server, TEXT, temperature=0.7, min_p=0.05) == (TEXT | {"temp": 0.7, "min_p": 0.05}, "")
    assert exported(server, CHAT, temperature=0.7, max_tokens=9)[0] == CHAT | {
        "temperature": 0.7,
        "openai_max_tokens": 9,
    }


def test_a_penalty_that_is_switched_on_gets_a_range_that_every_back_end_reads_alike(server):
    file, notes = exported(server, TEXT, dry_multiplier=0.8)
    assert (file, "8192" in notes) == (TEXT | {"dry_multiplier": 0.8, "dry_penalty_last_n": 8192}, True)


def test_what_a_preset_has_no_place_for_is_named(server):
    file, notes = exported(server, CHAT, xtc_probability=0.5, stop=["\n"])
    assert file == CHAT and "XTC" in notes and "Stop" in notes


def test_secrets_are_not_exported(server):
    assert exported(server, CHAT | {"proxy_password": "hunter2"})[0] == CHAT


def test_a_new_preset_sets_every_sampler_and_each_back_ends_order(server):
    dials = {"temperature": 1.2, "dynatemp_range": 0.2, "min_p": 0.1, "epsilon": 0.0003, "order": "vllm"}
    reply = server.post("presets/export", dials=dials)
    file = json.loads(reply["file"])
    expected = {"min_temp": 1, "max_temp": 1.4, "dynatemp": True, "epsilon_cutoff": 3, "top_p": 1, "rep_pen": 1}
    assert {name: file[name] for name in expected} == pytest.approx(expected)
    for order in (file["samplers"], file["sampler_priority"]):
        assert order.index("temperature") < order.index("min_p") < order.index("top_k")
    assert (file["sampler_order"], file["temperature_last"], reply["notes"]) == ([6, 5, 0, 2, 4, 3, 1], False, [])
