"""A keep-alive HTTP client, thin so that its own cost flatters no ratio."""

import gzip
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage

from benchmarks.probes import Call

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Reply:
    seconds: float
    received_at: float
    headers: HTTPMessage
    body: bytes
    transferred: int


class Client:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection(HOST, port, timeout=120)

    def send(self, call: Call) -> Reply:
        """Raises unless the reply is the expected one. The clock stops at its last byte."""
        started = time.perf_counter()
        self.connection.request(call.method, call.path, call.body or None, {"Accept-Encoding": "gzip", **call.headers})
        response = self.connection.getresponse()
        sent = response.read()
        ended = time.perf_counter()
        body = gzip.decompress(sent) if response.headers["Content-Encoding"] == "gzip" else sent
        call.check(response.status, body)
        if call.proof:
            self.send(call.proof)
        return Reply(ended - started, ended, response.headers, body, len(sent) + len(bytes(response.headers)))

    def close(self) -> None:
        self.connection.close()
