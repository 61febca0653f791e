import json
from contextlib import closing
from itertools import takewhile

import pytest
from fixtures.description import ROUTES
from fixtures.engines import wait_until
from fixtures.program import Viewer, first, ids_of, read_events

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


def test_a_question_is_limited_in_characters_and_a_second_tap_sends_no_twin(share):
    with share() as server:
        viewer = Viewer(server)
        assert [viewer.post("questions", text="क" * length).status for length in (500, 500, 501)] == [200, 200, 400]
        assert len(server.get("room")["questions"]) == 1


@pytest.mark.parametrize(
    ("path", "body", "question"),
    [
        ("completions", {"prompt": "SECRET rules\nAnn: Hi\nBot:"}, ""),
        ("chat/completions", {"messages": [{"role": "system", "content": "SECRET"}]}, ""),
        ("chat/completions", {"messages": [{"role": "tool", "content": "SECRET"}]}, ""),
        (
            "chat/completions",
            {
                "messages": [
                    {"role": "system", "content": "SECRET"},
                    {"role": "user", "content": "Hi"},
                    {"role": "assistant", "content": "SECRET"},
                ]
            },
            "Hi",
        ),
    ],
)
def test_of_a_clients_request_only_the_users_words_leave_the_wall(share, path, body, question):
    with share() as server:
        assert json.load(server.send("POST", f"/v1/{path}", json.dumps(body | {"max_tokens": 2})))["choices"]
        events = up_to(Viewer(server).events(), "end")
        assert (first(events, "answer")["question"], len(ids_in(events))) == (question, 2)
        assert "SECRET" not in json.dumps(events)
        assert b"SECRET" not in server.send("POST", "/api/conversations/1/handout").read()


def test_phones_get_all_of_a_reopened_chat_and_the_label_of_each_column(share):
    with share() as server:
        one = server.ask("One", dials=ENDLESS)
        two = server.ask("Two", parent=one["id"], dials=ENDLESS)
        server.ask("A retry that was turned down", dials=ENDLESS)
        server.post("show", answer=two["id"])
    with share() as server:
        server.post("conversations/1/open")
        columns = [{"group": 1, "column": column, "label": f"Column {column}"} for column in (0, 1)]
        server.ask("Only scored", dials=ENDLESS, aside=columns[0] | {"kind": "score", "group": 2})
        for column in columns:
            server.ask("Both", dials=ENDLESS, aside=column | {"kind": "dials"})
        stream = Viewer(server).events()
        heads = [first(stream, "answer") for _ in range(4)]
        assert [head["question"] for head in heads] == ["One", "Two", "Both", "Both"]
        assert [head["aside"] for head in heads] == [None, None, *columns]


@pytest.mark.parametrize("moves_on", ["answers/1/step", "answers", "clear"])
def test_a_vote_survives_a_second_press_and_closes_when_the_wall_moves_on(share, moves_on):
    with share() as server:
        server.post("answers", question="Hi", dials=ENDLESS, paused=True)
        server.post("room/vote", answer=1)
        viewer = Viewer(server)
        viewer.post("vote", number=1, option=2)
        server.post("room/vote", answer=1)
        assert server.get("room")["vote"]["voters"] == 1
        assert json.load(viewer.send("GET", "/api/audience/vote")) == {"number": 1, "option": 2}
        server.post(moves_on, **({"question": "Next", "paused": True} if moves_on == "answers" else {}))
        wait_until(lambda: server.get("room")["vote"] is None)
        assert viewer.post("vote", number=1, option=0).status == 409


def test_a_viewer_who_leaves_stops_counting_before_any_heartbeat(share):
    with share() as server, closing(Viewer(server).send("GET", "/api/audience/events")) as stays:
        with closing(Viewer(server).send("GET", "/api/audience/events")):
            assert server.get("room")["viewers"] == 2
        wait_until(lambda: server.get("room")["viewers"] == 1)
        server.post("room/revoke")
        assert b":\n" not in stays.readlines()


def test_a_key_that_one_copy_renews_dies_in_the_other(share):
    with share() as one, share() as two:
        viewer, key = Viewer(two), {"Authorization": f"Bearer {two.get('client')['key']}"}
        assert (two.send("GET", "/v1/models", headers=key).status, viewer.send("GET", "/room/").status) == (200, 200)
        one.post("client/renew")
        one.post("room/revoke")
        assert (two.send("GET", "/v1/models", headers=key).status, viewer.send("GET", "/room/").status) == (401, 401)
        assert two.get("client")["key"] == one.get("client")["key"]
