#include "base/heap.h"
#include "support/test.h"

#include <string.h>

TEST(image_keeps_its_memory_when_the_heap_grows) {
    hr_heap heap = {0};
    hr_heap_image image = {0};
    char *first = hr_heap_alloc(&heap, 100);
    hr_heap_save(&heap, &image);
    const char *copy = image.chunks.items[0].memory;
    char *second = memset(hr_heap_alloc(&heap, 1 << 20), 'b', 1 << 20);
    *first = 'a';
    hr_heap_save(&heap, &image);
    assert_ptr_equal(image.chunks.items[0].memory, copy);
    assert_int_equal(image.size, hr_heap_size(&heap));
    *first = second[12345] = 0;
    hr_heap_restore(&heap, &image);
    assert_int_equal(*first, 'a');
    assert_int_equal(second[12345], 'b');
    hr_heap_image_free(&image);
    hr_heap_free(&heap);
}

TEST(image_may_be_used_again_for_another_heap) {
    hr_heap small = {0}, large = {0};
    hr_heap_image image = {0};
    for (int i = 0; i < 1000; i++) hr_heap_alloc(&small, 100);
    hr_heap_save(&small, &image);
    char *block = memset(hr_heap_alloc(&large, 1 << 20), 'a', 1 << 20);
    hr_heap_save(&large, &image);
    block[1000000] = 0;
    hr_heap_restore(&large, &image);
    assert_int_equal(block[1000000], 'a');
    assert_int_equal(image.chunks.count, 1);
    hr_heap_image_free(&image);
    hr_heap_free(&small);
    hr_heap_free(&large);
}

RUN_TESTS(image_keeps_its_memory_when_the_heap_grows, image_may_be_used_again_for_another_heap);
