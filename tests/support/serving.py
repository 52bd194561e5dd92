"""A real `pommel serve` on a free loopback port."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

JSON = {"Content-Type": "application/json"}


@contextmanager
def running(*flags, **streams):
    """Yields the process and the page's address. The server takes POMMEL_HOME from the environment."""
    command = [sys.executable, "-m", "pommel", "serve", "--port", "0", "--no-browser", "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **streams) as server:
        try:
            yield server, json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


@contextmanager
def served(*flags):
    with running(*flags) as (_, url):
        yield url


def connection(url):
    return closing(HTTPConnection(urlsplit(url).netloc, timeout=60))
