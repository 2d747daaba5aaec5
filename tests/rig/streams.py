"""Makes random streams of bytes, in which good lines are mixed with nonsense."""

from hypothesis import strategies as st

from pong.decoding import protocol

READING = protocol.Reading((2046, None), 1)
P1_LINE = protocol.encode(READING)

_text = st.sampled_from([P1_LINE, b"512\r\n", b"4000\n" * 5, b"1,2\n", b"7" * 70, b"\r", b"\n"])
streams = st.lists(_text | st.binary(max_size=30), max_size=40).map(b"".join)


def in_pieces(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]
