#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hr_hash_bytes(const void *bytes, size_t size, uint64_t seed) {
    return XXH64(bytes, size, seed);
}

uint64_t hr_hash_text(const char *text, uint64_t seed) {
    return hr_hash_bytes(text, strlen(text), seed);
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files hold these hashes");

// Flattened, so that all but the few steps for eight bytes is compiled away.
__attribute__((flatten)) uint64_t hr_hash_number(uint64_t number, uint64_t seed) {
    return XXH64(&number, sizeof number, seed);
}

uint64_t hr_hasher_result(const hr_hasher *hasher) {
    return hr_hash_bytes(hasher->buffer, hasher->size, hasher->so_far);
}

void hr_hasher_add(hr_hasher *hasher, const void *bytes, size_t size) {
    if (size > sizeof hasher->buffer - hasher->size) {
        hasher->so_far = hr_hash_bytes(bytes, size, hr_hasher_result(hasher));
        hasher->size = 0;
        return;
    }
    memcpy(hasher->buffer + hasher->size, bytes, size);
    hasher->size += size;
}

void hr_hasher_add_number(hr_hasher *hasher, uint64_t number) {
    hr_hasher_add(hasher, &number, sizeof number);
}

void hr_hasher_add_text(hr_hasher *hasher, const char *text) {
    hr_hasher_add(hasher, text, strlen(text) + 1);
}
