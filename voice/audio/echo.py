"""Keeps the assistant's own voice out of what it hears, and leaves a headset's sound alone.

Once an echo is found, a linear filter subtracts what it can and the rest is masked in the spectrum.
Both spare a player who talks over the echo, whose first word WebRTC's canceller tended to remove.
"""

import re
from collections import deque
from collections.abc import Iterable

import numpy as np
from rapidfuzz import fuzz

from grammar.events import Line
from grammar.words.values import spoken
from models.sound import RATE, Floats
from voice.audio.drift import Drift, Spectra

BLOCK = RATE // 100
# Spans of time, in blocks.
_LONGEST_DELAY = 60
_RINGING = 30
_WINDOW = 100
_JUDGE_EVERY = 8
_LEAST_EVIDENCE = 20
_HANGOVER = 5
_TAPS = np.arange(-2, 6)
# Likeness between what was played and what was heard.
_NO_ECHO_BELOW = 0.3
_ECHO_ABOVE = 0.55
_ONLY_ECHO_ABOVE = 0.75
_JUDGEMENTS_TO_RULE_OUT = 25
_JUDGEMENTS_TO_RULE_IN = 6
# Ratios of power.
_DECAY = 0.75
_PLAYER_OVER_ECHO = 5.0
_PLAYERS_SHARE = 0.15
_LEAST_LEFT_BY_FILTER = 0.1
_LEAST_LEFT_BY_MASK = 0.05
_FIT_MEMORY = 0.95
_TAPER = np.sqrt(np.hanning(2 * BLOCK + 1)[:-1]).astype(np.float32)
_BAND_STARTS = np.unique([0, *np.geomspace(3, 140, 26).astype(int)])
_BAND_WIDTHS = np.diff([*_BAND_STARTS, BLOCK + 1])


class EchoGuard:
    def __init__(self) -> None:
        self.echo: bool | None = None
        """Unknown until something has been played."""
        self._last_near = self._last_far = self._overlap = np.zeros(BLOCK, np.float32)
        self._near: deque[Spectra] = _history(_WINDOW)
        self._left: deque[Spectra] = _history(_WINDOW)
        self._far: deque[Spectra] = _history(_WINDOW + _LONGEST_DELAY + _TAPS[-1])
        self._since_played = _LONGEST_DELAY + _RINGING
        self._since_player = self._blocks = self._clear_judgements = self._alike_judgements = 0
        self._lags = _TAPS.clip(0)
        self._filter = np.zeros((len(_TAPS), BLOCK + 1), np.complex64)
        self._drift = Drift(BLOCK + 1)
        self._predicted = self._came_true = 0.0
        self._gains = self._ringing = self._noise = np.zeros(len(_BAND_STARTS), np.float32)

    @property
    def reach(self) -> int:
        """For how many samples after we fall silent our voice can still be heard."""
        return BLOCK * (int(self._lags[-1]) + _RINGING if self.echo else _LONGEST_DELAY)

    @property
    def leaks(self) -> bool:
        """Whether there is an echo just now, too far from its prediction to be kept out."""
        as_predicted = self._predicted / 2 < self._came_true < 2 * self._predicted
        return bool(self.echo) and BLOCK * self._since_played < self.reach and not as_predicted

    def clean(self, near: Floats, far: Floats, player_speaks: bool) -> Floats:
        """Whole blocks from the microphone, one block late, given what was played meanwhile."""
        if self._since_played >= _LONGEST_DELAY + _RINGING and not far.any():
            late, self._last_near = np.concatenate([self._last_near, near[:-BLOCK]]), near[-BLOCK:]
            return late
        pairs = zip(near.reshape(-1, BLOCK), far.reshape(-1, BLOCK), strict=True)
        return np.concatenate([self._clean_block(*pair, player_speaks) for pair in pairs])

    def _clean_block(self, near: Floats, far: Floats, player_speaks: bool) -> Floats:
        previous, self._last_near = self._last_near, near
        previous_far, self._last_far = self._last_far, far
        self._since_played = 0 if far.any() else self._since_played + 1
        heard = _spectrum(previous, near)
        self._near.append(heard)
        self._far.append(_spectrum(previous_far, far))
        played = np.array([self._far[-1 - lag] for lag in self._lags])
        predicted = (played * self._filter).sum(axis=0)
        shift = self._drift.shift(heard, predicted)
        self._filter *= shift
        predicted *= shift
        if played.any():
            # The player's voice is unrelated to the prediction, so it averages out of these.
            self._predicted = _FIT_MEMORY * self._predicted + np.vdot(predicted, predicted).real
            self._came_true = _FIT_MEMORY * self._came_true + np.vdot(predicted, heard).real
        left = heard - predicted
        self._left.append(left if np.linalg.norm(left) < 1.4 * np.linalg.norm(heard) else heard)
        self._blocks += 1
        if self._blocks % _JUDGE_EVERY == 0:
            self._judge(player_speaks)
        if not self.echo:
            return previous
        mask = np.repeat(self._mask(played), _BAND_WIDTHS)
        frame = (np.fft.irfft(self._left[-1] * mask) * _TAPER).astype(np.float32)
        cleaned, self._overlap = self._overlap + frame[:BLOCK], frame[BLOCK:]
        return cleaned

    def _mask(self, played: Spectra) -> Floats:
        expected = _band_powers(played[:5]).max(axis=0) * self._gains
        expected = np.convolve(expected, (0.2, 1, 0.2), "same")
        self._ringing = np.maximum(expected, self._ringing * _DECAY)
        left = _band_powers(self._left[-1]) + 1e-12
        # Only sound well above the predicted echo shows that the player is there at all.
        excess = (left - _PLAYER_OVER_ECHO * (self._ringing + 2 * self._noise)).clip(0).sum()
        self._since_player = 0 if excess > _PLAYERS_SHARE * left.sum() else self._since_player + 1
        if self._since_player > _HANGOVER and self._ringing.sum() > self._noise.sum() / 2:
            return np.zeros_like(left)
        return np.asarray(np.sqrt((1 - self._ringing / left).clip(_LEAST_LEFT_BY_MASK, 1)))

    def _judge(self, player_speaks: bool) -> None:
        near, far = np.array(self._near), np.array(self._far)
        if far[-_WINDOW - 15 : -15].any(axis=1).sum() < _LEAST_EVIDENCE:
            return
        likeness, delay = _likeness(near, far[_TAPS[-1] :])
        self._alike_judgements = self._alike_judgements + 1 if likeness > _ECHO_ABOVE else 0
        # A player who reads on over a readback may well begin with the same word as we did.
        is_proven = likeness > _ONLY_ECHO_ABOVE or self._alike_judgements >= _JUDGEMENTS_TO_RULE_IN
        if likeness > _ECHO_ABOVE and (self.echo is not False or is_proven):
            if not (self.echo and player_speaks) or likeness > _ONLY_ECHO_ABOVE:
                self._learn(near, far, delay)
            self.echo, self._clear_judgements = bool(self._gains.any()) or self.echo, 0
        elif likeness < _NO_ECHO_BELOW and not (self.echo and player_speaks):
            self._clear_judgements += 1
            if self._clear_judgements >= (_JUDGEMENTS_TO_RULE_OUT if self.echo else 5):
                self.echo = False

    def _learn(self, near: Spectra, far: Spectra, delay: int) -> None:
        """Fit the filter by least squares in each bin, and measure what the last one left."""
        lags = (delay + _TAPS).clip(0)
        played = np.array([far[len(far) - lag - _WINDOW :][:_WINDOW] for lag in lags])
        powers = _band_powers(played[2])
        # A short stretch of speech beats nothing, but not a long one that still fits.
        still_fits = self.echo and not self.leaks
        if powers.any(axis=1).sum() < (2.5 if still_fits else 1) * _LEAST_EVIDENCE:
            return
        by_bin = played.transpose(2, 0, 1)
        squares = by_bin.conj() @ by_bin.transpose(0, 2, 1)
        ridge = 1e-3 * np.trace(squares, axis1=1, axis2=2).real / len(lags) + 1e-6
        squares += ridge[:, np.newaxis, np.newaxis] * np.eye(len(lags), dtype=np.float32)
        targets = by_bin.conj() @ near.T[:, :, np.newaxis]
        fitted = np.linalg.solve(squares, targets)[:, :, 0].T.astype(np.complex64)
        # The player's voice spoils a fit, and then the fit is no clear gain on the last one.
        unexplained = near - (played * fitted[:, np.newaxis]).sum(axis=0)
        if np.linalg.norm(unexplained) < 0.8 * np.linalg.norm(np.array(self._left)):
            self._lags, self._filter = lags, fitted
        elif delay not in self._lags[1:4]:
            self._lags, self._filter = lags, self._filter * 0
        loudest = np.argsort(powers, axis=0)[-_LEAST_EVIDENCE:]
        heard, left = _band_powers(near), _band_powers(np.array(self._left))
        # The filter is not trusted to take off more than it does in an ordinary room.
        ratios = np.maximum(left, heard * _LEAST_LEFT_BY_FILTER) / (powers + 1e-9)
        self._gains = np.quantile(np.take_along_axis(ratios, loudest, axis=0), 0.7, axis=0)
        self._noise = np.quantile(left, 0.15, axis=0)


