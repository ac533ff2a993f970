/// A stage's stack of scenes. It is common data, so that the stages around it can read it.
#ifndef HERALD_KIT_STACK_H
#define HERALD_KIT_STACK_H

#include <herald/stage.h>

HR_EXTERN_STRUCT(hr_stacked_scene, (hr_name, name), (hr_handle, object), (bool, overlay));
HR_EXTERN_ARRAY(hr_stacked_scenes, hr_stacked_scene);
HR_EXTERN_ARRAY(hr_inner_stages, hr_handle);
HR_EXTERN_STRUCT(hr_stack, (hr_name, game), (hr_stacked_scenes, scenes),
                 (hr_inner_stages, inner_stages));

/// The top scene, or nobody.
hr_handle hr_stack_top(const hr_context *ctx, const hr_stack *stack);
/// The child of `stage` that `object` is, or lies below; nobody if it is elsewhere.
hr_handle hr_scene_holding(const hr_context *ctx, hr_handle stage, hr_handle object);
/// Makes the calling stage known to the nearest one around it.
void hr_stack_join_outer(hr_context *ctx);

#endif
