"""Fetching, against a server on the loopback address."""

import hashlib
import io
import json
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import pytest

from models import store
from voice.hearing.engines.loading import fetch_with_progress

WEIGHTS = Random(1).randbytes(1_000_000)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(re.search(r"\d+", self.headers["Range"])[0]) if server.takes_ranges else 0
        length = server.breaks.pop(0) if server.breaks else None
        if server.data is None:
            return self.send_error(404)
        self.send_response(206 if server.takes_ranges else 200)
        self.send_header("Content-Length", str(len(server.data) - start))
        self.end_headers()
        server.sent += len(body := server.data[start:][:length])
        return self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """`breaks` lists after how many bytes each of the next responses breaks off."""
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path / "models"))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("model/graph/Gr.fst", WEIGHTS)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.data, server.sent, server.breaks = packed.getvalue(), 0, []
        server.takes_ranges = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def model(server):
    url = f"http://127.0.0.1:{server.server_port}/model.zip"
    digest = hashlib.sha256(server.data).hexdigest()
    return replace(store.VOSK, url=url, size=len(server.data), sha256=digest)


def trained(model, revision):
    """Like Whisper: a part of the download is kept, and our weights are added to it."""

    def unpack(original, folder):
        folder.mkdir()
        (folder / "model.bin").write_bytes(original.read_bytes() + revision.encode())

    def trim(download, kept):
        kept.write_bytes(download.read_bytes()[:1000])

    return replace(model, unpack=unpack, trim=trim, revision=lambda: revision)


def stored():
    return sorted(path for path in store.models_folder().iterdir() if path.suffix != ".lock")


def test_fetch_leaves_only_the_model(model):
    progress = []
    store.fetch(model, lambda done, total: progress.append(done / total))
    store.verify(model)
    assert (progress[-1], stored()) == (1, [model.folder])


def test_damage_is_found_and_mended_by_fetching_again(model):
    store.fetch(model)
    (model.folder / "graph" / "Gr.fst").write_bytes(b"weights")
    with pytest.raises(store.ModelError, match=r"damaged.*models fetch vosk"):
        store.verify(model)
    store.fetch(model)
    store.verify(model)


def test_a_connection_that_breaks_is_taken_up_at_once(model, server):
    server.breaks = [300_000, 300_000]
    store.fetch(model)
    store.verify(model)
    assert server.sent < 1.15 * model.size


@pytest.mark.parametrize(("takes_ranges", "most_sent"), [(True, 1.1), (False, 1.9)])
def test_the_next_start_goes_on_from_a_break(model, server, capsys, takes_ranges, most_sent):
    server.breaks = [800_000, 0]
    with pytest.raises(store.ModelError, match="goes on from here"):
        store.fetch(model)
    assert not model.installed and store.bytes_to_fetch(model) < 0.3 * model.size
    server.takes_ranges = takes_ranges
    fetch_with_progress(model)
    store.verify(model)
    assert server.sent < most_sent * model.size
    assert "the rest" in capsys.readouterr().err


def test_a_login_page_does_not_cost_what_has_arrived(model, server):
    server.breaks = [800_000, 0]
    with pytest.raises(store.ModelError):
        store.fetch(model)
    server.data, server.takes_ranges = b"<html>Welcome", False
    with pytest.raises(store.ModelError, match="login page"):
        store.fetch(model)
    assert store.bytes_to_fetch(model) < 0.3 * model.size


def test_new_weights_need_no_download(model, server, capsys):
    old, new = trained(model, "old"), trained(model, "new")
    store.fetch(old)
    assert store.is_current(old) and not store.is_current(new)
    with pytest.raises(store.ModelError, match="another version"):
        store.verify(new)
    fetch_with_progress(new)
    store.verify(new)
    assert (new.folder / "model.bin").read_bytes() == server.data[:1000] + b"new"
    assert (server.sent, stored()) == (model.size, [new.folder, new.original])
    assert "no download" in capsys.readouterr().err


def test_a_damaged_original_is_fetched_again(model, server):
    store.fetch(trained(model, "old"))
    (model.original / "original").write_bytes(b"rot")
    store.fetch(trained(model, "new"))
    assert (model.folder / "model.bin").read_bytes() == server.data[:1000] + b"new"


def test_a_folder_of_the_first_release_serves_until_the_weights_change(model, server, capsys):
    model.folder.mkdir(parents=True)
    (model.folder / "model.bin").write_bytes(b"merged")
    files = {"model.bin": hashlib.sha256(b"merged").hexdigest()}
    receipt = {"version": 1, "revision": "old", "files": files}
    (model.folder / "receipt.json").write_text(json.dumps(receipt), "utf-8")
    (store.models_folder() / f".{model.name}-left").mkdir()
    old, new = trained(model, "old"), trained(model, "new")

    server.breaks = [0]
    with pytest.raises(store.ModelError):
        fetch_with_progress(new)
    assert "(1 MB) for the last time" in capsys.readouterr().err
    store.verify(old)
    store.fetch(new)
    store.verify(new)
    assert stored() == [new.folder, new.original]


def test_two_instances_download_once(model, server):
    with ThreadPoolExecutor() as pool:
        list(pool.map(store.fetch, [model] * 2))
    store.verify(model)
    assert server.sent == model.size


def test_a_scanners_lock_is_waited_out_or_at_worst_keeps_the_download(model, server, scanner):
    scanner(refusals=99)
    with pytest.raises(store.ModelError, match="no other program") as caught:
        store.fetch(model)
    assert "space" not in str(caught.value)
    scanner(refusals=3)
    store.fetch(model)
    store.verify(model)
    assert server.sent == model.size


def test_a_missing_runtime_is_named_before_the_download(model, server, tmp_path, monkeypatch):
    (tmp_path / "needs_msvcp140.py").write_text("raise FileNotFoundError('a.dll')", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with monkeypatch.context() as windows, pytest.raises(store.ModelError, match=r"Visual C\+\+"):
        windows.setattr(store, "sys", type("sys", (), {"platform": "win32"}))
        store.fetch(replace(model, library="needs_msvcp140"))
    assert server.sent == 0


@pytest.mark.parametrize("cause", ["checksum", "HTTP 404", "no connection"])
def test_a_failed_fetch_installs_nothing(model, server, cause):
    server.data = bytes(model.size) if cause == "checksum" else None
    if cause == "no connection":
        server.shutdown()
        server.server_close()
    with pytest.raises(store.ModelError, match=cause):
        store.fetch(model)
    assert (model.installed, store.bytes_to_fetch(model)) == (False, model.size)


def test_whisper_is_pinned_to_a_commit():
    assert re.search(r"/resolve/[0-9a-f]{40}/", store.WHISPER.url)


@pytest.mark.slow
def test_the_commands(cli, engine, tmp_path, monkeypatch):
    assert "whisper is intact" in cli("models", "verify").stdout
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path))
    assert cli("models").stdout.count("not installed") == 3
    store.WHISPER.folder.mkdir()
    result = cli("demo")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "damaged" in result.stderr
