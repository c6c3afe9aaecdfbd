"""A stand-in for Zenodo and Drive on the loopback interface, and archives for it to serve."""

import hashlib
import io
import json
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

ON_DRIVE = ("GSL_continuous.tar.gz", "GSL_isolated.tar.gz")


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`. Each request for one takes the next of its `server.faults`."""

    def do_GET(self):
        url, files = urlsplit(self.path), self.server.files
        if url.path.startswith("/api/records/"):
            listed = [
                {"key": name, "size": len(data), "checksum": f"md5:{hashlib.md5(data).hexdigest()}"}
                for name, data in files.items()
                if name not in ON_DRIVE
            ]
            self.answer(200, json.dumps({"files": listed}).encode(), "application/json")
        elif url.path == "/embeddedfolderview":
            links = (
                f'<a href="/file/d/id{n}/view"><div>{f}</div></a>' for n, f in enumerate(ON_DRIVE)
            )
            self.answer(200, "".join(links).encode(), "text/html")
        elif url.path == "/download":
            self.send_file(ON_DRIVE[int(parse_qs(url.query)["id"][0][2:])])
        else:
            self.send_file(url.path.rpartition("/")[2])

    def send_file(self, name):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.requests.append((name, start))
        fault = next(self.server.faults.get(name, iter(())), None)
        start = 0 if fault == "no ranges" else start
        data = self.server.files[name][start:]
        if fault in ("page", "error"):
            self.answer(200 if fault == "page" else 503, b"<html>Try later</html>", "text/html")
        else:
            sent = {"cut": data[: len(data) // 2], "corrupt": data[:-1] + b"?"}.get(fault, data)
            self.answer(206 if start else 200, sent, "application/octet-stream", len(data))

    def answer(self, status, body, kind, length=None):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    """A running server. Its `addresses` replace all of GslSettings' own."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.faults, server.requests = files, {}, []
        address = f"http://127.0.0.1:{server.server_port}"
        server.addresses = dict.fromkeys(("zenodo", "drive", "drive_files"), address)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