def _spectrum(first: Floats, second: Floats) -> Spectra:
    return np.fft.rfft(np.concatenate([first, second]) * _TAPER).astype(np.complex64)


def _history(length: int) -> deque[Spectra]:
    return deque([np.zeros(BLOCK + 1, np.complex64)] * length, maxlen=int(length))


def _band_powers(spectra: Spectra) -> Floats:
    return np.asarray(np.add.reduceat(np.abs(spectra) ** 2, _BAND_STARTS, axis=-1), np.float32)


def _likeness(near: Spectra, far: Spectra) -> tuple[float, int]:
    """The best correlation between how the two spectra change, and the delay that gives it."""
    heard, played = _changes(near), _changes(far)
    windows = np.lib.stride_tricks.sliding_window_view(played, heard.shape)[::-1, 0]
    sizes = np.sqrt(np.einsum("dtb,dtb->d", windows, windows)) * np.linalg.norm(heard)
    scores = np.einsum("dtb,tb->d", windows, heard) / (sizes + 1e-9)
    return float(scores.max()), int(scores.argmax())


def _changes(spectra: Spectra) -> Floats:
    powers = _band_powers(spectra)
    levels = np.log(powers + 0.03 * powers.mean(axis=0) + 1e-12)
    # What all bands do together is left out, since any two voices share much of that.
    changes = levels[4:] - levels[:-4]
    return np.asarray(changes - 0.7 * changes.mean(axis=1, keepdims=True), np.float32)


def sounds_like(heard: str, lines: Iterable[Line]) -> bool:
    """Whether the words heard could be a stretch of these lines of ours."""
    said = " ".join(line.text for line in lines).lower()
    words = re.findall(r"[a-z]+", re.sub(r"\d", lambda digit: f" {spoken(digit[0])} ", said))
    ours = f" {' '.join(words)} "
    return len(heard) <= 1.3 * len(ours) and fuzz.partial_ratio(f" {heard} ", ours) >= 85
