"""The quick CRC-32 is zlib's, which stored checkpoints hold."""

import io
import random
import zlib

import pytest

from elevens.running._checksum import file_crc32

BLOCK, REACH = 2**18, 2400  # bytes


@pytest.mark.parametrize("around", [9, REACH, 2 * REACH, BLOCK, BLOCK + REACH, 3 * BLOCK + 9999])
def test_it_is_the_crc_of_zlib_at_every_edge(around):
    data = random.Random(around).randbytes(around + 17)
    for size in range(around - 9, around + 18):
        assert file_crc32(io.BytesIO(data[:size])) == zlib.crc32(data[:size]), size
