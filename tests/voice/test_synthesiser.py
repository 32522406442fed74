from contextlib import closing

import pytest

from voice.audio.synthesiser import Synthesiser

pytestmark = pytest.mark.slow


def test_every_line_is_rendered_whole_and_at_its_own_rate():
    with closing(Synthesiser()) as synthesiser:
        lengths = {225: [], 150: []}
        for rate in (225, 150) * 40:
            lengths[rate].append(len(synthesiser.render("Press three one two two.", rate)))
    for each in lengths.values():
        assert max(each) < 1.05 * min(each)
    assert min(lengths[150]) > 1.3 * max(lengths[225])
