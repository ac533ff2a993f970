// What Herald itself reads of a font: the checks, and the kerning. The rest is stb's.
#include "assets/font_file.h"
#include "fuzz/fuzz.h"

bool fuzz(hr_bytes input, hr_error *error) {
    hr_pair_tables pairs = hr_pair_tables_find(hr_font_table(input, "GPOS"));
    for (uint32_t left = 0; left < 400; left += 37) hr_pair_tables_kerning(&pairs, left, left / 2);
    free(pairs.items);
    return hr_font_check("fuzz.ttf", input, error);
}

void make_seeds(void) {
    add_seed(hr_default_font_bytes, hr_default_font_size);
}
