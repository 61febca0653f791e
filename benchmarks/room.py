"""A thousand phones follow an answer over loopback, while one more has stopped reading. Its arguments go to
`seeit serve`."""

import os
import select
import socket
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from fixtures.program import Server, Viewer

VIEWERS = 1000
TOKENS = 400
ROUNDS = 5
TOKEN_EVENT = b'"type":"token"'
LONGEST_ROUND_S = 120


@dataclass
class Reader:
    link: socket.socket
    tail: bytes = b""
    tokens: int = 0
    arrivals: list[tuple[float, int]] = field(default_factory=list)  # When it had how many.

    def read(self) -> None:
        data = self.tail + self.link.recv(1 << 20)
        self.tail = data[1 - len(TOKEN_EVENT) :]
        self.tokens += data.count(TOKEN_EVENT)
        self.arrivals.append((time.perf_counter(), self.tokens))

    def times(self) -> list[float]:
        """When each token came."""
        times: list[float] = []
        for when, tokens in self.arrivals:
            times += [when] * (tokens - len(times))
        return times


def connect(server: Server, path: str, credentials: str, buffer: int | None = None) -> Reader:
    link = socket.socket()
    if buffer:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    link.connect(("127.0.0.1", server.port))
    link.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{credentials}\r\n\r\n".encode())
    return Reader(link)


def run_round(server: Server, viewers: int, end_token: int) -> tuple[float, list[float], int]:
    """The speed, each token's delay at each phone against the presenter's own stream, and the tokens lost."""
    server.post("clear")
    cookie = f"Cookie: {Viewer(server).cookie}"
    presenter = connect(server, "/api/events", f"Authorization: Bearer {server.secret}")
    phones = [connect(server, "/api/audience/events", cookie) for _ in range(viewers)]
    stalled = [connect(server, "/api/audience/events", cookie, buffer=1024)] if viewers else []
    readers = {reader.link.fileno(): reader for reader in [presenter, *phones]}
    with select.epoll() as poll:
        for descriptor in readers:
            poll.register(descriptor, select.EPOLLIN)
        time.sleep(1)
        dials = {"max_tokens": TOKENS, "banned_tokens": [end_token]}
        answer = server.post("answers", question="Write a long story about a lighthouse.", dials=dials)["id"]
        waiting, deadline = set(readers), time.monotonic() + LONGEST_ROUND_S
        while waiting and time.monotonic() < deadline:
            ready = [descriptor for descriptor, _ in poll.poll(1)]
            for descriptor in sorted(ready, key=lambda number: readers[number] is not presenter):
                readers[descriptor].read()
                if readers[descriptor].tokens == TOKENS:
                    waiting.discard(descriptor)
    speed = server.finished(answer)["timing"]["tokens_per_second"]
    for reader in [presenter, *phones, *stalled]:
        reader.link.close()
    written = presenter.times()
    delays = [came - sent for phone in phones for came, sent in zip(phone.times(), written, strict=False)]
    return speed, delays, sum(TOKENS - phone.tokens for phone in phones)


def main() -> None:
    flags = [*sys.argv[1:], "--share", "--public-url", "http://localhost"]  # With that, it stays on loopback.
    with tempfile.TemporaryDirectory() as home, Server(*flags, env={"SEEIT_HOME": home}) as server:
        end_token = server.ask("What is the capital of France?", system="Keep it short.")["tokens"][-1]["id"]
        shares, delays, lost = [], [], 0
        for _ in range(ROUNDS):
            alone = run_round(server, 0, end_token)[0]
            speed, round_delays, round_lost = run_round(server, VIEWERS, end_token)
            print(f"{alone:6.1f} tokens/s alone, {speed:6.1f} with {VIEWERS} viewers")
            shares.append(speed / alone)
            delays += round_delays
            lost += round_lost
    delays.sort()
    median, slowest = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
    print(f"Speed kept: median {statistics.median(shares):.0%}, from {min(shares):.0%} to {max(shares):.0%}")
    print(f"Delay: median {median:.0f} ms, 99th percentile {slowest:.0f} ms. Tokens lost: {lost}")
    print(f"The phones' client shared the {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
