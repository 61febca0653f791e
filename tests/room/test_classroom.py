"""What a shared wall serves under /site/. The site here is two files, so that no Emscripten is needed."""

import json
from urllib.parse import parse_qs

import pytest
from fixtures.models import save_tiny
from fixtures.program import Viewer, first, seeit


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    save_tiny(tmp_path / "tiny", "llama")
    seeit("pack", "--model", tmp_path / "tiny", "--out", folder)
    (folder / "index.html").write_text("The site")
    (folder / "unlisted.txt").write_text("SECRET")
    (folder / "files.json").write_text('["index.html"]')
    return folder


def parts_in(site):
    return [part for file in json.loads((site / "model.json").read_text())["files"] for part in file["parts"]]


def test_only_an_offered_model_can_be_fetched_and_only_by_the_room(share, site):
    part = parts_in(site)[0]["url"]
    with share(env={"SEEIT_SITE_FOLDER": str(site)}) as server:
        viewer = Viewer(server)
        assert json.load(viewer.send("GET", "/site/models.json")) == []
        assert [viewer.send("GET", f"/site/{path}").status for path in ("", part, "try")] == [200, 404, 404]
        assert viewer.send("POST", "/api/room/offer", '{"offered": true}').status == 403

        server.post("room/offer", offered=True)
        assert json.load(viewer.send("GET", "/site/models.json")) == [json.loads((site / "model.json").read_text())]
        assert viewer.send("GET", f"/site/{part}").read() == (site / part).read_bytes()
        assert server.send("GET", f"/site/{part}", headers={}).status == 401
        for path in ("unlisted.txt", "model/../unlisted.txt", "../site/unlisted.txt", "model.json"):
            assert viewer.send("GET", f"/site/{path}").status == 404

        server.post("room/offer", offered=False)
        assert viewer.send("GET", f"/site/{part}").status == 404


def test_a_third_viewer_waits_until_one_has_finished(share, site):
    start, *_, end = (f"/site/{part['url']}" for part in parts_in(site))
    with share(env={"SEEIT_SITE_FOLDER": str(site)}) as server:
        server.post("room/offer", offered=True)
        server.checked = False  # The wait is no refusal of the API, and has fields of its own.
        one, two, three = (Viewer(server) for _ in range(3))
        replies = [viewer.send("GET", start) for viewer in (one, two, three)]
        assert [reply.status for reply in replies] == [200, 200, 503]
        assert json.load(replies[2])["ahead"] == 2
        assert [one.send("GET", end).status, three.send("GET", start).status] == [200, 200]
        offer = server.get("room")["classroom"]["offer"]
        assert (offer["finished"], offer["waiting"]) == (1, 2)
        assert offer["bytes"] == sum(part["size"] for part in parts_in(site))


def test_try_it_yourself_carries_the_question_and_the_numbers_and_nothing_else(share, site):
    dials = {"temperature": 0.5, "max_tokens": 2, "stop": ["SECRET"], "banned_tokens": [5]}
    with share(env={"SEEIT_SITE_FOLDER": str(site)}) as server:
        server.post("room/offer", offered=True)
        server.ask("1 & 2\r\n#é?", system="SECRET", dials=dials, seed=9)
        viewer = Viewer(server)
        assert first(viewer.events(), "offer")["offer"]["model"] == "tiny"
        folder, fields = viewer.send("GET", "/site/try").headers["Location"].split("#")
        expected = {"ask": ["1 & 2\r\n#é?"], "dials": ['{"max_tokens":2,"temperature":0.5}'], "seed": ["9"]}
        assert (folder, parse_qs(fields)) == ("/site/", expected)
        server.post("room/blank", blank=True)
        assert viewer.send("GET", "/site/try").headers["Location"] == "/site/"


def test_without_a_site_the_offer_says_how_to_make_one(share, tmp_path):
    with share(env={"SEEIT_SITE_FOLDER": str(tmp_path)}) as server:
        assert server.get("room")["classroom"] == {"has_site": False, "offer": None}
        assert "make site" in server.post("room/offer", 409, offered=True)["error"]
