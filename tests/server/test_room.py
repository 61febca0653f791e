import json
from contextlib import closing
from itertools import takewhile

import pytest
from fixtures.engines import wait_until
from fixtures.program import ROUTES, Viewer, first, ids_of, read_events

ENDLESS = {"temperature": 1, "banned_tokens": [500], "max_tokens": 8}


def up_to(events, kind):
    return list(takewhile(lambda event: event["type"] != kind, events))


def ids_in(events):
    return [event["token"][0] for event in events if event["type"] == "token"]


def test_every_route_as_a_stranger_a_viewer_and_the_presenter(share):
    pages = [("GET", path) for path in ("/", "/index.html", "/monitor/", "/room/")]
    with share() as server:
        for method, path in [*ROUTES, *pages]:
            viewer = Viewer(server)  # One of the routes revokes the link.
            path = path.replace("{id}", "1")
            open_to_viewers = path == "/room/" or path.startswith("/api/audience/")
            assert server.send(method, path, headers={}).status == 401
            assert server.send(method, path, headers={"Authorization": f"Bearer {viewer.key}"}).status == 401
            assert viewer.send(method, path).status in ((200, 400) if open_to_viewers else (403,)), path
            assert server.send(method, path).status not in (401, 403, 405, 500), path
        assert server.send("GET", f"/?key={Viewer(server).key}", headers={}).status == 401
        assert Viewer(server).send("GET", "/api/audience/../model").status == 404
        assert json.load(server.send("GET", "/health", headers={})).keys() == {"status", "instance"}


def test_an_unshared_wall_has_no_room(wall):
    assert wall.get("room")["link"] is None
    assert wall.send("GET", "/room/?key=", headers={"Cookie": "seeit_room=.1"}).status == 401
    assert "--share" in wall.post("room/revoke", 409)["error"]


def test_a_late_or_reconnecting_phone_misses_nothing_and_learns_nothing_else(share):
    secrets = {"system": "SECRET", "book": {"parts": {"lore": "SECRET"}}, "dials": ENDLESS | {"stop": ["SECRET"]}}
    with share() as server:
        server.ask("SECRET of an earlier conversation", dials=ENDLESS)
        server.post("clear")
        server.post("notes", text="SECRET")
        answer = server.ask("Hello", seed=987654321, **secrets)
        branch = server.branch(answer, 3, tokens=[7])
        viewer = Viewer(server)
        stream = viewer.events()
        events = up_to(stream, "end") + up_to(stream, "end")
        assert ids_in(events) == ids_of(answer) + ids_of(branch)
        for word in ("SECRET", "987654321", "temperature"):
            assert word not in json.dumps(events)
        guesses = first(events, "token")["token"][-1]
        assert [guess[2] for guess in guesses] == pytest.approx(
            [top["p"] for top in answer["tokens"][0]["top"]], abs=6e-4
        )
        assert (
            up_to(viewer.events(after=events[4]["number"]), "end")
            == events[5 : events.index(first(events[5:], "answer"))]
        )


def test_a_blank_wall_sends_the_phones_nothing_until_it_is_back(share):
    with share() as server:
        before = server.ask("Before", dials=ENDLESS)
        server.post("room/blank", blank=True)
        during = server.ask("During", dials=ENDLESS)
        events = Viewer(server).events()
        assert [next(events)["type"] for _ in range(3)] == ["cleared", "blank", "vote"]
        server.post("room/blank", blank=False)
        assert not ids_in(up_to(events, "cleared"))
        assert ids_in(up_to(events, "show")) == ids_of(before) + ids_of(during)


def test_the_link_outlasts_a_restart_until_it_is_revoked(share):
    with share() as server:
        viewer = Viewer(server)
        server.ask("Hi", dials=ENDLESS)
        last = first(viewer.events(), "end")["number"]
    with share() as server:
        viewer.server = server
        assert server.get("room")["link"] == f"https://wall.example/room/?key={viewer.key}"
        answer = server.ask("Again", dials=ENDLESS)
        with closing(viewer.send("GET", f"/api/audience/events?after={last}")) as stream:
            events = read_events(stream)
            assert ids_in(up_to(events, "end")) == ids_of(answer)
            assert server.get("room")["viewers"] == 1
            server.post("room/revoke")
            server.ask("After", dials=ENDLESS)
            assert list(events) == []
        assert viewer.send("GET", "/room/").status == 401
    with share() as server:
        assert viewer.key not in server.get("room")["link"]


def test_the_room_votes_on_the_next_token(share):
    with share() as server:
        answer = server.post("answers", question="Hi", dials=ENDLESS, seed=1, paused=True)["id"]
        server.post(f"answers/{answer}/step")
        wait_until(lambda: server.get(f"answers/{answer}")["length"])
        server.post("room/vote", answer=answer)
        viewers = [Viewer(server) for _ in range(3)]
        events = viewers[0].events()
        vote = next(event["vote"] for event in events if event.get("vote"))
        assert [option.keys() for option in vote["options"]] == [{"text"}] * 5
        for viewer, option in [(0, 4), (0, 1), (1, 1), (2, 3)]:
            assert viewers[viewer].post("vote", number=vote["number"], option=option).status == 200
        assert viewers[0].post("vote", number=vote["number"], option=5).status == 400

        server.post("room/vote/reveal")
        assert viewers[0].post("vote", number=vote["number"], option=0).status == 409
        options = first(events, "vote")["vote"]["options"]
        assert [option["votes"] for option in options] == [0, 2, 0, 1, 0]
        server.post(f"answers/{answer}/pace", paused=False)
        written = server.finished(answer)["tokens"][1]
        assert {option["id"]: option["p"] for option in options} == {top["id"]: top["p"] for top in written["top"]}


def test_questions_reach_only_the_presenter_and_are_limited(share):
    with share() as server:
        viewer = Viewer(server)
        statuses = [
            viewer.post("questions", text=text).status for text in (" ", "x" * 501, "x" * 20_000, "a", "b", "c", "d")
        ]
        assert statuses == [400, 400, 413, 200, 200, 200, 409]
        assert [question["text"] for question in server.get("room")["questions"]] == ["a", "b", "c"]
        assert server.get("conversations")["conversations"] == []
        server.post("room/questions/dismiss", id=1)
        assert viewer.post("questions", text="d").status == 200
