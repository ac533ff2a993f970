#include <herald/display.h>

HR_DEFINE(hr_set_frame_rate);
