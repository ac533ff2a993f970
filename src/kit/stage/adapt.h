/// A state from an earlier build, made fit for this one.
#ifndef HERALD_KIT_STAGE_ADAPT_H
#define HERALD_KIT_STAGE_ADAPT_H

#include <herald/context.h>

/// Gives the calling stage what its game has gained since: `.common`, `.saved` and controls. In the
/// build that made the state it changes nothing. Outer stages must come first.
void hr_stage_adapt(hr_context *ctx);

#endif
