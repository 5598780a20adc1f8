"""A web host for the tests, which serves a dictionary from a subfolder."""

import mimetypes
import queue
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from host_tools.web import site

FOLDER = "/family/games/"


class Host(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(files)
        self.policy = site.POLICY
        self.posted = queue.Queue()
        self.address = f"http://127.0.0.1:{self.server_port}{FOLDER}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = urlsplit(self.path).path.removeprefix(FOLDER) or "index.html"
        if name not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Content-Security-Policy", self.server.policy)
        self.send_header("Cache-Control", "max-age=600")  # as many hosts do
        self.end_headers()
        self.wfile.write(self.server.files[name])

    def do_POST(self):
        self.server.posted.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass
