// src/assets/web/deflate.c, on what zlib packs.
#include "assets/deflate.h"
#include "support/test.h"

#include <zlib.h>

enum { SIZE = 20000, ZLIB = MAX_WBITS, GZIP = MAX_WBITS + 16 };
static uint8_t plain[SIZE], packed[2 * SIZE], unpacked[SIZE + 4];

static hr_bytes pack(int wrapper, int level, gz_header *header) {
    for (size_t i = 0; i < SIZE; i++) plain[i] = (uint8_t)(i * i / 97);
    z_stream stream = {
        .next_in = plain, .avail_in = SIZE, .next_out = packed, .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, level, Z_DEFLATED, wrapper, 8, 0), Z_OK);
    if (header) assert_int_equal(deflateSetHeader(&stream, header), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return (hr_bytes){packed, stream.total_out};
}

static bool unpacks(hr_bytes bytes, size_t room) {
    hr_bytes out = {unpacked, room};
    if (hr_inflate(bytes, &out) != HR_UNPACKED_WHOLE) return false;
    assert_int_equal(out.size, SIZE);
    assert_memory_equal(unpacked, plain, SIZE);
    return true;
}

TEST(the_checksum_is_that_of_png) {
    assert_int_equal(hr_crc32((const uint8_t *)"123456789", 9), 0xcbf43926);
}

TEST(zlib_and_gzip_unpack_at_every_level) {
    gz_header all_fields = {.extra = (Bytef[]){1, 0, 2},
                            .extra_len = 3,
                            .name = (Bytef[]){"name"},
                            .comment = (Bytef[]){"comment"},
                            .hcrc = 1};
    for (int level = 0; level <= 9; level++) {
        assert_true(unpacks(pack(ZLIB, level, NULL), sizeof unpacked));
        assert_true(unpacks(pack(GZIP, level, NULL), sizeof unpacked));
        assert_true(unpacks(pack(GZIP, level, &all_fields), sizeof unpacked));
    }
}

TEST(data_that_is_cut_altered_or_too_long_is_refused) {
    for (int wrapper = ZLIB; wrapper <= GZIP; wrapper += GZIP - ZLIB) {
        hr_bytes bytes = pack(wrapper, 6, NULL);
        assert_false(unpacks(bytes, SIZE - 1));
        for (size_t size = 0; size < bytes.size; size += 1 + size / 8)
            assert_false(unpacks((hr_bytes){packed, size}, sizeof unpacked));
        packed[bytes.size / 2] ^= 1;
        assert_false(unpacks(bytes, sizeof unpacked));
    }
}

RUN_TESTS(the_checksum_is_that_of_png, zlib_and_gzip_unpack_at_every_level,
          data_that_is_cut_altered_or_too_long_is_refused);
