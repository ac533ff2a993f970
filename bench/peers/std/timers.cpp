// A binary heap of 16-byte entries. A cancelled timer stays in it, and is skipped when it is due.
#include "workloads/timers.h"

#include <functional>
#include <queue>
#include <vector>

namespace {

struct Entry {
    /// The tick, above the count of timers started before it: one comparison gives the order.
    uint64_t key;
    uint32_t alarm;
    bool operator>(const Entry &other) const {
        return key > other.key;
    }
};

struct Alarms {
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::vector<uint32_t> current, delays, victims;
    uint32_t now = 0, starts = 0, cancels = 0;
    uint64_t checksum = 0;

    explicit Alarms(const bench_job &job)
        : current(job.size), delays(TIMERS_INPUTS), victims(TIMERS_INPUTS) {
        timers_draw_inputs(&job, delays.data(), victims.data());
        for (uint32_t alarm = 0; alarm < job.size; alarm++) start(alarm);
    }

    /// Also cancels the alarm's last timer.
    void start(uint32_t alarm) {
        queue.push({uint64_t{now + delays[starts % TIMERS_INPUTS]} << 32 | starts, alarm});
        current[alarm] = starts++;
    }

    void tick() {
        now++;
        while (queue.top().key >> 32 <= now) {
            Entry entry = queue.top();
            queue.pop();
            if (current[entry.alarm] != static_cast<uint32_t>(entry.key)) continue;
            checksum = timers_note_firing(checksum, entry.alarm);
            start(entry.alarm);
        }
        for (uint32_t i = timers_cancels_in_a_tick(current.size()); i--;)
            start(victims[cancels++ % TIMERS_INPUTS]);
    }
};

size_t run(void *state) {
    Alarms &alarms = *static_cast<Alarms *>(state);
    uint32_t before = alarms.starts;
    for (int i = timers_ticks_in_a_round(alarms.current.size()); i--;) alarms.tick();
    return alarms.starts - before;
}

} // namespace

BENCH_SIDE(
    timers, .workload = "timers", .name = "std::priority_queue",
    .start = [](const bench_job *job) -> void * { return new Alarms(*job); }, .run = run,
    .checksum = [](void *state) { return static_cast<Alarms *>(state)->checksum; },
    .stop = [](void *state) { delete static_cast<Alarms *>(state); });
