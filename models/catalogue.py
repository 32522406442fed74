"""The speech models: where each comes from, and how it is made ready."""

import os
import zipfile
from pathlib import Path

from models import disk
from models.store import Download, Model


def _keep_encoder(download: Path, kept: Path) -> None:
    from safetensors import safe_open
    from safetensors.numpy import save

    with safe_open(str(download), framework="numpy") as whole:
        names = [name for name in whole.keys() if name.startswith("model.encoder.")]  # noqa: SIM118
        kept.write_bytes(save({name: whole.get_tensor(name) for name in names}))


def _recover_encoder(folder: Path, kept: Path) -> None:
    from models.first_release import recover_encoder

    recover_encoder(folder, kept)


def _convert_whisper(original: Path, folder: Path) -> None:
    from models.encoder import convert

    convert(original, folder)


def _whisper_revision() -> str:
    from models.weights import fingerprint

    return fingerprint()


def _unzip(download: Path, folder: Path) -> None:
    with zipfile.ZipFile(download) as archive:
        archive.extractall(folder.with_name("unzipped"))
    (inner,) = folder.with_name("unzipped").iterdir()
    disk.move(inner, folder)


def _convert_parakeet(download: Path, folder: Path) -> None:
    from models.parakeet.conversion import convert

    convert(download, folder)


def _convert_voice(download: Path, folder: Path) -> None:
    from models.piper import convert

    convert(download, folder)


_HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
_TYPING = ", or play with --typed"
_WHISPER_COMMIT = "e37978b90ca9030d5170a5c07aadb050351a65bb"
WHISPER = Model(
    "whisper",
    "ctranslate2",
    "whisper-base-encoder",
    f"{_HUB}/openai/whisper-base/resolve/{_WHISPER_COMMIT}/model.safetensors",
    290_403_936,
    "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    _convert_whisper,
    _whisper_revision,
    _keep_encoder,
    ("64da2c52", _recover_encoder),
    meanwhile=_TYPING,
)
VOSK = Model(
    "vosk",
    "vosk",
    "vosk-model-small-en-us-0.15",
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    41_205_931,
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    _unzip,
    meanwhile=_TYPING,
)
_PARAKEET_FILES = (
    f"{_HUB}/nvidia/parakeet-ctc-0.6b/resolve/ad09ba1cc62743fbc9814de5d2016fca9096485a"
)
PARAKEET = Model(
    "parakeet",
    "onnxruntime",
    "parakeet-ctc-0.6b",
    f"{_PARAKEET_FILES}/model.safetensors",
    2_435_506_188,
    "a1f5b1d2bc66d4a812a1c8ea48a9aa8678f863e1bd3ecbec3c75abd720897fda",
    _convert_parakeet,
    companion=Download(
        f"{_PARAKEET_FILES}/tokenizer.json",
        412_363,
        "f3f1dd45c3889ed2b5bf67180caf05f51d7d7e4948c20e5f24d8c24df9cc47aa",
    ),
    unpacked_size=620_000_000,
)
MODELS = {model.engine: model for model in (WHISPER, PARAKEET, VOSK)}
"""The recognisers."""
VOICE = Model(
    "voice",
    "onnxruntime",
    "piper-ljspeech-medium",
    f"{_HUB}/rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413"
    "/en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    63_531_379,
    "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    _convert_voice,
    lambda: "2",  # Raise this when the conversion writes other files.
)
