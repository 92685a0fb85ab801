#include "compiler/kinds/sheet/profile.h"

#include "compiler/kinds/sheet/grid.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <inttypes.h>

/* An unknown name is compared with no more profiles than this, so that many stay cheap. */
#define MOST_CANDIDATES 64

typedef struct facing {
    kiln_id name;
    uint32_t row;
} facing;

typedef struct pattern {
    kiln_id name;
    const char *description;
    uint32_t row_offset;
    LIST(uint32_t) columns;
    uint32_t last_column;
    uint32_t duration_ms;
    bool loop;
} pattern;

struct profile {
    const json *node;
    LIST(facing) facings;
    LIST(pattern) patterns;
    uint64_t frame_count;
    /* These reach furthest, and so decide whether it fits a grid. */
    facing lowest_facing;
    pattern lowest_pattern;
    pattern widest_pattern;
};

static void read_columns(kiln_arena *arena, const json *array, pattern *clip) {
    kiln_table seen = {0};
    JSON_EACH(node, json_array(array, 1, UINT32_MAX)) {
        uint32_t column = json_uint(node, 0, UINT32_MAX);
        uint64_t key = kiln_hash(&column, sizeof column, 0);
        if (json_valid(node) && kiln_table_get(&seen, key)) {
            json_report(node, CODE_DUPLICATE_VALUE,
                        "column %u is repeated; a profile's clip shows each column once", column);
        } else if (json_valid(node)) {
            map_put(arena, &seen, key, node);
        }
        *list_add(arena, &clip->columns) = column;
        clip->last_column = column > clip->last_column ? column : clip->last_column;
    }
}

static pattern read_pattern(project *project, const json *node) {
    pattern clip = {.name = member_id(project, node)};
    json_object(node, "description? row_offset columns frame_duration_ms loop");
    clip.description = json_text(json_get(node, "description"));
    clip.row_offset = json_uint(json_get(node, "row_offset"), 0, UINT32_MAX);
    read_columns(&project->arena, json_get(node, "columns"), &clip);
    clip.duration_ms = json_uint(json_get(node, "frame_duration_ms"), 1, UINT32_MAX);
    clip.loop = json_bool(json_get(node, "loop"), false);
    return clip;
}

static profile *read_profile(project *project, const json *node) {
    profile *made = arena_new(&project->arena, profile, 1);
    made->node = node;
    json_object(node, "description? facings clips");
    json_text(json_get(node, "description"));
    JSON_EACH(member, json_map(json_get(node, "facings"), 1)) {
        facing side = {member_id(project, member), json_uint(member, 0, UINT32_MAX)};
        *list_add(&project->arena, &made->facings) = side;
        if (side.row >= made->lowest_facing.row) {
            made->lowest_facing = side;
        }
    }
    JSON_EACH(member, json_map(json_get(node, "clips"), 1)) {
        pattern clip = read_pattern(project, member);
        *list_add(&project->arena, &made->patterns) = clip;
        made->frame_count += (uint64_t)clip.columns.count * made->facings.count;
        if (clip.row_offset >= made->lowest_pattern.row_offset) {
            made->lowest_pattern = clip;
        }
        if (clip.last_column >= made->widest_pattern.last_column) {
            made->widest_pattern = clip;
        }
    }
    return made;
}

profile_set profiles_read(project *project, const json *map) {
    profile_set set = {.map = map};
    JSON_EACH(node, json_map(map, 1)) {
        kiln_id name = member_id(project, node);
        map_put(&project->arena, &set.by_name, name.hash, read_profile(project, node));
    }
    return set;
}

static void report_unknown(const profile_set *set, const json *reference, const char *name) {
    if (set->map && set->by_name.count == 0) {
        return;
    }
    suggestion search = {.word = name};
    for (const json *each = json_first(set->map); each && each->index < MOST_CANDIDATES;
         each = each->next) {
        if (!name_valid(each->key)) {
            return;
        }
        suggestion_offer(&search, each->key);
    }
    json_report_cause(reference, name, CODE_UNKNOWN_REFERENCE,
                      "this document has no animation profile \"%s\"%s", name,
                      suggestion_text(reference->document->arena, &search));
}

static bool check_fit(const profile *profile, const json *reference, const kiln_grid *grid) {
    const char *name = profile->node->key;
    uint64_t row = (uint64_t)profile->lowest_facing.row + profile->lowest_pattern.row_offset;
    if (row >= grid->rows) {
        json_report_cause(reference, name, CODE_OUTSIDE_GRID,
                          "the profile \"%s\" puts the clip \"%s\", facing \"%s\", on row %" PRIu64
                          ", outside this grid, whose rows run from 0 to %u",
                          name, profile->lowest_pattern.name.text, profile->lowest_facing.name.text,
                          row, grid->rows - 1);
    }
    const pattern *widest = &profile->widest_pattern;
    if (widest->last_column >= grid->columns) {
        json_report_cause(reference, name, CODE_OUTSIDE_GRID,
                          "the clip \"%s\" of the profile \"%s\" uses column %u, outside this "
                          "grid, whose columns run from 0 to %u",
                          widest->name.text, name, widest->last_column, grid->columns - 1);
    }
    return json_valid(reference);
}

const profile *profiles_use(profile_set *set, const json *reference, const kiln_grid *grid) {
    const char *name = json_name(reference);
    const profile *found = name ? kiln_table_get(&set->by_name, kiln_id_of(name).hash) : NULL;
    if (name && !found) {
        report_unknown(set, reference, name);
    }
    if (!found || !json_valid(found->node) || grid->rows == 0 ||
        !check_fit(found, reference, grid)) {
        return NULL;
    }
    bool was_within = set->frame_count <= PROFILE_MAX_FRAMES;
    set->frame_count += was_within ? found->frame_count : 0;
    if (was_within && set->frame_count > PROFILE_MAX_FRAMES) {
        json_report(reference, CODE_LIMIT,
                    "with this sprite the document's profiles expand to %" PRIu64
                    " frames, and the limit is %d",
                    set->frame_count, PROFILE_MAX_FRAMES);
    }
    return found;
}

uint32_t profile_clip_count(const profile *profile) {
    return profile->patterns.count * profile->facings.count;
}

kiln_clip profile_clip(kiln_arena *arena, const profile *profile, uint32_t index,
                       const kiln_grid *grid) {
    const pattern *clip = &profile->patterns.items[index / profile->facings.count];
    const facing *side = &profile->facings.items[index % profile->facings.count];
    kiln_clip_frame *frames = arena_new(arena, kiln_clip_frame, clip->columns.count);
    for (uint32_t i = 0; i < clip->columns.count; i++) {
        frames[i].cell = (side->row + clip->row_offset) * grid->columns + clip->columns.items[i];
        frames[i].duration_ms = clip->duration_ms;
    }
    return (kiln_clip){
        .name = clip->name,
        .facing = side->name,
        .description = clip->description,
        .loop = clip->loop,
        .frames = frames,
        .frame_count = clip->columns.count,
    };
}
