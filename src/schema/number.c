#include <herald/reflect.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

hr_number hr_number_of_integer(int64_t integer) {
    uint64_t magnitude = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    return (hr_number){(double)integer, true, integer < 0, magnitude};
}

hr_number hr_number_of_real(double real) {
    bool is_whole = real == floor(real) && fabs(real) < 0x1p64;
    return (hr_number){real, is_whole, real < 0, is_whole ? (uint64_t)fabs(real) : 0};
}

static int64_t read_signed(const void *value, uint32_t size) {
    switch (size) {
    case 1: return *(const int8_t *)value;
    case 2: return *(const int16_t *)value;
    case 4: return *(const int32_t *)value;
    default: return *(const int64_t *)value;
    }
}

static void write_bits(void *value, uint32_t size, uint64_t bits) {
    switch (size) {
    case 1: *(uint8_t *)value = (uint8_t)bits; break;
    case 2: *(uint16_t *)value = (uint16_t)bits; break;
    case 4: *(uint32_t *)value = (uint32_t)bits; break;
    default: *(uint64_t *)value = bits; break;
    }
}

static uint64_t all_bits(const hr_schema *schema) {
    return UINT64_MAX >> (64 - 8 * schema->size);
}

hr_number hr_number_get(const hr_schema *schema, const void *value) {
    if (schema->kind == HR_KIND_FLOAT)
        return hr_number_of_real(schema->size == sizeof(float) ? *(const float *)value
                                                               : *(const double *)value);
    int64_t integer = read_signed(value, schema->size);
    if (schema->kind != HR_KIND_UNSIGNED) return hr_number_of_integer(integer);
    uint64_t magnitude = (uint64_t)integer & all_bits(schema);
    return (hr_number){(double)magnitude, true, false, magnitude};
}

static uint64_t largest_magnitude(const hr_schema *schema, bool is_negative) {
    if (schema->kind == HR_KIND_BOOL) return !is_negative;
    if (schema->kind == HR_KIND_UNSIGNED) return is_negative ? 0 : all_bits(schema);
    return all_bits(schema) / 2 + is_negative;
}

static bool set_real(const hr_schema *schema, void *value, double real) {
    // The shortest text for FLT_MAX is a little above it; from here on, numbers round to infinity.
    const double too_large_for_float = 0x1.ffffffp127;
    if (schema->size == sizeof(double))
        *(double *)value = real;
    else if (isfinite(real) && fabs(real) >= too_large_for_float)
        return false;
    else
        *(float *)value = (float)real;
    return true;
}

bool hr_number_set(const hr_schema *schema, void *value, hr_number number) {
    if (schema->kind == HR_KIND_FLOAT) return set_real(schema, value, number.real);
    if (!number.is_whole || number.magnitude > largest_magnitude(schema, number.is_negative))
        return false;
    write_bits(value, schema->size, number.is_negative ? -number.magnitude : number.magnitude);
    return true;
}

/// `digits` with a point before the last `decimals` of them, and no zeros at the end after that.
static hr_name text_of_decimal(bool is_negative, uint64_t digits, int decimals) {
    for (; decimals && digits % 10 == 0; decimals--) digits /= 10;
    char backwards[sizeof(hr_name)];
    size_t length = 0;
    for (int place = 0; digits || place <= decimals; place++, digits /= 10) {
        if (place && place == decimals) backwards[length++] = '.';
        backwards[length++] = (char)('0' + digits % 10);
    }
    if (is_negative) backwards[length++] = '-';
    hr_name name = {{0}};
    for (size_t i = 0; i < length; i++) name.text[i] = backwards[length - 1 - i];
    return name;
}

/// What the loop below would find, many times sooner. From 0.001 up to a million, every product
/// here is exact in a double, and `%g` uses no exponent.
static hr_name text_of_everyday_float(double real) {
    double size = fabs(real), scale = 1;
    for (int decimals = 0;; decimals++, scale *= 10) {
        if (size * scale < 1e5) continue;
        double digits = rint(size * scale);
        if ((float)(digits / scale) == size)
            return text_of_decimal(real < 0, (uint64_t)digits, decimals);
    }
}

static hr_name text_of_real(double real, bool single) {
    if (isnan(real)) return hr_name("nan");
    if (isinf(real)) return real < 0 ? hr_name("-inf") : hr_name("inf");
    // A reader would take a bare -0 for the integer 0.
    if (real == 0 && signbit(real)) return hr_name("-0.0");
    if (real == floor(real) && fabs(real) < 1e6)
        return text_of_decimal(real < 0, (uint64_t)fabs(real), 0);
    if (single && fabs(real) >= 0.001 && fabs(real) < 1e6) return text_of_everyday_float(real);
    hr_name name = {{0}};
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        snprintf(name.text, sizeof name.text, "%.*g", digits, real);
        double read = strtod(name.text, NULL);
        if (single ? (float)read == real : read == real) break;
    }
    char *locale_point = strchr(name.text, ',');
    if (locale_point) *locale_point = '.';
    return name;
}

hr_name hr_number_text(const hr_schema *schema, const void *value) {
    hr_number number = hr_number_get(schema, value);
    if (schema->kind == HR_KIND_FLOAT)
        return text_of_real(number.real, schema->size == sizeof(float));
    return text_of_decimal(number.is_negative, number.magnitude, 0);
}

const char *hr_enum_name(const hr_schema *schema, const void *value) {
    int64_t number = read_signed(value, schema->size);
    const hr_field *choice = schema->fields;
    while (choice->name && choice - schema->fields != number) choice++;
    return choice->name;
}
