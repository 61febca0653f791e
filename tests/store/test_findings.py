"""Saved findings, and the report that they make."""

import base64
import json
from html.parser import HTMLParser

import pytest
from fixtures.program import Server, refusal, run, seeit

PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n and a picture").decode()


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def server(home):
    with Server("--no-model", env=home) as running:
        yield running


def add(server, title, status=None, **fields):
    return server.post("findings", status, finding={"title": title, **fields})


def titles(server, path="findings"):
    return [finding["title"] for finding in server.get(path)["findings"]]


def test_findings_need_no_model_and_travel_with_their_conversation(server, home, tmp_path):
    ids = [add(server, title, picture=PNG)["id"] for title in "abc"]
    server.post(f"findings/{ids[2]}", place=0, words="Mine")
    server.post(f"findings/{ids[0]}", place=99)
    assert titles(server) == ["c", "b", "a"]
    server.post(f"findings/{ids[1]}/delete")
    server.post(f"findings/{ids[1]}", 404, words="Gone")
    (tmp_path / "moved.json").write_text(json.dumps(server.get("export")))
    seeit("import", tmp_path / "moved.json", env=home)
    moved = server.get("conversations/2/findings")["findings"]
    assert [(one["title"], one["words"], one["picture"]) for one in moved] == [("c", "Mine", PNG), ("a", "", PNG)]
    server.post("conversations/2/delete")
    server.post(f"findings/{moved[0]['id']}", 404, words="Gone with it")


def test_the_report_holds_only_text_and_pictures_and_leaves_a_book_out(server, home):
    script = '</pre><script>alert("x")</script>&lt;'
    add(server, script, words=script, picture=PNG, rerun={"text": "public book"})
    private = add(server, "Second", rerun={"text": "private book", "ids": [31337], "link": "system=private"})
    server.post(f"findings/{private['id']}", without_book=True)
    html = run("export", 1, "--report", "--author", script, env=home).stdout.decode()
    page = Page(html)
    assert "img" in page.tags and not page.tags & {"script", "link", "a", "iframe"}
    # The page's title, its heading, the author, and the finding's title and words.
    assert page.text.count(script) == 5
    assert "public book" in page.text and "private" not in html and "31337" not in html


def test_a_lesson_has_its_own_report_and_a_prediction_never_changes(server):
    add(server, "Before")
    server.post("lesson", name="w-1-tokens.json", step=0)
    for title, prediction in (("Predicted", "Five"), ("Explained", "Six")):
        add(server, title, exercise={"step": 1, "prediction": prediction})
    (only,) = server.get("findings")["findings"]
    assert (only["title"], only["exercise"]["prediction"]) == ("Explained", "Five")
    server.post("lesson/end")
    assert (titles(server), titles(server, "conversations/2/findings")) == (["Before"], ["Explained"])


def test_what_a_report_cannot_hold_is_refused_by_name(server, home):
    for fields, cause in (
        ({"picture": base64.b64encode(b"<svg onload=x>").decode()}, "PNG"),
        ({"words": "x" * 20_001}, "20000 bytes"),
        ({"system": "Be kind."}, "system"),
    ):
        assert cause in add(server, "Bad", 400, **fields)["error"]
    assert server.get("conversations")["conversations"] == []
    for number in range(100):
        last = add(server, str(number))
    assert add(server, "One more", 400) == {
        "error": "A report holds at most 100 findings. Remove some first.",
        "code": "report_holds_most_findings",
        "values": ["100"],
    }
    assert "no conversation 9" in refusal("export", last["conversation"] + 8, "--report", env=home)
