/// A global component is an object that lives beside a game's scenes: it gets events before them,
/// draws over them and outlives them. List it in the game's `globals`, or send these
/// system messages to HR_PARENT. What it sends to HR_PARENT itself reaches the top scene.
#ifndef HERALD_GLOBALS_H
#define HERALD_GLOBALS_H

#include <herald/owned.h>
#include <herald/type.h>

HR_BEGIN_C

/// How many different names one game gives to global components.
#define HR_MAX_GLOBALS 256

/// Spawns an object of the type named `type`, to be known as `name`, or else by its type's name.
/// If it is loaded already, nothing happens.
HR_EXTERN_SYSTEM_MESSAGE(hr_load_global, (hr_name, type), (hr_name, name), (hr_parcel, init));
/// These two do nothing to a component that has gone, and fail for a name that was never loaded.
HR_EXTERN_SYSTEM_MESSAGE(hr_unload_global, (hr_name, name));
HR_EXTERN_SYSTEM_MESSAGE(hr_call_global, (hr_name, name), (hr_parcel, message));

/// Shows the latest HR_EVENT_FRAME_RATE in the top right corner.
HR_DECLARE(hr_frame_rate_meter);
/// Shows a bar along the bottom edge while HR_EVENT_LOADING says that assets are loading.
HR_DECLARE(hr_loading_bar);

HR_END_C

#endif
