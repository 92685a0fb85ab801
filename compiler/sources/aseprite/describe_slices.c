/* Slices as boxes and pivots. */
#include "compiler/sources/aseprite/describe.h"

#include "compiler/sources/model/names.h"
#include "runtime/assets/sheet.h"

#include <stdlib.h>
#include <string.h>

/* So that a position plus a size or a pivot is still within a catalogue's bound. */
#define FARTHEST (KILN_FARTHEST / 2)

/* Aseprite hides a slice with a key of no size. */
static bool is_shown(const ase_slice_key *key) {
    return key->bounds.width && key->bounds.height;
}

static bool is_within_reach(const ase_slice_key *key) {
    const ase_box *bounds = &key->bounds;
    return llabs(bounds->x) <= FARTHEST && llabs(bounds->y) <= FARTHEST &&
           bounds->width <= FARTHEST && bounds->height <= FARTHEST &&
           llabs(key->pivot_x) <= FARTHEST && llabs(key->pivot_y) <= FARTHEST;
}

/* A key's pivot is measured from the corner of its bounds. */
static pivot point_of(const ase_slice_key *key) {
    const ase_box *bounds = &key->bounds;
    return (pivot){bounds->x + (key->has_pivot ? key->pivot_x : bounds->width / 2.0),
                   bounds->y + (key->has_pivot ? key->pivot_y : bounds->height / 2.0)};
}

static kiln_box_key box_key_of(const ase_slice_key *key, uint32_t first_cell, uint32_t count) {
    const ase_box *bounds = &key->bounds;
    const ase_box *center = &key->center;
    kiln_box_key made = {.first_cell = first_cell,
                         .cell_count = count,
                         .x = (float)bounds->x,
                         .y = (float)bounds->y,
                         .width = (float)bounds->width,
                         .height = (float)bounds->height,
                         .point_x = (float)point_of(key).x,
                         .point_y = (float)point_of(key).y};
    if (center->width && center->height) {
        made.borders = borders_around(center->x, center->y, center->width, center->height,
                                      bounds->width, bounds->height);
    }
    return made;
}

static void add_box(describer *self, stated_slice stated, const take *takes, uint32_t take_count) {
    art *art = self->art;
    const ase_slice *slice = stated.slice;
    LIST(kiln_box_key) keys = {0};
    for (const take *take = takes; take < takes + take_count; take++) {
        for (uint32_t i = 0; i < slice->key_count; i++) {
            const ase_slice_key *key = &slice->keys[i];
            uint32_t end = i + 1 < slice->key_count ? key[1].frame : UINT32_MAX;
            end = end < take->frame_count ? end : take->frame_count;
            if (is_shown(key) && key->frame < end) {
                *list_add(&art->arena, &keys) =
                    box_key_of(key, take->first_cell + key->frame, end - key->frame);
            }
        }
    }
    const char *name = name_from_text(&art->arena, slice->name);
    *list_add(&art->arena, &self->sheet->boxes) =
        (art_box){{kiln_id_of(*name ? name : "slice"), keys.items, keys.count,
                   describe_user_data(self, &slice->user)},
                  .at = stated.at};
}

static const ase_slice_key *first_pivot(const ase_slice *slice) {
    for (uint32_t i = 0; i < slice->key_count; i++) {
        if (slice->keys[i].has_pivot && is_shown(&slice->keys[i])) {
            return &slice->keys[i];
        }
    }
    return NULL;
}

/* Where the slice is hidden the pivot stays where it was, and before its first key it is there. */
static void set_pivots(describer *self, stated_slice stated, take take) {
    const ase_slice *slice = stated.slice;
    const ase_slice_key *held = first_pivot(slice);
    uint32_t next = 0;
    for (uint32_t frame = 0; frame < take.frame_count; frame++) {
        for (; next < slice->key_count && slice->keys[next].frame <= frame; next++) {
            const ase_slice_key *key = &slice->keys[next];
            held = key->has_pivot && is_shown(key) ? key : held;
        }
        art_set_pivot(self->art, self->sheet, take.first_cell + frame, point_of(held), stated.at);
    }
}

static bool check_slice(art *art, stated_slice stated, uint32_t take_count) {
    const ase_slice *slice = stated.slice;
    for (uint32_t i = 0; i < slice->key_count; i++) {
        if (is_shown(&slice->keys[i]) && !is_within_reach(&slice->keys[i])) {
            art_report(art, stated.at, CODE_OUT_OF_RANGE,
                       "the slice \"%s\" has a position or size beyond %d pixels", slice->name,
                       FARTHEST);
            return false;
        }
    }
    return art_spend(art, (slice->key_count + 1ull) * take_count * sizeof(kiln_box_key));
}

/* The sprite's pivot is that of the slice named "pivot" or "origin", else of the first with one. */
void describe_slices(describer *self, const stated_slice *slices, uint32_t slice_count,
                     const take *takes, uint32_t take_count) {
    uint32_t first_box = self->sheet->boxes.count;
    uint32_t chosen = 0;
    int best = 0;
    for (uint32_t i = 0; i < slice_count; i++) {
        if (!check_slice(self->art, slices[i], take_count)) {
            return;
        }
        add_box(self, slices[i], takes, take_count);
        const char *name = self->sheet->boxes.items[first_box + i].track.name.text;
        bool named = strcmp(name, "pivot") == 0 || strcmp(name, "origin") == 0;
        int claim = first_pivot(slices[i].slice) ? 1 + named : 0;
        chosen = claim > best ? i : chosen;
        best = claim > best ? claim : best;
    }
    for (uint32_t i = 0; best && i < take_count; i++) {
        self->sheet->boxes.items[first_box + chosen].gives_pivot = true;
        set_pivots(self, slices[chosen], takes[i]);
    }
}
