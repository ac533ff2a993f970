// EnTT's side of the model's workloads. Position and velocity are one component, which iterates
// faster than two, and storages are looked up once.
#include "side.hpp"

#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>
#include <vector>

namespace {

template <int type> struct motion { float x, y, speed_x, speed_y; };

template <int type> uint64_t sum_of_positions(entt::registry &registry) {
    uint64_t sum = 0;
    registry.view<motion<type>>().each(
        [&](const motion<type> &body) { sum += bench_hash_floats(body.x, body.y); });
    return sum;
}

template <int... types> class ticker {
    entt::registry registry;
    size_t size;
    float dt = 1 / 60.f;

    template <int type> void move() {
        registry.view<motion<type>>().each([dt = dt](motion<type> &body) {
            body.x += body.speed_x * dt;
            body.y += body.speed_y * dt;
        });
    }

  public:
    explicit ticker(bench_job job) : size(job.size) {
        for (size_t i = 0; i < size; i++) {
            body_input body = draw_body(&job.seed);
            entt::entity entity = registry.create();
            ((body.type % sizeof...(types) == types
                  ? (void)registry.emplace<motion<types>>(entity, body.x, body.y, body.speed_x,
                                                          body.speed_y)
                  : void()),
             ...);
        }
    }

    size_t run() {
        for (size_t done = 0; done < OPERATIONS_IN_A_ROUND; done += size) (move<types>(), ...);
        return OPERATIONS_IN_A_ROUND;
    }

    uint64_t checksum() {
        return (sum_of_positions<types>(registry) + ...);
    }
};

class churner {
    entt::registry registry;
    std::vector<entt::entity> motes;
    std::vector<uint32_t> victims;

  public:
    explicit churner(bench_job job) : motes(job.size), victims(OPERATIONS_IN_A_ROUND) {
        for (entt::entity &mote : motes) registry.emplace<motion<0>>(mote = registry.create());
        for (uint32_t &victim : victims) victim = bench_random_below(&job.seed, job.size);
    }

    size_t run() {
        auto &storage = registry.storage<motion<0>>();
        for (int i = 0; i < OPERATIONS_IN_A_ROUND; i++) {
            entt::entity &mote = motes[victims[i]];
            registry.destroy(mote);
            mote = registry.create();
            storage.emplace(mote, static_cast<float>(i), 0.f, 1.f, 1.f);
        }
        return OPERATIONS_IN_A_ROUND;
    }

    uint64_t checksum() {
        return sum_of_positions<0>(registry);
    }
};

template <int factor> struct unit { int health, mana, stun; };

template <int type> struct message {
    entt::entity to;
    int amount;
};

class general {
    struct order {
        entt::entity to;
        uint32_t type;
        int amount;
    };

    entt::registry registry;
    entt::storage_for_t<unit<1>> &knights = registry.storage<unit<1>>();
    entt::storage_for_t<unit<2>> &archers = registry.storage<unit<2>>();
    entt::storage_for_t<unit<3>> &wizards = registry.storage<unit<3>>();
    entt::dispatcher dispatcher;
    std::vector<order> orders;
    size_t size;

    template <int type, int factor> static void apply(unit<factor> &self, int amount) {
        if constexpr (type == 0) self.health -= amount * factor;
        if constexpr (type == 1) self.mana += amount * factor;
        if constexpr (type == 2) self.stun += amount + factor;
    }

    template <int type> void receive(const message<type> &sent) {
        if (knights.contains(sent.to))
            apply<type>(knights.get(sent.to), sent.amount);
        else if (archers.contains(sent.to))
            apply<type>(archers.get(sent.to), sent.amount);
        else if (wizards.contains(sent.to))
            apply<type>(wizards.get(sent.to), sent.amount);
    }

  public:
    explicit general(bench_job job) : size(job.size) {
        std::vector<entt::entity> units(size);
        for (entt::entity &entity : units) {
            entity = registry.create();
            uint32_t type = bench_random_below(&job.seed, 3);
            if (type == 0) knights.emplace(entity);
            if (type == 1) archers.emplace(entity);
            if (type == 2) wizards.emplace(entity);
        }
        for (int i = 0; i < OPERATIONS_IN_A_ROUND; i++) {
            message_input input = draw_message(&job.seed, size);
            orders.push_back({units[input.receiver], input.type, input.amount});
        }
        dispatcher.sink<message<0>>().connect<&general::receive<0>>(*this);
        dispatcher.sink<message<1>>().connect<&general::receive<1>>(*this);
        dispatcher.sink<message<2>>().connect<&general::receive<2>>(*this);
    }

    size_t run() {
        for (size_t first = 0; first < orders.size(); first += size) {
            for (size_t i = first; i < first + size; i++) {
                const order &next = orders[i];
                if (next.type == 0)
                    dispatcher.enqueue<message<0>>(next.to, next.amount);
                else if (next.type == 1)
                    dispatcher.enqueue<message<1>>(next.to, next.amount);
                else
                    dispatcher.enqueue<message<2>>(next.to, next.amount);
            }
            dispatcher.update();
        }
        return orders.size();
    }

    uint64_t checksum() {
        uint64_t sum = 0;
        auto add = [&](auto &storage) {
            for (const auto &each : storage) sum += hash_stats(each.health, each.mana, each.stun);
        };
        add(knights);
        add(archers);
        add(wizards);
        return sum;
    }
};

using one_type = ticker<0>;
using four_types = ticker<0, 1, 2, 3>;

} // namespace

ENTT_SIDE(tick, "tick", "EnTT view", one_type);
ENTT_SIDE(tick_mixed, "tick-mixed", "EnTT view", four_types);
ENTT_SIDE(tick_ordered, "tick-ordered", "EnTT view", four_types);
ENTT_SIDE(churn, "churn", "EnTT", churner);
ENTT_SIDE(messages, "messages", "EnTT dispatcher", general);
ENTT_SIDE(messages_ordered, "messages-ordered", "EnTT dispatcher", general);
