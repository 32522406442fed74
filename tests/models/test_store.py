"""Fetching, against servers on the loopback address."""

import hashlib
import io
import json
import os
import re
import socket
import ssl
import subprocess
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from email.utils import formatdate
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import truststore

from benchmarks.rig.voices import with_pauses
from models import catalogue, download, encoder, store
from tests.models.servers import FileServer, Reply, SocksProxy, serving
from tests.talk import CIPHER
from voice.hearing.engines.loading import fetch_with_progress

WEIGHTS = Random(1).randbytes(1_000_000)
PAGE = b"<html>Welcome to the hotel. "


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses of a download, which take no real time."""
    waits = []
    clock = SimpleNamespace(sleep=waits.append, monotonic=lambda: sum(waits))
    monkeypatch.setattr(download, "time", clock)
    return waits


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path / "models"))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("model/graph/Gr.fst", WEIGHTS)
    with serving(FileServer(packed.getvalue())) as server:
        yield server


@pytest.fixture
def dead_port():
    """Ours, with nothing listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def model(server):
    url = f"http://127.0.0.1:{server.server_port}/model.zip"
    digest = hashlib.sha256(server.data).hexdigest()
    return replace(catalogue.VOSK, url=url, size=len(server.data), sha256=digest)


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


def failure(model):
    with pytest.raises(store.ModelError) as caught:
        store.fetch(model)
    assert re.fullmatch(r"[A-Z][^;\n]+; [^;\n]+\.", str(caught.value))
    return str(caught.value)


def begin(model, server):
    """Leaves most of the file fetched, and gives that part."""
    server.faults = [800_000, Reply(404)]
    failure(model)
    assert store.bytes_to_fetch(model) < 0.3 * model.size
    return model.partial.read_bytes()


def write_receipt(folder, revision):
    """As the releases so far have written it."""
    files = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
    receipt = {"version": 1, "revision": revision, "files": files}
    (folder / "receipt.json").write_text(json.dumps(receipt), "utf-8")


def test_a_companion_is_checked_and_lands_in_the_folder(model):
    companion = store.Download(model.url, model.size, "0" * 64)
    assert "wrong checksum" in failure(replace(model, companion=companion))
    assert not model.installed
    store.fetch(replace(model, companion=model.download))
    assert (model.folder / "model.zip").stat().st_size == model.size
    assert stored() == [model.folder]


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


def test_a_connection_that_breaks_is_taken_up_at_once_however_often(model, server, waits):
    server.always = 1 << 16
    store.fetch(model)
    store.verify(model)
    assert (server.sent, len(server.requests), waits) == (model.size, 16, [])


def test_each_outage_after_progress_is_waited_out_anew(model, server):
    server.faults = [1 << 17, 0, 0, 0, 0, 0] * 6
    store.fetch(model)
    store.verify(model)


def test_a_server_that_goes_away_is_waited_for_but_being_offline_is_not(model, server, waits):
    def go_away(done, total):
        server.shutdown()
        server.socket.close()

    server.faults = [1 << 16]
    with pytest.raises(store.ModelError, match=r"connection broke.*goes on from here"):
        store.fetch(model, go_away)
    assert 30 <= sum(waits) <= 60
    waits.clear()
    assert "no connection; connect to the internet" in failure(model)
    assert not waits


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_it_waits_as_long_as_the_server_asks(model, server, waits, status, as_date):
    then = int(time.time()) + 50
    asked = formatdate(then, usegmt=True) if as_date else "50"
    server.faults = [Reply(status, (("Retry-After", asked),))]
    store.fetch(model)
    store.verify(model)
    assert len(waits) == 1 and then - time.time() <= waits[0] <= 50


@pytest.mark.parametrize(
    ("reply", "words", "is_waited_for"),
    [
        (Reply(404), r"not there \(HTTP 404\); update", False),
        (Reply(403), r"refused \(HTTP 403\); use another network", False),
        (Reply(407), "proxy wants a login", False),
        (Reply(511), "network wants a login.*in a browser", False),
        (Reply(429), r"busy \(HTTP 429\); wait a few minutes", True),
        (Reply(429, (("Retry-After", "soon"),)), "busy.*a few minutes", True),
        (Reply(429, (("Retry-After", "3600"),)), "busy.*wait 60 minutes", False),
        (Reply(503), r"out of order \(HTTP 503\); wait", True),
        (Reply(302, (("Location", "/model.zip"),)), "redirects go round in a loop", False),
        (0, "connection broke", True),
    ],
)
def test_each_cause_is_named_and_costs_nothing(model, server, waits, reply, words, is_waited_for):
    part = begin(model, server)
    server.always = reply
    message = failure(model)
    assert re.search(words, message) and "internet" not in message
    assert 30 <= sum(waits) <= 60 if is_waited_for else not waits
    assert model.partial.read_bytes() == part


