/* From offsets to points, and back. */
#include "runtime/text/layout.h"

#include <math.h>

/* The last one that starts at the offset or before it. */
static uint32_t cluster_at(const kiln_typeset *layout, size_t offset) {
    const kiln_cluster *clusters = layout->clusters.data;
    uint32_t low = 0, high = layout->info.cluster_count;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (clusters[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* At one edge of a cluster. */
static kiln_caret caret_by(const kiln_typeset *layout, uint32_t index, kiln_caret_side side) {
    const kiln_cluster *clusters = layout->clusters.data, *cluster = &clusters[index];
    bool after = side == KILN_CARET_AFTER, right_to_left = cluster->level % 2;
    uint32_t passed = index + after;
    return (kiln_caret){
        .offset = clusters[passed].offset,
        .side = side,
        .previous = clusters[passed - (passed > 0)].offset,
        .next = clusters[passed + (passed < layout->info.cluster_count)].offset,
        .cluster = passed,
        .line = cluster->line,
        .x = after != right_to_left ? cluster->x + cluster->advance : cluster->x,
        .y = layout->info.lines[cluster->line].y,
        .right_to_left = right_to_left,
    };
}

kiln_caret kiln_paragraph_get_caret(const kiln_paragraph *paragraph, size_t offset,
                                    kiln_caret_side side) {
    if (!paragraph) {
        return (kiln_caret){0};
    }
    const kiln_typeset *layout = &paragraph->shown;
    const kiln_cluster *clusters = layout->clusters.data;
    uint32_t index = cluster_at(layout, offset);
    bool after =
        side == KILN_CARET_AFTER && index > 0 && clusters[index - 1].kind != KILN_CLUSTER_LINE_END;
    return caret_by(layout, index - after, after ? KILN_CARET_AFTER : KILN_CARET_BEFORE);
}

static uint32_t line_at(const kiln_paragraph_info *info, float y) {
    uint32_t low = 0, high = info->line_count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const kiln_text_line *upper = &info->lines[middle], *lower = upper + 1;
        if (y < (upper->y - upper->descent + lower->y + lower->ascent) / 2) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

kiln_caret kiln_paragraph_find_caret(const kiln_paragraph *paragraph, float x, float y) {
    if (!paragraph) {
        return (kiln_caret){0};
    }
    const kiln_typeset *layout = &paragraph->shown;
    const kiln_cluster *clusters = layout->clusters.data;
    uint32_t line = line_at(&layout->info, y);
    const kiln_text_line *place = &layout->info.lines[line];
    x = fminf(fmaxf(x, place->x), place->x + place->width);

    uint32_t nearest = cluster_at(layout, place->start);
    kiln_caret_side side = KILN_CARET_BEFORE;
    float least = HUGE_VALF;
    for (uint32_t i = nearest; i < layout->info.cluster_count && clusters[i].line == line; i++) {
        float half = clusters[i].advance / 2;
        float from_middle = x - (clusters[i].x + half);
        if (half > 0 && fabsf(from_middle) - half < least) {
            least = fabsf(from_middle) - half;
            nearest = i;
            bool right_to_left = clusters[i].level % 2;
            side = (from_middle > 0) != right_to_left ? KILN_CARET_AFTER : KILN_CARET_BEFORE;
        }
    }
    return caret_by(layout, nearest, side);
}
