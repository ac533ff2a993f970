/// Affine maps of the plane.
#ifndef HERALD_DRAW_MATRIX_H
#define HERALD_DRAW_MATRIX_H

#include <herald/effects.h>

/// Where the two unit vectors and the origin go.
typedef struct hr_matrix {
    hr_vec2 x, y, origin;
} hr_matrix;

hr_matrix hr_matrix_from(const hr_transform *transform);
/// Applies `inner`, then `outer`.
hr_matrix hr_matrix_multiply(hr_matrix outer, hr_matrix inner);
/// One that flattens the plane has no inverse, and gives all zeros.
hr_matrix hr_matrix_invert(hr_matrix matrix);
hr_vec2 hr_matrix_apply(hr_matrix matrix, hr_vec2 point);
/// The upright box around what the rectangle becomes.
hr_rect hr_matrix_bounds(hr_matrix matrix, hr_rect rect);
/// How much it enlarges lengths, on average.
float hr_matrix_scale(hr_matrix matrix);

/// The upright box around one or more points.
hr_rect hr_points_bounds(const hr_vec2 *points, int count);

#endif
