"""Tests what every decoder inherits."""

import pytest

from pong.decoding.decoder import Decoder
from pong.decoding.formats import OWN_PROTOCOL, FormatKind


def test_a_new_decoder_has_found_nothing_wrong():
    decoder = Decoder()
    assert decoder.format.kind is FormatKind.UNKNOWN
    assert decoder.is_confirmed is True
    assert decoder.is_wrong_format is False
    assert decoder.has_seen_newer_protocol is False
    assert (decoder.damaged_line_count, decoder.unrecognised_line_count) == (0, 0)


def test_confirm_accepts_a_format_at_once():
    decoder = Decoder()
    decoder.is_confirmed = False
    decoder.confirm(OWN_PROTOCOL)
    assert decoder.format is OWN_PROTOCOL
    assert decoder.is_confirmed is True


def test_a_subclass_must_define_feed():
    with pytest.raises(NotImplementedError):
        Decoder().feed(b"512\n")
