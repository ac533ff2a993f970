// As Box2D's own contact manager uses its broad phase: a proxy is reinserted only when its box
// leaves its enlarged bounds, and a pair is kept until those bounds part.
#include "collision_inputs.h"

#include <algorithm>
#include <box2d/b2_broad_phase.h>
#include <vector>

namespace {

constexpr float dt = 1 / 60.0f;

struct Box {
    box_input motion;
    b2AABB bounds;
    int32 proxy;
};

struct Yard {
    float side;
    b2BroadPhase broad_phase;
    std::vector<Box> boxes;
    std::vector<std::pair<uint32_t, uint32_t>> pairs;
    /// For each box, the later ones that it is paired with.
    std::vector<std::vector<uint32_t>> partners;
    uint64_t sum = 0;
};

/// What `UpdatePairs` calls.
class Pairer {
  public:
    explicit Pairer(Yard &of) : yard(of) {}

    void AddPair(void *one, void *other) {
        auto a = uint32_t(static_cast<Box *>(std::min(one, other)) - yard.boxes.data());
        auto b = uint32_t(static_cast<Box *>(std::max(one, other)) - yard.boxes.data());
        std::vector<uint32_t> &known = yard.partners[a];
        if (std::find(known.begin(), known.end(), b) != known.end()) return;
        known.push_back(b);
        yard.pairs.emplace_back(a, b);
    }

  private:
    Yard &yard;
};

b2AABB bounds_of(const box_input &box) {
    return {{box.x - box.width / 2, box.y - box.height / 2},
            {box.x + box.width / 2, box.y + box.height / 2}};
}

/// Unlike `b2TestOverlap`, and like Herald, this leaves out boxes that only touch.
bool overlap(const b2AABB &a, const b2AABB &b) {
    return (a.lowerBound.x < b.upperBound.x) & (b.lowerBound.x < a.upperBound.x) &
           (a.lowerBound.y < b.upperBound.y) & (b.lowerBound.y < a.upperBound.y);
}

void tick(Yard &yard) {
    for (Box &box : yard.boxes) {
        box_input &motion = box.motion;
        bounce(&motion.x, &motion.speed_x, yard.side, dt);
        bounce(&motion.y, &motion.speed_y, yard.side, dt);
        box.bounds = bounds_of(motion);
        yard.broad_phase.MoveProxy(box.proxy, box.bounds,
                                   {motion.speed_x * dt, motion.speed_y * dt});
    }
    Pairer pairer(yard);
    yard.broad_phase.UpdatePairs(&pairer);
    std::erase_if(yard.pairs, [&yard](auto pair) {
        const Box &a = yard.boxes[pair.first], &b = yard.boxes[pair.second];
        if (overlap(a.bounds, b.bounds)) {
            yard.sum += hash_pair(pair.first, pair.second);
            return false;
        }
        return !yard.broad_phase.TestOverlap(a.proxy, b.proxy) &&
               std::erase(yard.partners[pair.first], pair.second);
    });
}

void *start(const bench_job *job) {
    auto *yard = new Yard;
    yard->side = arena_side(job->size);
    yard->boxes.resize(job->size);
    yard->partners.resize(job->size);
    uint64_t seed = job->seed;
    for (Box &box : yard->boxes) {
        box.motion = draw_box(&seed, yard->side);
        box.proxy = yard->broad_phase.CreateProxy(bounds_of(box.motion), &box);
    }
    for (int i = 0; i < WARM_UP_TICKS; i++) tick(*yard);
    return yard;
}

size_t run(void *state) {
    Yard &yard = *static_cast<Yard *>(state);
    for (size_t i = 0; i < BOXES_IN_A_ROUND / yard.boxes.size(); i++) tick(yard);
    return BOXES_IN_A_ROUND;
}

uint64_t checksum(void *state) {
    return static_cast<Yard *>(state)->sum;
}

void stop(void *state) {
    delete static_cast<Yard *>(state);
}

} // namespace

BENCH_SIDE(box2d_collision, .workload = "collision", .name = "Box2D broad phase", .start = start,
           .run = run, .checksum = checksum, .stop = stop);
