// The state as JSON, with one object to a line.
#include "model/state.h"
#include "schema/value.h"

#include <inttypes.h>

enum { DUMP_VERSION = 1 };

void hr_print(const hr_context *ctx, hr_message value, FILE *out) {
    if (value.schema)
        hr_value_print(&ctx->world->state.store, value.schema, value.data, out);
    else
        fputs("null", out);
}

static void dump_object(const hr_store *store, hr_place place, FILE *out);

static void dump_tags(const hr_tag_link *link, FILE *out) {
    for (const char *before = ", \"tags\": ["; link; link = link->next, before = ", ") {
        fputs(before, out);
        hr_text_print(link->set->name.text, out);
        if (!link->next) putc(']', out);
    }
}

static void dump_commons(const hr_store *store, const hr_common_link *link, FILE *out) {
    for (const char *before = ", \"common\": {"; link; link = link->next, before = ", ") {
        fprintf(out, "%s\"%s\": ", before, link->schema->name);
        hr_value_print(store, link->schema, link->data, out);
        if (!link->next) putc('}', out);
    }
}

static void dump_groups(const hr_store *store, const hr_node *node, FILE *out) {
    for (uint32_t i = 0; i < node->list_count; i++) {
        fprintf(out, "%s\n%*s", i ? "," : ", \"groups\": {", node->depth * 4, "");
        hr_text_print(node->lists[i].group->name, out);
        fputs(": [", out);
        const char *before = "";
        for (hr_walk walk = {.list = &node->lists[i]}; hr_walk_next(&walk); before = ",") {
            fprintf(out, "%s\n%*s", before, node->depth * 4 + 2, "");
            dump_object(store, walk.place, out);
        }
        fputs(i + 1 == node->list_count ? "]}" : "]", out);
    }
}

static void dump_object(const hr_store *store, hr_place place, FILE *out) {
    const hr_schema *schema = place.segment->type->schema;
    fprintf(out, "{\"type\": \"%s\", \"handle\": ", schema->name);
    hr_value_print(store, HR_SCHEMA(hr_handle), &place.segment->handles[place.row], out);
    fputs(", \"data\": ", out);
    hr_value_print(store, schema, hr_place_data(place), out);
    if (hr_place_z(place) != 0) {
        fputs(", \"z\": ", out);
        hr_value_print(store, HR_SCHEMA(float), &place.segment->z[place.row], out);
    }
    const hr_node *node = hr_place_node(place);
    if (node) {
        if (node->paused) fputs(", \"paused\": true", out);
        if (node->deaf) fputs(", \"deaf\": true", out);
        if (node->hidden) fputs(", \"hidden\": true", out);
        if (node->drawn_by_parent) fputs(", \"drawn_by_parent\": true", out);
        dump_tags(node->tags, out);
        dump_commons(store, node->commons, out);
        dump_groups(store, node, out);
    }
    putc('}', out);
}

void hr_world_dump(const hr_world *world, FILE *out) {
    fprintf(out,
            "{\"version\": %d, \"tick\": %" PRIu64 ", \"hash\": \"%016" PRIx64
            "\", \"random\": \"%016" PRIx64 "\", \"root\":\n  ",
            DUMP_VERSION, world->state.tick, hr_world_hash(world), world->state.random);
    hr_walk walk = {.list = &world->state.top->lists[0]};
    if (hr_walk_next(&walk))
        dump_object(&world->state.store, walk.place, out);
    else
        fputs("null", out);
    hr_timers_dump(world, out);
    fputs("}\n", out);
}
