/// Turning time back, as a mechanic. The game needs `.rewinds = true` in its HR_GAME.
///
///     hr_send(ctx, HR_PARENT, hr_rewind, .seconds = 3,
///             .note = hr_parcel(ctx, Charges, .left = 2));
///
/// docs/inspector.md is the manual.
#ifndef HERALD_REWIND_H
#define HERALD_REWIND_H

#include <herald/owned.h>

HR_BEGIN_C

/// How far back a run can go from the furthest tick that it has reached.
#define HR_MAX_REWIND_SECONDS 300
/// In bytes, what the snapshots for that take; a state over an eighth of it takes eight copies.
#define HR_REWIND_MEMORY (128 << 20)

/// Once the event has finished, puts the whole state of the outermost game back by that long, or as
/// far as it can. Of several in one event the last counts. Keys and buttons that were held then but
/// are not now are released.
HR_EXTERN_SYSTEM_MESSAGE(hr_rewind, (float, seconds), (hr_parcel, note));

/// The reply, to the object that asked, if it existed then; it needs no handler. `seconds` is how
/// far time went back, and `note` is all that comes along from the future.
HR_EXTERN_SYSTEM_MESSAGE(hr_rewound, (float, seconds), (hr_parcel, note));

HR_END_C

#endif
