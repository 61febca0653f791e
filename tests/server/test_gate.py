import json

import pytest
from fixtures.description import ROUTES
from fixtures.program import refusal


@pytest.mark.parametrize(("method", "path"), [*ROUTES, ("GET", "/"), ("GET", "/index.html")])
def test_every_route_needs_the_secret_our_host_and_our_origin(wall, method, path):
    path = path.replace("{id}", "1")
    secret = {"Authorization": f"Bearer {wall.secret}"}
    for headers, status in [
        ({}, 401),
        ({"Authorization": "Bearer " + "0" * len(wall.secret)}, 401),
        ({"Cookie": f"seeit_{wall.link.port}="}, 401),
        (secret | {"Host": f"localhost.example:{wall.link.port}"}, 403),
        (secret | {"Origin": "http://127.0.0.1:1"}, 403),
        (secret | {"Origin": "null"}, 403),
    ]:
        assert wall.send(method, path, headers=headers).status == status
    assert wall.send(method, path).status not in (401, 403, 405, 500)


def test_the_link_becomes_a_cookie(wall):
    assert wall.link.hostname == "127.0.0.1"
    assert wall.send("GET", "/?key=wrong", headers={}).status == 401
    response = wall.send("GET", f"/?key={wall.secret}", headers={})
    assert (response.status, response.headers["Location"]) == (303, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    page = wall.send("GET", "/", headers={"Cookie": "other=1; " + response.headers["Set-Cookie"].split(";")[0]})
    assert b"<title>See It Think</title>" in page.read()
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "not valid JSON"),
        (b'{"question": "\xff"}', 400, "not valid JSON"),
        ("[]", 400, "JSON object"),
        ("[" * 100, 400, "nests deeper"),
        (" " * (5 << 20), 413, "at most 4 MiB"),
        ("{}", 400, '"question" is missing'),
        ('{"question": 7}', 400, "must be text"),
        ('{"question": "Hi", "temperature": 1}', 400, 'takes no "temperature"'),
        ('{"question": "Hi", "dials": {"temp": 1}}', 400, 'no dial named "temp"'),
        ('{"question": "Hi", "dials": {"top_p": 2}}', 400, "top_p must be"),
        ('{"question": "Hi", "dials": {"logit_bias": {"the": 2}}}', 400, "token id"),
        ('{"question": "Hi", "dials": {"banned_tokens": [49152]}}', 400, "no token 49152"),
        ('{"question": "Hi", "seed": 1.5}', 400, "whole number"),
        ('{"question": "Hi", "parent": 99999}', 404, "no answer 99999"),
        (json.dumps({"question": "word " * 9000}), 400, "does not fit"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_gets_its_cause_and_the_wall_goes_on(wall, body, status, cause):
    response = wall.send("POST", "/api/answers", body)
    assert response.status == status
    assert cause in json.load(response)["error"]
    assert len(wall.ask("Hi", dials={"max_tokens": 1})["tokens"]) == 1


def test_a_busy_port(wall, tiny):
    message = refusal("serve", "--no-open", "--model", tiny, "--port", wall.link.port)
    assert "busy" in message
    assert "--port" in message


def test_a_model_that_cannot_load_ends_the_command(tiny):
    (tiny / "model.safetensors").write_bytes(b"junk")
    assert "model.safetensors is damaged" in refusal("serve", "--no-open", "--port", 0, "--model", tiny)
