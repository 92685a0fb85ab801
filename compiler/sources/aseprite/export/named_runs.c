/* Finding tags by the names of their frames. */
#include "compiler/sources/aseprite/export/export.h"

#include "runtime/base/hash.h"

#include <ctype.h>
#include <string.h>

typedef struct run_queue {
    LIST(const export_file *) runs;
    uint32_t taken;
} run_queue;

/* Without the punctuation at its end, such as what a format puts before the number. */
static size_t word_end(const char *name) {
    size_t length = strlen(name);
    while (length > 0 && ispunct((unsigned char)name[length - 1])) {
        length--;
    }
    return length;
}

/* The runs, by their length and each end of their name that starts a word. */
static kiln_table index_runs(const export *self) {
    kiln_arena *arena = &self->source.art->arena;
    kiln_table index = {0};
    for (const export_file *run = self->files.items; run < self->files.items + self->files.count;
         run++) {
        const char *stem = export_frame_at(self, run->first)->stem;
        size_t length = word_end(stem);
        for (size_t at = length > EXPORT_LONGEST_NAME ? length - EXPORT_LONGEST_NAME : 0;
             at < length; at++) {
            bool within_word = at > 0 && isalnum((unsigned char)stem[at - 1]);
            if (within_word || !art_spend(self->source.art, sizeof(run_queue))) {
                continue;
            }
            uint64_t key = kiln_hash(stem + at, length - at, run->length);
            run_queue *queue = kiln_table_get(&index, key);
            if (!queue) {
                queue = arena_new(arena, run_queue, 1);
                map_put(arena, &index, key, queue);
            }
            *list_add(arena, &queue->runs) = run;
        }
    }
    return index;
}

/* How far a tag's frames are from where it says. */
typedef struct shift {
    bool known;
    int64_t frames;
} shift;

/* A tag that shares frames with another has no run of its own, and lies as that one does. */
static void share_shift(const export *self, shift *shifts, uint32_t from, uint32_t to) {
    uint32_t later = from > to ? from : to;
    const export_tag *tags = self->tags.items;
    if (!shifts[to].known && export_follows(self, later, true) &&
        tags[later].tag.first <= tags[later - 1].tag.last) {
        shifts[to] = shifts[from];
    }
}

/* With "Split Tags", or with {tag} in their format, the frames are named after their tags. */
static const shift *find_shifts(const export *self) {
    kiln_table index = index_runs(self);
    uint32_t count = self->tags.count;
    shift *shifts = arena_new(&self->source.art->arena, shift, count);
    for (uint32_t i = 0; i < count; i++) {
        const ase_tag *tag = &self->tags.items[i].tag;
        run_queue *queue = kiln_table_get(
            &index, kiln_hash(tag->name, word_end(tag->name), tag->last - tag->first + 1));
        if (queue && queue->taken < queue->runs.count) {
            shifts[i] =
                (shift){true, (int64_t)queue->runs.items[queue->taken++]->first - tag->first};
        }
    }
    for (uint32_t i = count; i-- > 1;) {
        share_shift(self, shifts, i, i - 1);
    }
    for (uint32_t i = 1; i < count; i++) {
        share_shift(self, shifts, i - 1, i);
    }
    return shifts;
}

uint32_t export_move_to_runs(export *self) {
    const shift *shifts = find_shifts(self);
    uint32_t found = 0;
    for (uint32_t i = 0; i < self->tags.count; i++) {
        const ase_tag *tag = &self->tags.items[i].tag;
        self->regrouped = self->regrouped || shifts[i].frames != 0;
        found += shifts[i].known && tag->first + shifts[i].frames >= 0 &&
                 tag->last + shifts[i].frames < export_frame_count(self);
    }
    for (uint32_t i = 0; found == self->tags.count && i < found; i++) {
        ase_tag *tag = &self->tags.items[i].tag;
        tag->first = (uint32_t)(tag->first + shifts[i].frames);
        tag->last = (uint32_t)(tag->last + shifts[i].frames);
    }
    return found;
}
