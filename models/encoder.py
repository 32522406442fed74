"""Whisper's encoder: conversion to CTranslate2, and running it."""

from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

from models import weights
from models.mel import mel_power
from models.sound import RATE, Floats

SAMPLES_PER_FRAME = 320
WIDTH = 512
LAYERS = 6
HEADS = 8

_WINDOW = 400
_TRAILING_SILENCE = RATE // 10


class Encoder:
    """Turns 16 kHz audio into one feature vector per 20 ms, on one thread."""

    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", inter_threads=1, intra_threads=1
        )

    def __call__(self, audio: Floats) -> Floats:
        mel = log_mel(audio)[np.newaxis]
        encoded = self._model.encode(ctranslate2.StorageView.from_array(mel))
        return np.array(encoded, dtype=np.float32).reshape(-1, WIDTH)


def log_mel(audio: Floats) -> Floats:
    """Whisper's input, with the loudest bin pinned so that the microphone's gain cannot matter."""
    padded = np.pad(audio, (_WINDOW // 2, _WINDOW // 2 + _TRAILING_SILENCE))
    window = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
    log = np.log10(np.maximum(mel_power(padded, window), 1e-14))
    return np.ascontiguousarray(np.maximum(log - log.max(), -8) / 4 + 1.25, dtype=np.float32)


def convert(safetensors_file: Path, folder: Path, trained: Path = weights.WEIGHTS_FILE) -> None:
    """Write the encoder, with our changes, as an int8 model with a stub for the unused decoder."""
    from ctranslate2.specs import WhisperSpec
    from safetensors import safe_open

    spec, changes = WhisperSpec(LAYERS, HEADS, 1, HEADS), weights.read("encoder", trained)
    with safe_open(str(safetensors_file), framework="numpy") as source:

        def tensor(name: str) -> Any:
            original = source.get_tensor(f"model.encoder.{name}")
            layer = name.removesuffix(".weight")
            if f"{layer}.up" in changes:
                return original + changes[f"{layer}.up"] @ changes[f"{layer}.down"]
            return original

        def fill(target: Any, name: str, fields: tuple[str, str] = ("weight", "bias")) -> None:
            setattr(target, fields[0], tensor(f"{name}.weight"))
            setattr(target, fields[1], tensor(f"{name}.bias"))

        norm = ("gamma", "beta")
        fill(spec.encoder.conv1, "conv1")
        fill(spec.encoder.conv2, "conv2")
        spec.encoder.position_encodings.encodings = tensor("embed_positions.weight")
        for index, layer in enumerate(spec.encoder.layer):
            attention, name = layer.self_attention, f"layers.{index}"
            projections = [f"{name}.self_attn.{part}_proj" for part in "qkv"]
            attention.linear[0].weight = np.concatenate(
                [tensor(f"{p}.weight") for p in projections]
            )
            query, value = tensor(f"{projections[0]}.bias"), tensor(f"{projections[2]}.bias")
            attention.linear[0].bias = np.concatenate([query, np.zeros_like(query), value])
            fill(attention.linear[1], f"{name}.self_attn.out_proj")
            fill(attention.layer_norm, f"{name}.self_attn_layer_norm", norm)
            fill(layer.ffn.layer_norm, f"{name}.final_layer_norm", norm)
            fill(layer.ffn.linear_0, f"{name}.fc1")
            fill(layer.ffn.linear_1, f"{name}.fc2")

    tokens = ["<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>", "<|nospeech|>"]
    decoder, layer = spec.decoder, spec.decoder.layer[0]
    # The encoder's last norm is left plain too: the phone head learns its own scale.
    for part in (spec.encoder, decoder, layer.self_attention, layer.attention, layer.ffn):
        part.layer_norm.gamma = np.ones(WIDTH, np.float32)
        part.layer_norm.beta = np.zeros(WIDTH, np.float32)
    stub = np.ones((len(tokens), WIDTH), np.float32)
    decoder.position_encodings.encodings = stub
    for part in (
        *(decoder.embeddings, decoder.projection, layer.ffn.linear_0, layer.ffn.linear_1),
        *(*layer.self_attention.linear, *layer.attention.linear),
    ):
        part.weight = stub
    spec.register_vocabulary(tokens)
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
