"""Sixty viewers download the model while they follow an answer, all under one cap of 100 Mbit/s.

It runs in a network namespace of its own, whose loopback has the cap. That needs Linux, `unshare` and `tc`.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
from fixtures.program import Server, Viewer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
VIEWERS = 60
SECONDS = 45
TOKENS = 150
# The link holds a tenth of a second of packets, as an access point may.
CAP = "ip link set lo mtu 1500 up && tc qdisc add dev lo root tbf rate 100mbit burst 64kb latency 100ms"


def download(viewer: Viewer, parts: list[dict], until: float, estimates: list[int]) -> None:
    for part in parts:
        while time.monotonic() < until:
            reply = viewer.send("GET", f"/site/{part['url']}")
            body = reply.read()
            if reply.status == 200:
                break
            estimates.append(json.loads(body)["seconds"] or 0)
            time.sleep(int(reply.headers["Retry-After"]))


def follow(viewer: Viewer, answer: int, arrivals: list[float]) -> None:
    for event in viewer.events():
        if event.get("answer") == answer and event["type"] == "token":
            arrivals.append(time.time())
        if event.get("answer") == answer and event["type"] == "end":
            return


def talk(server: Server, viewers: list[Viewer]) -> str:
    """Writes an answer at twenty tokens a second, and says how long the viewers were left with no new token."""
    dials = {"temperature": 1, "max_tokens": TOKENS, "banned_tokens": [0, 2]}
    answer = server.post(
        "answers", question="Write a story.", dials=dials, seed=1, delay_ms=50, alone=True, paused=True
    )["id"]
    arrivals: list[list[float]] = [[] for _ in viewers]
    threads = [threading.Thread(target=follow, args=(v, answer, a)) for v, a in zip(viewers, arrivals, strict=True)]
    for thread in threads:
        thread.start()
    time.sleep(2)
    server.post(f"answers/{answer}/pace", paused=False, delay_ms=50)
    for thread in threads:
        thread.join()
    stalls = [max(b - a for a, b in zip(times, times[1:], strict=False)) for times in arrivals]
    took = statistics.median(times[-1] - times[0] for times in arrivals)
    usual, worst = statistics.median(stalls), max(stalls)
    return f"the answer takes {took:.1f} s; a viewer's longest stall is {usual:.2f} s, at worst {worst:.2f}"


def main() -> None:
    subprocess.run(CAP, shell=True, check=True)
    with tempfile.TemporaryDirectory() as home:
        flags = ["--model", MODEL, "--threads", 1, "--share", "--port", 7337, "--public-url", "http://127.0.0.1:7337"]
        with Server(*flags, env={"SEEIT_HOME": home, "HF_HUB_OFFLINE": "1"}, checked=False) as server:
            server.post("room/offer", offered=True)
            viewers = [Viewer(server) for _ in range(VIEWERS)]
            print(f"With no downloads, {talk(server, viewers)}")
            (model,) = json.load(viewers[0].send("GET", "/site/models.json"))
            parts = [part for file in model["files"] for part in file["parts"]]
            estimates: list[int] = []
            until = time.monotonic() + SECONDS
            threads = [threading.Thread(target=download, args=(v, parts, until, estimates)) for v in viewers]
            for thread in threads:
                thread.start()
            time.sleep(3)
            print(f"With {VIEWERS} downloads, {talk(server, viewers)}")
            for thread in threads:
                thread.join()
            offer = server.get("room")["classroom"]["offer"]
            least = VIEWERS * offer["bytes"] * 8 / 100e6 / 60
            told = max(estimates[-VIEWERS:]) / 60
            print(f"{offer['finished']} had the model after {SECONDS} s.")
            print(f"The last was told {told:.0f} minutes, and the cap allows {least:.0f}.")


if __name__ == "__main__":
    if sys.argv[1:] != ["--inside"]:
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", sys.executable, __file__, "--inside"])
    main()
