/* Tags as clips. */
#include "compiler/sources/aseprite/describe.h"

#include "compiler/sources/model/names.h"
#include "runtime/base/hash.h"

#include <string.h>

void describe_tag(describer *self, const ase_tag *tag, const json *at, take take) {
    art *art = self->art;
    if (!art_spend(art, sizeof(wanted_clip) + strlen(take.prefix) + strlen(tag->name))) {
        return;
    }
    const char *name = name_from_text(&art->arena, tag->name);
    if (!*name) {
        art_report(art, json_get(at, "name"), CODE_INVALID_NAME,
                   "the tag \"%s\" has no letter or digit to make a name from", tag->name);
        return;
    }
    name = *take.prefix ? arena_format(&art->arena, "%s-%s", take.prefix, name) : name;
    *list_add(&art->arena, &self->clips) = (wanted_clip){name, tag, at, take};
}

void describe_whole_take(describer *self, const char *name, take take) {
    ase_tag *tag = arena_new(&self->art->arena, ase_tag, 1);
    *tag = (ase_tag){.name = name, .last = take.frame_count - 1, .user.text = ""};
    describe_tag(self, tag, NULL, take);
}

typedef struct claim {
    const wanted_clip *owner;
    uint32_t last_number;
} claim;

/* The first clip of a name keeps it, and the others are numbered from 2 with what is free. */
static void separate_names(describer *self) {
    art *art = self->art;
    kiln_table claims = {0};
    for (uint32_t i = 0; i < self->clips.count; i++) {
        const wanted_clip *clip = &self->clips.items[i];
        uint64_t key = kiln_hash_text(clip->name, 0);
        if (!kiln_table_get(&claims, key)) {
            claim *first = arena_new(&art->arena, claim, 1);
            *first = (claim){clip, 1};
            map_put(&art->arena, &claims, key, first);
        }
    }
    for (uint32_t i = 0; i < self->clips.count; i++) {
        wanted_clip *clip = &self->clips.items[i];
        const char *shared = clip->name;
        claim *first = kiln_table_get(&claims, kiln_hash_text(shared, 0));
        if (first->owner == clip) {
            continue;
        }
        while (kiln_table_get(&claims, kiln_hash_text(clip->name, 0))) {
            clip->name = arena_format(&art->arena, "%s-%u", shared, ++first->last_number);
        }
        art_report(art, clip->at, CODE_RENAMED_CLIP,
                   "an earlier tag makes the clip \"%s\", so this \"%s\" becomes \"%s\"\n"
                   "give it a name of its own, which then stays when tags move",
                   shared, clip->tag->name, clip->name);
    }
}

/* How many times it goes from one end to the other; 0 for ever. */
static uint32_t passes_of(const describer *self, const wanted_clip *clip, bool turns) {
    art_looping looping = art_timing_of(self->art, self->sheet, clip->name).looping;
    if (looping == ART_ONCE && clip->tag->repeat == 0) {
        return turns ? 2 : 1;
    }
    return looping == ART_LOOP ? 0 : clip->tag->repeat;
}

/* A ping-pong turns on its end frames, so each pass after the first is one frame shorter. */
static void add_clip(describer *self, const wanted_clip *wanted) {
    const ase_tag *tag = wanted->tag;
    bool backwards = tag->direction == ASE_REVERSE || tag->direction == ASE_PING_PONG_REVERSE;
    uint32_t length = tag->last - tag->first + 1;
    bool turns = tag->direction >= ASE_PING_PONG && length > 1;
    uint32_t period = turns ? 2 * (length - 1) : length;
    uint64_t passes = passes_of(self, wanted, turns);
    uint64_t count = passes == 0 ? period : turns ? passes * (length - 1) + 1 : passes * length;
    kiln_clip_frame *frames;
    kiln_clip *clip = art_add_clip(self->art, self->sheet, wanted->name, count, &frames);
    if (!clip) {
        return;
    }
    clip->loop = passes == 0;
    clip->properties = describe_user_data(self, &tag->user);
    if (*tag->user.text) {
        clip->description = kiln_properties_text(clip->properties, kiln_id_of("text"), NULL);
    }
    for (uint32_t i = 0, phase = 0; i < count; i++, phase = phase + 1 < period ? phase + 1 : 0) {
        uint32_t step = phase < length ? phase : period - phase;
        uint32_t frame = backwards ? tag->last - step : tag->first + step;
        uint32_t cell = wanted->take.first_cell + frame * wanted->take.stride;
        frames[i] = (kiln_clip_frame){cell, self->sheet->frames.items[cell].duration_ms};
    }
}

void describe_add_clips(describer *self) {
    separate_names(self);
    for (uint32_t i = 0; i < self->clips.count && !self->art->failed; i++) {
        add_clip(self, &self->clips.items[i]);
    }
}
