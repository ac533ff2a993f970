#include <herald/owned.h>

#define BUILT_IN(T) HR_PP_SCHEMA(, T, NULL)

BUILT_IN(_Bool);
BUILT_IN(int);
BUILT_IN(int8_t);
BUILT_IN(int16_t);
BUILT_IN(int32_t);
BUILT_IN(int64_t);
BUILT_IN(unsigned);
BUILT_IN(uint8_t);
BUILT_IN(uint16_t);
BUILT_IN(uint32_t);
BUILT_IN(uint64_t);
BUILT_IN(float);
BUILT_IN(double);
BUILT_IN(hr_name);
BUILT_IN(hr_handle);
BUILT_IN(hr_string);
BUILT_IN(hr_parcel);
HR_DEFINE(hr_vec2);
HR_DEFINE(hr_rect);
HR_DEFINE(hr_color);
