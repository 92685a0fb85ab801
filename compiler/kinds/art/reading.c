#include "compiler/kinds/art/reading.h"

#include "compiler/kinds/art/declare.h"
#include "compiler/kinds/art/maps.h"
#include "compiler/kinds/art/withheld.h"
#include "compiler/os/jobs.h"
#include "compiler/sources/model/names.h"
#include "compiler/sources/read.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <string.h>

/* One file of a source, or its whole folder of frames. */
typedef struct reading {
    const art_source *source;
    tree_file file;
    art *art;
} reading;

typedef struct reader {
    project *project;
    kiln_arena arena;
    LIST(reading) readings; /* source by source */
    kiln_table singled_out; /* by document and file */
} reader;

/* ---- Listing ---- */

static uint64_t file_key(const void *owner, tree_file file) {
    return kiln_hash_text(file.name, (uintptr_t)owner);
}

/* A source that names a file under its usual name takes it from its document's patterns, to give it
 * settings of its own. */
static void list_readings(reader *self) {
    const project *project = self->project;
    for (uint32_t i = 0; i < project->art_sources.count; i++) {
        const art_source *source = project->art_sources.items[i];
        if (!source->searched && !source->options.name) {
            map_put(&self->arena, &self->singled_out,
                    file_key(source->document, source->files.items[0]), source);
        }
    }
    for (uint32_t i = 0; i < project->art_sources.count; i++) {
        const art_source *source = project->art_sources.items[i];
        if (source->loose && source->files.count > 0) {
            *list_add(&self->arena, &self->readings) = (reading){source, source->folder, NULL};
        }
        for (uint32_t j = 0; !source->loose && j < source->files.count; j++) {
            tree_file file = source->files.items[j];
            if (!source->searched ||
                !kiln_table_get(&self->singled_out, file_key(source->document, file))) {
                *list_add(&self->arena, &self->readings) = (reading){source, file, NULL};
            }
        }
    }
}

static void read_one(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const reader *self = user;
    reading *item = &self->readings.items[index];
    const art_source *source = item->source;
    report *report = self->project->report;
    item->art = source->loose ? art_read_frames(item->file, source->files, &source->options, report)
                              : art_read_file(item->file, &source->options, report);
}

static void destroy_art(void *art) {
    art_destroy(art);
}

static art_maps *read_maps(const reader *self) {
    art_maps *maps = art_maps_create(self->project);
    const reading *readings = self->readings.items;
    for (uint32_t i = 0; i < self->readings.count; i++) {
        if (!readings[i].source->loose) {
            art_maps_offer(maps, readings[i].art);
        }
    }
    for (uint32_t i = 0; i < self->readings.count; i++) {
        if (readings[i].art->map) {
            art_maps_read(maps, readings[i].source, readings[i].art);
        }
    }
    return maps;
}

/* A pattern may also match what another of its document's files is made of: an export's image, or
 * the rest of a multipack. Those are no sources of their own. */
static void drop_parts(reader *self) {
    kiln_table wholes = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < self->readings.count; i++) {
            reading *item = &self->readings.items[i];
            const art_source *source = item->source;
            if (source->loose || has_image_extension(item->file.name) != pass) {
                continue;
            }
            if (source->searched &&
                kiln_table_get(&wholes, file_key(source->document, item->file))) {
                item->art = NULL;
            }
            for (uint32_t j = 1; item->art && j < item->art->inputs.count; j++) {
                map_put(&self->arena, &wholes,
                        file_key(source->document, item->art->inputs.items[j]), item);
            }
        }
    }
}

/* ---- Clips ---- */

static void note_clips(kiln_arena *arena, const art *art, kiln_table *clips) {
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        const art_sheet *sheet = art->sheets.items[i];
        for (uint32_t j = 0; j < sheet->clips.count; j++) {
            const char *name = sheet->clips.items[j].name.text;
            const char *full = arena_format(arena, "%s/%s", sheet->name, name);
            map_put(arena, clips, kiln_hash_text(name, 0), name);
            map_put(arena, clips, kiln_hash_text(full, 0), full);
        }
    }
}

static void report_unknown_clip(kiln_arena *arena, const json *member, const kiln_table *clips) {
    suggestion search = {.word = member->key};
    for (size_t i = 0; i < clips->capacity && i < SUGGESTION_BUDGET / member->parent->count; i++) {
        if (clips->slots[i].value) {
            suggestion_offer(&search, clips->slots[i].value);
        }
    }
    json_report_key(member, CODE_UNKNOWN_REFERENCE, "this source has no clip \"%s\"%s", member->key,
                    suggestion_text(arena, &search));
}

/* For the readings of one source. */
static void check_clips(reader *self, const reading *readings, uint32_t count) {
    const json *stated = json_get(readings->source->node, "clips");
    kiln_table clips = {0};
    for (const reading *item = readings; stated && item < readings + count; item++) {
        if (item->art && item->art->failed) {
            return;
        }
        if (item->art) {
            note_clips(&self->arena, item->art, &clips);
        }
    }
    JSON_EACH(member, stated) {
        if (!kiln_table_get(&clips, kiln_hash_text(member->key, 0))) {
            report_unknown_clip(&self->arena, member, &clips);
        }
    }
}

void art_sources_read(project *project) {
    reader self = {.project = project};
    list_readings(&self);
    jobs_run(project->jobs, self.readings.count, read_one, &self);
    const reading *readings = self.readings.items;
    for (uint32_t i = 0; i < self.readings.count; i++) {
        project_defer(project, destroy_art, readings[i].art);
    }
    art_maps *maps = read_maps(&self);
    drop_parts(&self);
    for (uint32_t first = 0, end = 0; first < self.readings.count; first = end) {
        for (; end < self.readings.count && readings[end].source == readings[first].source; end++) {
            if (readings[end].art) {
                art_declare(project, readings[end].source, readings[end].art);
            }
        }
        check_clips(&self, &readings[first], end - first);
    }
    art_maps_declare(maps);
    art_withhold_images(project);
    project_drop_superseded_images(project);
    kiln_arena_free(&self.arena);
}
