"""Recognisers that had no part in making the product, as listeners to its voice."""

from collections.abc import Sequence

import numpy as np
import torch
import transformers

from models.sound import RATE, Floats

_PADDING = RATE // 5
torch.set_num_threads(1)


class Wav2Vec2:
    """It writes letters and has no language model, so it cannot guess a word from the rest."""

    def __init__(self) -> None:
        name = "facebook/wav2vec2-base-960h"
        self._model = transformers.Wav2Vec2ForCTC.from_pretrained(name).eval()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        convolution = self._model.wav2vec2.encoder.pos_conv_embed.conv
        torch.nn.utils.parametrize.remove_parametrizations(convolution, "weight")

    @torch.inference_mode()  # type: ignore[untyped-decorator, unused-ignore]
    def listen(self, audio: Floats, texts: Sequence[str]) -> tuple[str, list[float]]:
        """What it hears unprompted, and the log likelihood of each text."""
        padded = np.pad(audio, _PADDING)
        scores = self._model(torch.tensor(padded / padded.std())[None]).logits[0].log_softmax(-1)
        targets = [self._tokenizer(f"{text.upper()} ").input_ids for text in texts]
        losses = torch.nn.functional.ctc_loss(
            scores[:, None].expand(-1, len(texts), -1),
            torch.tensor([letter for target in targets for letter in target]),
            [len(scores)] * len(texts),
            [len(target) for target in targets],
            reduction="none",
        )
        return self._tokenizer.decode(scores.argmax(-1)).lower(), (-losses).tolist()


class Whisper:
    """The whole of whisper-base, with its own decoder. It only says what it hears."""

    def __init__(self) -> None:
        name = "openai/whisper-base"
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(name).eval()
        self._processor = transformers.WhisperProcessor.from_pretrained(name)

    @torch.inference_mode()  # type: ignore[untyped-decorator, unused-ignore]
    def transcribe(self, audio: Floats) -> str:
        heard = self._processor(np.pad(audio, _PADDING), sampling_rate=RATE, return_tensors="pt")
        tokens = self._model.generate(heard.input_features, language="en", max_new_tokens=30)
        return str(self._processor.decode(tokens[0], skip_special_tokens=True))
