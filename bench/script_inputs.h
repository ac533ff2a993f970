/// What the sides of the `scripts` workload share.
#ifndef HERALD_BENCH_SCRIPT_INPUTS_H
#define HERALD_BENCH_SCRIPT_INPUTS_H

/// Its size is how many times it goes round its loop.
#define SPELL                                                      \
    "local heat = params.power\n"                                  \
    "for i = 1, params.size do heat = (heat * 31 + i) % 997 end\n" \
    "Scorch { points = heat }\n"                                   \
    "wait(0.5)\n"                                                  \
    "Scorch { points = math.max(heat // 2, 1) }\n"

enum { SPELLS_IN_A_ROUND = 50 };

#endif
