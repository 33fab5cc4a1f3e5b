"""Run one bot against the stand-in. Each line of input is answered with its CPU seconds and peak MiB."""

import asyncio
import os
import re
import resource
import sys
import threading
import time
from pathlib import Path

import discord
import yarl


def report_usage() -> None:
    for _ in sys.stdin:
        print(time.process_time(), peak_memory(), flush=True)


def peak_memory() -> float:
    if sys.platform == "linux":  # where `ru_maxrss` would start from the parent's
        status = Path("/proc/self/status").read_text()
        (kibibytes,) = re.findall(r"VmHWM:\s+(\d+)", status)
        return int(kibibytes) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main(name: str, host: str) -> None:
    discord.http.Route.BASE = f"http://{host}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{host}/socket")
    threading.Thread(target=report_usage, daemon=True).start()
    if name == "ulthar":
        from ulthar_bot import cli

        os.environ.update(DISCORD_TOKEN="none", RATE_LIMIT="0", LOG_LEVEL="WARNING")
        cli.main(["run"])
    else:
        from benchmarks import baselines

        asyncio.run(getattr(baselines, name)("none"))


if __name__ == "__main__":
    main(*sys.argv[1:])
