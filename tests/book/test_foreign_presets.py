import pytest
from fixtures.roleplay import card


@pytest.fixture
def imported(book):
    return lambda preset: book(preset=preset)["imports"][0]


@pytest.mark.parametrize(
    ("preset", "dials"),
    [
        (
            {
                "temp": 0.7,
                "rep_pen": 1.2,
                "rep_pen_range": 300,
                "freq_pen": 0.1,
                "presence_pen": 0.2,
                "typical_p": 0.9,
                "mirostat_mode": 2,
                "tfs": 0.95,
            },
            {
                "temperature": 0.7,
                "repeat_penalty": 1.2,
                "repeat_last_n": 300,
                "frequency_penalty": 0.1,
                "presence_penalty": 0.2,
                "typical_p": 0.9,
                "mirostat": 2,
                "tail_free": 0.95,
            },
        ),
        ({"temp": 1, "typical": 0.8, "mirostat": 1}, {"typical_p": 0.8, "mirostat": 1}),
        (
            {
                "temperature": 0.5,
                "repetition_penalty": 1.1,
                "frequency_penalty": 0.3,
                "presence_penalty": 0.4,
                "openai_max_tokens": 300,
            },
            {
                "temperature": 0.5,
                "repeat_penalty": 1.1,
                "frequency_penalty": 0.3,
                "presence_penalty": 0.4,
                "max_tokens": 300,
            },
        ),
        (
            {"temp": "0.8", "top_k": "40", "min_p": ".05", "top_p": None},
            {"temperature": 0.8, "top_k": 40, "min_p": 0.05, "top_p": 1},
        ),
        ({"top_k": -1}, {"top_k": 0, "temperature": 1}),
        ({"temp": 0.7, "dynatemp": False, "min_temp": 0.5, "max_temp": 2}, {"temperature": 0.7, "dynatemp_range": 0}),
        (
            {"temp": 0.7, "dynatemp": True, "min_temp": 0.5, "max_temp": 2},
            {"temperature": 1.25, "dynatemp_range": 0.75},
        ),
        ({"temp": 1, "epsilon_cutoff": 3, "eta_cutoff": 9}, {"epsilon": 0.0003, "eta": 0.0009}),
        ({"temp": 1, "dry_sequence_breakers": '["\\n", "*"]'}, {"dry_sequence_breakers": ["\n", "*"]}),
        ({"temp": 1, "dry_penalty_last_n": 0, "rep_pen_range": 0}, {"dry_penalty_last_n": -1, "repeat_last_n": -1}),
        (
            {"temp": 1, "guidance_scale": 1.5, "negative_prompt": "Dull."},
            {"cfg_scale": 1.5, "cfg_negative_prompt": "Dull."},
        ),
    ],
)
def test_their_names_become_our_dials(imported, preset, dials):
    found = imported(preset)
    assert {name: found["dials"][name] for name in dials} == dials
    assert found["unused"] == []


ORDERS = {
    "samplers": ["min_p", "top_k", "temperature", "typ_p"],
    "sampler_priority": ["temperature", "dynamic_temperature", "top_p", "top_k"],
    "sampler_order": [5, 6, 0, 1, 2, 3, 4],
}


@pytest.mark.parametrize(
    ("fields", "last", "order"),
    [
        (["samplers", "sampler_priority", "sampler_order"], True, "min_p top_k temperature typical_p"),
        (["sampler_priority", "sampler_order"], True, "top_p top_k temperature"),
        (["sampler_priority"], False, "temperature top_p top_k"),
        (["sampler_order"], None, "temperature penalties top_k top_a top_p tail_free typical_p"),
    ],
)
def test_it_says_which_order_was_taken(imported, fields, last, order):
    found = imported({"temp": 1, "temperature_last": last} | {name: ORDERS[name] for name in fields})
    assert [stage for stage in found["dials"]["samplers"] if stage in order.split()] == order.split()
    assert f'"{fields[0]}"' in found["used"][0]


def test_what_no_dial_can_take_is_reported_and_the_rest_is_used(imported):
    found = imported({"temp": 0.5, "top_p": 7, "min_p": "much", "num_beams": 4, "skew": 0})
    assert (found["dials"]["temperature"], found["dials"]["top_p"]) == (0.5, 1)
    assert [next(name for name in ("top_p", "min_p", "num_beams") if name in phrase) for phrase in found["unused"]] == [
        "top_p",
        "min_p",
        "num_beams",
    ]


def test_the_live_prompt_order_makes_the_book(book):
    texts = {"main": "MAIN {{char}}", "jailbreak": "LAST", "off": "OFF", "mine": "MINE"}
    prompts = [{"identifier": name, "name": name, "role": "system", "content": text} for name, text in texts.items()]
    prompts += [{"identifier": name, "marker": True} for name in ("charDescription", "scenario", "chatHistory")]
    prompts += [
        {"identifier": "deep", "content": "DEEP", "role": "user", "injection_position": "1", "injection_depth": 1}
    ]
    live = ["scenario", "main", "deep", "off", "charDescription", "chatHistory", "mine", "jailbreak"]
    orders = [
        {"character_id": 100000, "order": [{"identifier": "off", "enabled": True}]},
        {"character_id": "100001", "order": [{"identifier": name, "enabled": name != "off"} for name in live]},
    ]
    preset = {"prompts": prompts, "prompt_order": orders, "scenario_format": "[{{scenario}}]"}
    counted = book(card=card(description="CARD", scenario="SHOP", first_mes="HEY"), preset=preset)
    assert [(part["kind"], part["text"]) for part in counted["parts"][:-1]] == [
        ("character", "[SHOP]"),
        ("system", "MAIN Zoë"),
        ("character", "CARD"),
        ("greeting", "HEY"),
        ("system", "DEEP"),
        ("message", "Hi"),
        ("post_history", "MINE"),
        ("post_history", "LAST"),
    ]


def test_a_master_export_gives_its_preset_and_system_prompt(book):
    preset = {"temp": 1.25, "min_p": 0.1, "name": "Warm"}
    sections = {"instruct": {"name": "ChatML"}, "context": {"name": "ChatML"}, "preset": preset}
    counted = book(preset=sections | {"sysprompt": {"name": "Short", "content": "Write to {{user}}."}})
    (report,) = counted["imports"]
    assert set(report["used"]) > set(book(preset=preset)["imports"][0]["used"])
    assert report["unused"] == ["Templates, since the model's own is used: context, instruct"]
    assert counted["parts"][0]["text"] == "Write to Ann."
