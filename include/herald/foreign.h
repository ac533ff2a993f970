/// Foreign state: what an object must keep outside the engine, such as a physics library's world.
///
///     HR_OBJECT(Table, .init = table_init, .save = table_save, .restore = table_restore);
///
/// `save` returns a parcel of all that the future depends on, and changes nothing. It runs only
/// when the state is hashed, dumped, snapshotted or saved. `restore` gets that parcel's message,
/// builds the foreign state afresh and calls `hr_foreign_set`; a parent's runs before its
/// children's. Without the two the game runs, but snapshots and whole-state saves are refused.
#ifndef HERALD_FOREIGN_H
#define HERALD_FOREIGN_H

#include <herald/context.h>

HR_BEGIN_C

/// Gives the caller foreign state, in place of any that it had; null is none. `release`, which may
/// be null, is called when the state is replaced or restored over, after the object's `leave`, or
/// when the world is freed. Objects are released in no set order.
void hr_foreign_set(hr_context *ctx, void *state, void (*release)(void *state));

/// What the caller last set, or null.
void *hr_foreign(const hr_context *ctx);

HR_END_C

#endif
