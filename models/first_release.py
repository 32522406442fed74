"""Whisper's own encoder, recovered from a model folder of 1.0.0, which kept no original.

That folder holds it in int8 with that release's changes merged in, so they are taken out again.
The rounding stays, which makes the result close to the download but not equal to it.
"""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save

from models import weights
from models.encoder import LAYERS
from models.sound import Floats

CHANGES = Path(__file__).with_suffix(".npz")

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16)
"""By CTranslate2's numbers."""
_LAYER_PARTS = {
    "self_attention/linear_0": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "self_attention/linear_1": ("self_attn.out_proj",),
    "self_attention/layer_norm": ("self_attn_layer_norm",),
    "ffn/layer_norm": ("final_layer_norm",),
    "ffn/linear_0": ("fc1",),
    "ffn/linear_1": ("fc2",),
}
"""From CTranslate2's names to those of the tensors that it stacks there."""
_FIELDS = {"weight": "weight", "bias": "bias", "gamma": "weight", "beta": "bias"}


def recover_encoder(folder: Path, safetensors_file: Path) -> None:
    stored = _variables(folder / "model.bin")
    parts: dict[str, list[str]] = {"conv1": ["conv1"], "conv2": ["conv2"]}
    for index in range(LAYERS):
        for part, names in _LAYER_PARTS.items():
            parts[f"layer_{index}/{part}"] = [f"layers.{index}.{name}" for name in names]
    tensors = {"embed_positions.weight": stored["encoder/position_encodings/encodings"]}
    for variable in stored:
        part, _, field = variable.removeprefix("encoder/").rpartition("/")
        if part in parts and field in _FIELDS:
            pieces = np.split(_unscaled(stored, variable), len(parts[part]))
            for name, piece in zip(parts[part], pieces, strict=True):
                tensors[f"{name}.{_FIELDS[field]}"] = piece
    changes = weights.read("encoder", CHANGES)
    for layer in (name.removesuffix(".up") for name in changes if name.endswith(".up")):
        tensors[f"{layer}.weight"] -= changes[f"{layer}.up"] @ changes[f"{layer}.down"]
    safetensors_file.write_bytes(save({f"model.encoder.{k}": v for k, v in tensors.items()}))


def _unscaled(stored: dict[str, Any], name: str) -> Floats:
    """Each row of an int8 matrix has a scale of its own."""
    rows = stored[name].T / stored.get(f"{name}_scale", 1)
    return np.ascontiguousarray(rows.T, np.float32)


def _variables(path: Path) -> dict[str, Any]:
    """CTranslate2 has no reader in Python. This is version 6 of its format."""
    with path.open("rb") as file:

        def number(code: str) -> int:
            return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

        def text() -> str:
            return file.read(number("H"))[:-1].decode()

        _version, _architecture, _revision = number("I"), text(), number("I")
        variables = {}
        for _ in range(number("I")):
            name = text()
            shape = [number("I") for _ in range(number("B"))]
            kind = _TYPES[number("B")]
            variables[name] = np.frombuffer(file.read(number("I")), kind).reshape(shape)
        return variables
