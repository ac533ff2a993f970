#include "support/world.h"

// support/world.c has its own TestRoot, with no fields.
HR_STRUCT(TestRoot, (int, extra));

TEST(one_name_with_two_schemas_is_an_error_that_names_both_files) {
    const char *error = hr_world_error(start_world());
    assert_contains(error, "TestRoot is declared one way at");
    assert_contains(error, "registry_test.c:4");
    assert_contains(error, "support/world.c:");
}

TEST(types_and_schemas_are_found_by_name) {
    assert_ptr_equal(hr_type_find("TestRoot"), HR_TYPE(TestRoot));
    assert_int_equal(hr_schema_find("hr_vec2")->size, sizeof(hr_vec2));
    assert_null(hr_type_find("Nothing"));
    assert_null(hr_schema_find("Nothing"));
}

RUN_TESTS(one_name_with_two_schemas_is_an_error_that_names_both_files,
          types_and_schemas_are_found_by_name);
