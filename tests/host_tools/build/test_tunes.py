import pytest

from host_tools.build.tunes import compile_tune
from host_tools.errors import UserError


def test_a_tune_is_frequencies_and_hundredths_of_a_second():
    assert compile_tune("A4 80 - 10 C#5 200") == bytes([184, 1, 8, 0, 0, 1, 42, 2, 20])
    with pytest.raises(UserError):
        compile_tune("H4 80")


def test_a_long_note_keeps_its_length():
    assert compile_tune("A4 2550 - 3000") == bytes([184, 1, 255, 0, 0, 255, 0, 0, 45])
