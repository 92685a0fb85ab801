#include "compiler/kinds/sheet/clip.h"

#include "compiler/kinds/sheet/grid.h"

#include <stdlib.h>
#include <string.h>

typedef struct stated_clip {
    kiln_clip clip;
    const json *node;
} stated_clip;

static void read_frames(kiln_arena *arena, const kiln_grid *grid, const json *array,
                        kiln_clip *clip) {
    array = json_array(array, 1, UINT32_MAX);
    kiln_clip_frame *frames = arena_new(arena, kiln_clip_frame, json_count(array));
    JSON_EACH(node, array) {
        kiln_clip_frame *frame = &frames[clip->frame_count++];
        json_object(node, "cell duration_ms");
        frame->cell = grid_read_cell(grid, json_get(node, "cell"));
        frame->duration_ms = json_uint(json_get(node, "duration_ms"), 1, UINT32_MAX);
    }
    clip->frames = frames;
}

static kiln_clip read_clip(project *project, const kiln_sheet_info *sheet, const json *node) {
    kiln_clip clip = {.name = member_id(project, node)};
    json_object(node,
                sheet->tileset ? "description? target frames loop" : "description? frames loop");
    clip.description = json_text(json_get(node, "description"));
    if (sheet->tileset) {
        const json *target = json_get(node, "target");
        clip.target = grid_read_cell(&sheet->grid, target);
        clip.target = json_valid(target) && sheet->grid.rows > 0 ? clip.target : KILN_NO_CELL;
    }
    read_frames(&project->arena, &sheet->grid, json_get(node, "frames"), &clip);
    clip.loop = json_bool(json_get(node, "loop"), false);
    return clip;
}

static int compare_by_name(const void *left, const void *right) {
    const kiln_clip *a = left;
    const kiln_clip *b = right;
    int order = strcmp(a->name.text, b->name.text);
    return order
               ? order
               : strcmp(a->facing.text ? a->facing.text : "", b->facing.text ? b->facing.text : "");
}

static int compare_by_target(const void *left, const void *right) {
    const stated_clip *a = left;
    const stated_clip *b = right;
    int order = compare_numbers(a->clip.target, b->clip.target);
    return order ? order : compare_numbers(a->node->index, b->node->index);
}

static void check_targets(const stated_clip *sorted, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const kiln_clip *before = &sorted[i - 1].clip;
        if (before->target == sorted[i].clip.target && before->target != KILN_NO_CELL) {
            json_report(
                json_get(sorted[i].node, "target"), CODE_DUPLICATE_VALUE,
                "cell %u is already the target of the clip \"%s\"; a tile has one animation",
                before->target, before->name.text);
        }
    }
}

const json **clips_read(project *project, kiln_sheet_info *sheet, const json *entry,
                        const profile *profile) {
    kiln_arena *arena = &project->arena;
    const json *map = json_map(json_get(entry, "animations"), 1);
    uint32_t expanded = profile ? profile_clip_count(profile) : 0;
    uint32_t count = expanded + json_count(map);
    if (count == 0) {
        return NULL;
    }
    stated_clip *stated = must(calloc(count, sizeof *stated));
    const json *reference = json_get(entry, "animation_profile");
    for (uint32_t i = 0; i < expanded; i++) {
        stated[i] = (stated_clip){profile_clip(arena, profile, i, &sheet->grid), reference};
    }
    JSON_EACH(node, map) {
        stated[expanded + node->index] = (stated_clip){read_clip(project, sheet, node), node};
    }
    sort_items(stated, count, sizeof *stated, sheet->tileset ? compare_by_target : compare_by_name);
    if (sheet->tileset) {
        check_targets(stated, count);
    }

    kiln_clip *clips = arena_new(arena, kiln_clip, count);
    const json **nodes = arena_new(arena, const json *, count);
    for (uint32_t i = 0; i < count; i++) {
        clips[i] = stated[i].clip;
        nodes[i] = stated[i].node;
    }
    free(stated);
    sheet->clips = clips;
    sheet->clip_count = count;
    return nodes;
}
