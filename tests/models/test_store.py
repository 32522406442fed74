"""Fetching, against a server on the loopback address."""

import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from models import store


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path / "models"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("model/graph/Gr.fst", b"weights" * 1000)
    data = packed.getvalue()
    (tmp_path / "model.zip").write_bytes(data)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/model.zip"
        digest = hashlib.sha256(data).hexdigest()
        yield replace(store.VOSK, url=url, size=len(data), sha256=digest), server
        server.shutdown()


def test_fetch_leaves_only_the_model(served):
    model, progress = served[0], []
    store.fetch(model, lambda done, total: progress.append(done / total))
    store.verify(model)
    assert progress[-1] == 1
    assert list(store.models_folder().iterdir()) == [model.folder]


def test_damage_is_found_and_mended_by_fetching_again(served):
    model = served[0]
    store.fetch(model)
    (model.folder / "graph" / "Gr.fst").write_bytes(b"weights")
    with pytest.raises(store.ModelError, match=r"damaged.*models fetch vosk"):
        store.verify(model)
    store.fetch(model)
    store.verify(model)


def test_a_model_unpacked_by_another_version_is_not_used(served):
    store.fetch(served[0])
    newer = replace(served[0], revision=lambda: "newer")
    assert store.is_current(served[0]) and not store.is_current(newer)
    with pytest.raises(store.ModelError, match="another version"):
        store.verify(newer)
    store.fetch(newer)
    store.verify(newer)


@pytest.mark.parametrize("cause", ["checksum", "HTTP 404", "no connection"])
def test_a_failed_fetch_installs_nothing(served, tmp_path, cause):
    model, server = served
    if cause == "checksum":
        (tmp_path / "model.zip").write_bytes(b"something else")
    elif cause == "HTTP 404":
        (tmp_path / "model.zip").unlink()
    else:
        server.shutdown()
        server.server_close()
    with pytest.raises(store.ModelError, match=cause):
        store.fetch(model)
    assert list(store.models_folder().iterdir()) == []


def test_the_commands(cli, engine, tmp_path, monkeypatch):
    assert "whisper is intact" in cli("models", "verify").stdout
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path))
    assert cli("models").stdout.count("not installed") == 2
    store.WHISPER.folder.mkdir()
    result = cli("demo")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "damaged" in result.stderr
