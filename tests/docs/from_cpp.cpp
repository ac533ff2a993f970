// A C++ program that includes every public header, declares a struct and calls the library.
#include "all_headers.h"

HR_ARRAY(Flags, bool);
HR_STRUCT(FromCpp, (bool, on), (Flags, flags), (hr_vec2, at));

int main() {
    const hr_schema *schema = hr_schema_find("FromCpp");
    bool described = schema && schema->fields[2].offset == offsetof(FromCpp, at);
    return described && hr_pow(2, 3) == 8 && !hr_game_find("none") ? 0 : 1;
}
