// EnTT's side of the snapshot workload. The archives copy into one buffer that never grows, and the
// registry keeps its memory when it is emptied for the loader.
#include "side.hpp"

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <vector>

namespace {

struct drifter {
    float x, y, speed_x, speed_y;
};

struct writer {
    char *next;

    template <typename T> void operator()(const T &value) {
        std::memcpy(next, &value, sizeof value);
        next += sizeof value;
    }
};

struct reader {
    const char *next;

    template <typename T> void operator()(T &value) {
        std::memcpy(&value, next, sizeof value);
        next += sizeof value;
    }
};

class saver {
    entt::registry registry;
    std::vector<char> bytes;
    size_t size;

    void save() {
        writer out{bytes.data()};
        entt::snapshot{registry}.get<entt::entity>(out).get<drifter>(out);
    }

    void restore() {
        registry.storage<drifter>().clear();
        registry.storage<entt::entity>().clear();
        reader in{bytes.data()};
        entt::snapshot_loader{registry}.get<entt::entity>(in).get<drifter>(in);
    }

  public:
    explicit saver(bench_job job)
        : bytes(job.size * (2 * sizeof(entt::entity) + sizeof(drifter)) + 64), size(job.size) {
        for (size_t i = 0; i < size; i++) {
            body_input body = draw_body(&job.seed);
            registry.emplace<drifter>(registry.create(), body.x, body.y, body.speed_x,
                                      body.speed_y);
        }
        save();
    }

    void prepare() {
        registry.view<drifter>().each([](drifter &body) {
            body.x += body.speed_x / 60;
            body.y += body.speed_y / 60;
        });
    }

    size_t run() {
        for (size_t done = 0; done < OPERATIONS_IN_A_ROUND; done += size) {
            restore();
            save();
        }
        return OPERATIONS_IN_A_ROUND;
    }

    uint64_t checksum() {
        uint64_t sum = 0;
        for (const drifter &body : registry.storage<drifter>())
            sum += bench_hash_floats(body.x, body.y);
        return sum;
    }
};

} // namespace

ENTT_SIDE(snapshot, "snapshot", "EnTT snapshot", saver);
