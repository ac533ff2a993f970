/// Reading and writing pictures.
#ifndef HERALD_TESTS_PICTURE_H
#define HERALD_TESTS_PICTURE_H

#include "assets/image.h"

/// Free it with `hr_image_free`.
hr_image *read_picture(const char *path);
void write_picture(const char *path, const hr_image *picture);
/// As 0xRRGGBBAA.
uint32_t picture_pixel(const hr_image *picture, int x, int y);

#endif
