import http.client
import json
import socket
import ssl
from contextlib import closing
from urllib.parse import urlsplit

from fixtures.engines import CADDY, free_port, running
from fixtures.program import PATIENCE, ROOT, Viewer, first, read_events

# Only where it listens and where its certificate comes from differ from a real site.
ON_LOOPBACK = """{
	admin off
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
	auto_https disable_redirects
}
import %s
"""


def shows_a_certificate(port):
    """Caddy listens, and even writes its certificate's file, before it can use that certificate."""
    anyone = ssl.create_default_context()
    anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as plain:
            anyone.wrap_socket(plain, server_hostname="localhost").close()
    except OSError:
        return False
    return True


def test_tokens_stream_unbuffered_through_our_caddyfile(share, tmp_path):
    port = free_port()
    site = f"https://localhost:{port}"
    (tmp_path / "Caddyfile").write_text(ON_LOOPBACK % (ROOT / "deploy/Caddyfile"))
    with share("--public-url", site) as server:
        env = {"SEEIT_SITE": site, "SEEIT_PORT": str(server.port)}
        env |= dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
        with running([CADDY, "run", "--config", tmp_path / "Caddyfile"], lambda: shows_a_certificate(port), env):
            trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))

            def send(method, path, body=None, **headers):
                connection = http.client.HTTPSConnection("localhost", port, context=trust, timeout=PATIENCE)
                connection.request(method, path, body, headers | {"Accept-Encoding": "gzip", "Connection": "close"})
                return connection.getresponse()

            assert server.link.geturl().startswith(site)
            assert (send("GET", "/").status, send("GET", "/health").status) == (401, 200)
            cookie = send("GET", f"/?{server.link.query}").headers["Set-Cookie"]
            assert "; Secure" in cookie
            presenter = {"Cookie": cookie.split(";")[0], "Origin": site}
            assert send("POST", "/api/clear", **presenter | {"Origin": "https://other.example"}).status == 403
            room = urlsplit(server.get("room")["link"])
            phone = {"Cookie": send("GET", f"{room.path}?{room.query}").headers["Set-Cookie"].split(";")[0]}
            assert Viewer(server).key in phone["Cookie"]

            body = json.dumps({"question": "Hi", "paused": True, "dials": {"banned_tokens": [500]}})
            answer = json.load(send("POST", "/api/answers", body, **presenter))["id"]
            with (
                closing(send("GET", "/api/events", **presenter)) as wall,
                closing(send("GET", "/api/audience/events", **phone)) as audience,
            ):
                # Each token must arrive while the next does not yet exist, so a proxy that held it back would hang.
                for position in range(3):
                    send("POST", f"/api/answers/{answer}/step", **presenter)
                    assert first(read_events(wall), "token")["position"] == position
                    assert first(read_events(audience), "token")["answer"] == answer