@pytest.mark.parametrize(("takes_ranges", "most_sent"), [(True, 1.1), (False, 1.9)])
def test_the_next_start_goes_on_from_a_break(model, server, capsys, takes_ranges, most_sent):
    begin(model, server)
    assert not model.installed
    server.takes_ranges = takes_ranges
    fetch_with_progress(model)
    store.verify(model)
    assert server.sent < most_sent * model.size
    assert "the rest" in capsys.readouterr().err


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize("states_size", [False, True])
@pytest.mark.parametrize("length", [0, 30, 900_000, 1_100_000])
def test_a_login_page_does_not_cost_what_has_arrived(model, server, has_begun, states_size, length):
    part = begin(model, server) if has_begun else b""
    headers = (("Content-Length", str(length)),) if states_size else ()
    server.faults = [Reply(200, headers, (PAGE * length)[:length])]
    assert "login page; log in" in failure(model)
    assert model.partial.read_bytes() == part
    store.fetch(model)
    store.verify(model)


def test_a_server_that_takes_no_ranges_and_breaks_early_costs_nothing(model, server):
    part = begin(model, server)
    server.takes_ranges, server.always = False, 100_000
    assert "connection broke" in failure(model)
    assert model.partial.read_bytes() == part


@pytest.mark.parametrize("takes_ranges", [False, True])
def test_the_file_may_come_with_no_length(model, server, takes_ranges):
    begin(model, server)
    server.takes_ranges, server.states_size = takes_ranges, False
    store.fetch(model)
    store.verify(model)


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
def test_a_socks_proxy_is_used(model, server, monkeypatch, scheme):
    with serving(SocksProxy(server.server_address)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        store.fetch(model)
    store.verify(model)
    assert proxy.ports == [server.server_port]


@pytest.mark.parametrize(
    ("scheme", "words"),
    [("http", "through the proxy"), ("socks5h", "through the proxy"), ("socks", "socks5h://")],
)
def test_a_proxy_that_cannot_be_used_is_named(model, monkeypatch, dead_port, scheme, words):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@127.0.0.1:{dead_port}")
    message = failure(model)
    assert words in message and "secret" not in message


@pytest.mark.slow
def test_a_certificate_is_trusted_if_the_system_trusts_it(model, server, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=office".split()
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    truststore.extract_from_ssl()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    secure = FileServer(server.data)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    model = replace(model, url=f"https://127.0.0.1:{secure.server_port}/model.zip")
    with serving(secure):
        assert "does not trust the certificate" in failure(model)
        # On Linux this names the system's store, which requests by itself does not read.
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        store.fetch(model)
    store.verify(model)


def test_nothing_of_the_players_is_sent_or_left_in_the_home(model, server, tmp_path, monkeypatch):
    (home := tmp_path / "player").mkdir()
    (home / ".netrc").write_text("default login me password secret", "utf-8")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("HF_TOKEN", "secret")
    server.faults = [Reply(302, (("Location", "/moved.zip"), ("Set-Cookie", "id=1"))), 100_000]
    store.fetch(model)
    usual = {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection", "Range"}
    assert [set(headers) - usual for headers in server.requests] == [set(), {"Cookie"}, set()]
    assert list(home.iterdir()) == [home / ".netrc"]


def test_a_login_in_a_mirrors_address_goes_only_there_and_is_not_shown(model, server):
    model = replace(model, url=model.url.replace("//", "//me:secret@"))
    with serving(FileServer(b"")) as other:
        other.always = Reply(404)
        server.always = Reply(302, (("Location", f"http://127.0.0.1:{other.server_port}/"),))
        assert "secret" not in failure(model)
    assert "Authorization" in server.requests[0] and "Authorization" not in other.requests[0]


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


def test_a_folder_with_no_original_is_replaced_only_by_a_whole_one(model, server, capsys):
    model.folder.mkdir(parents=True)
    (model.folder / "model.bin").write_bytes(b"merged")
    write_receipt(model.folder, "old")
    (store.models_folder() / f".{model.name}-left").mkdir()
    old, new = trained(model, "old"), trained(model, "new")

    server.faults = [Reply(404)]
    with pytest.raises(store.ModelError):
        fetch_with_progress(new)
    assert "(1 MB) for the last time" in capsys.readouterr().err
    store.verify(old)
    store.fetch(new)
    store.verify(new)
    assert stored() == [new.folder, new.original]


@pytest.fixture
def original(engine):
    """Asked for before `server`, which moves the models."""
    return catalogue.WHISPER.original / "original"


def test_whisper_as_1_0_0_stored_it_needs_no_download(original, model, server, tmp_path, capsys):
    folder = store.models_folder() / "whisper-base-encoder"
    encoder.convert(original, folder, Path(encoder.__file__).with_name("first_release.npz"))
    write_receipt(folder, "64da2c52")
    audio = with_pauses(CIPHER[:2])
    outdated = encoder.Encoder(folder)(audio)

    whisper = replace(catalogue.WHISPER, url=model.url)
    fetch_with_progress(whisper)
    store.verify(whisper)
    assert not server.requests and "no download" in capsys.readouterr().err
    encoder.convert(original, tmp_path / "downloaded")
    exact, recovered = (encoder.Encoder(each)(audio) for each in (tmp_path / "downloaded", folder))
    assert np.linalg.norm(recovered - exact) < 0.15 * np.linalg.norm(outdated - exact)


def test_a_damaged_folder_of_1_0_0_is_not_built_upon(server):
    catalogue.WHISPER.folder.mkdir(parents=True)
    (catalogue.WHISPER.folder / "model.bin").write_bytes(b"merged")
    write_receipt(catalogue.WHISPER.folder, "64da2c52")
    assert store.bytes_to_fetch(catalogue.WHISPER) == 0
    (catalogue.WHISPER.folder / "model.bin").write_bytes(b"rot")
    assert store.bytes_to_fetch(catalogue.WHISPER) == catalogue.WHISPER.size


def test_the_folders_of_the_second_release_need_no_download(server):
    revisions = {
        "whisper-base-encoder": "0f3ddc90",
        "whisper-base-encoder-original": (
            "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"
        ),
        "piper-ljspeech-medium": "2",
        "vosk-model-small-en-us-0.15": None,
    }
    for name, revision in revisions.items():
        (folder := store.models_folder() / name).mkdir(parents=True)
        (folder / "original").write_bytes(WEIGHTS)
        write_receipt(folder, revision)
    assert catalogue.WHISPER.installed and store.bytes_to_fetch(catalogue.WHISPER) == 0
    store.verify(catalogue.VOICE)
    store.verify(catalogue.VOSK)


@contextmanager
def forbidden(path):
    """Root may read anything, so it becomes nobody meanwhile."""
    user, mode = os.geteuid(), path.stat().st_mode
    path.chmod(0)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        path.chmod(mode)


@pytest.mark.slow
@pytest.mark.parametrize(
    "part", ["", "models", "models/{}", "models/{}/receipt.json", "models/{}/graph"]
)
def test_a_folder_that_may_not_be_read_is_named_and_left_alone(model, server, monkeypatch, part):
    # Unlike pytest's own folders, this one can be reached by any user.
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        monkeypatch.delenv("KTANE_VOICE_MODELS")
        monkeypatch.setenv("KTANE_VOICE_HOME", name)
        store.fetch(model)
        with (
            forbidden(Path(name, part.format(model.name))),
            pytest.raises(store.ModelError, match=f"^Cannot read {name}.*; give yourself access"),
        ):
            store.verify(model)
        store.verify(model)


def test_a_file_in_place_of_the_models_folder_is_named_and_kept(model):
    store.models_folder().write_bytes(b"mine")
    assert (model.installed, store.bytes_to_fetch(model)) == (False, model.size)
    assert "set KTANE_VOICE_MODELS" in failure(model)
    assert store.models_folder().read_bytes() == b"mine"


def test_a_tilde_is_the_players_home(monkeypatch):
    monkeypatch.setenv("KTANE_VOICE_HOME", "~/bombs")
    monkeypatch.setenv("KTANE_VOICE_MODELS", "~/large")
    assert (store.home(), store.models_folder()) == (Path.home() / "bombs", Path.home() / "large")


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
def test_a_failed_fetch_installs_nothing(model, server, dead_port, cause):
    server.data = bytes(model.size)
    server.always = Reply(404) if cause == "HTTP 404" else None
    url = f"http://127.0.0.1:{dead_port}/" if cause == "no connection" else model.url
    assert cause in failure(replace(model, url=url))
    assert (model.installed, store.bytes_to_fetch(model)) == (False, model.size)


@pytest.mark.parametrize("address", ["me:secret@mirror/model", "https://[mirror/model", "offline:"])
def test_a_malformed_address_is_named(model, address):
    message = failure(replace(model, url=address))
    assert "start HF_ENDPOINT with https://" in message and "secret" not in message


def test_whisper_is_pinned_to_a_commit():
    assert re.search(r"/resolve/[0-9a-f]{40}/", catalogue.WHISPER.url)


@pytest.mark.slow
def test_the_commands(cli, engine, tmp_path, monkeypatch):
    assert "whisper is intact" in cli("models", "verify").stdout
    monkeypatch.setenv("KTANE_VOICE_MODELS", str(tmp_path))
    assert cli("models").stdout.count("not installed") == 4
    catalogue.WHISPER.folder.mkdir()
    result = cli("demo")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "damaged" in result.stderr
