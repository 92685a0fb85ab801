/* A font has two keys. That of its request needs no face to be opened, and the cache leads from it
 * to the other, the info's source_hash, under which the previous output may have the font. */
#include "compiler/kinds/font/bake.h"

#include "compiler/kinds/font/measure.h"
#include "compiler/kinds/font/pages.h"
#include "compiler/kinds/font/tables.h"
#include "runtime/base/hash.h"
#include "runtime/format/record.h"

#include <stdlib.h>

typedef struct font_plan {
    project *project;
    baker *baker;
    font_files *files;
    const asset *font;
    const font_request *request;
    font_file *face_files;
    const uint8_t *tables;
} font_plan;

/* ---- Keys ---- */

static bool find_faces(const font_plan *plan, bool needed) {
    bool found = true;
    for (uint32_t i = 0; i < plan->request->faces.count; i++) {
        found &= files_find_face(plan->files, plan->request->faces.items[i].file, needed,
                                 &plan->face_files[i]);
    }
    return found;
}

/* Of all but the characters. */
static uint64_t key_of_faces(const font_plan *plan) {
    const font_request *request = plan->request;
    FT_Library library;
    FT_Int version[3];
    must(FT_Init_FreeType(&library) == 0 ? library : NULL);
    FT_Library_Version(library, &version[0], &version[1], &version[2]);
    FT_Done_FreeType(library);
    uint64_t key = kiln_hash_text(hb_version_string(), bake_tool_key());
    const uint32_t settings[] = {request->size, request->hinting, request->spread,
                                 request->all_glyphs};
    key = kiln_hash(settings, sizeof settings, kiln_hash(version, sizeof version, key));
    for (uint32_t i = 0; i < request->faces.count; i++) {
        const face_request *source = &request->faces.items[i];
        const uint64_t identity[] = {plan->face_files[i].hash, source->number};
        key = kiln_hash(identity, sizeof identity, kiln_hash_text(source->instance, key));
    }
    return key;
}

static uint64_t add_range(font_range range, uint64_t key) {
    const uint32_t parts[] = {range.first, range.last, range.node != NULL};
    return kiln_hash(parts, sizeof parts, key);
}

/* Every file is tried, so that each bad one is reported. */
static bool key_of_request(const font_plan *plan, uint64_t *key) {
    const font_request *request = plan->request;
    bool found = find_faces(plan, false);
    *key = add_range(request->fallback, key_of_faces(plan));
    for (uint32_t i = 0; i < request->ranges.count; i++) {
        *key = add_range(request->ranges.items[i], *key);
    }
    for (uint32_t i = 0; i < request->texts.count; i++) {
        uint64_t hash = 0;
        found &= files_hash_text(plan->files, request->texts.items[i], &hash);
        *key = kiln_hash(&hash, sizeof hash, *key);
    }
    *key = cache_key("font", *key);
    return found;
}

static uint64_t key_of_source(const font_plan *plan, const repertoire *chosen) {
    return kiln_hash(chosen->characters.items, chosen->characters.count * sizeof(chosen_character),
                     kiln_hash(&chosen->fallback, sizeof chosen->fallback, key_of_faces(plan)));
}

/* ---- The info ---- */

static bool reuse_font(font_plan *plan, uint64_t source_hash) {
    kiln_arena *arena = &plan->project->arena;
    kiln_font_info *info = plan->font->font;
    const kiln_catalogue *previous = baker_previous(plan->baker);
    const kiln_font_info *old =
        previous ? kiln_catalogue_find_font(previous, info->id, NULL) : NULL;
    if (!old || old->source_hash != source_hash || old->face_count != plan->request->faces.count) {
        return false;
    }
    uint8_t *bytes = arena_new(arena, uint8_t, old->tables_size);
    if (!kiln_catalogue_read_font_tables(previous, old, bytes, old->tables_size, NULL)) {
        return false;
    }
    plan->tables = bytes;
    *info = *(kiln_font_info *)must(kiln_record_copy(&kiln_font_record, old, arena, NULL));
    info->tables = (kiln_payload){0};
    if (old->tables_size > 0) {
        baker_offer(plan->baker, source_hash, &old->tables, old);
    }
    return true;
}

static bool gather_texts(const font_plan *plan, kiln_arena *scratch, written_list *all) {
    for (uint32_t i = 0; i < plan->request->texts.count; i++) {
        const written_list *written = files_read_text(plan->files, plan->request->texts.items[i]);
        if (!written) {
            return false;
        }
        for (uint32_t j = 0; j < written->count; j++) {
            *list_add(scratch, all) = written->items[j];
        }
    }
    return true;
}

static bool open_faces(const font_plan *plan, font_face *faces) {
    bool opened = true;
    for (uint32_t i = 0; i < plan->request->faces.count; i++) {
        if (face_open(&faces[i], plan->font, i, plan->face_files[i].data)) {
            tables_check(&faces[i]);
        } else {
            opened = false;
        }
    }
    return opened;
}

static void warn_of_lost_tables(const font_face *faces, const kiln_font_info *info) {
    for (uint32_t i = 0; i < info->face_count; i++) {
        if (info->faces[i].tables_size == 0 && tables_can_shape(&faces[i])) {
            json_report(faces[i].source->file.node, CODE_DAMAGED_FONT_TABLE,
                        "HarfBuzz cannot use the tables of \"%s\", so its text will not be shaped",
                        faces[i].source->file.path);
        }
    }
}

static bool read_font(font_plan *plan) {
    kiln_arena scratch = {0};
    font_face *faces = arena_new(&scratch, font_face, plan->request->faces.count);
    written_list written = {0};
    repertoire chosen;
    bool read = find_faces(plan, true) && open_faces(plan, faces) &&
                gather_texts(plan, &scratch, &written) &&
                repertoire_choose(&scratch, faces, written, &chosen);
    uint64_t source_hash = read ? key_of_source(plan, &chosen) : 0;
    read = read && (reuse_font(plan, source_hash) ||
                    font_measure(&plan->project->arena, faces, &chosen, &plan->tables));
    if (read) {
        plan->font->font->source_hash = source_hash;
        warn_of_lost_tables(faces, plan->font->font);
    }
    for (uint32_t i = 0; i < plan->request->faces.count; i++) {
        face_close(&faces[i]);
    }
    kiln_arena_free(&scratch);
    return read;
}

static bool fill_info(font_plan *plan) {
    cache *cache = tree_cache(plan->project->tree);
    uint64_t key, source_hash;
    if (!key_of_request(plan, &key)) {
        return false;
    }
    if (cache_find_value(cache, key, &source_hash, sizeof source_hash) &&
        reuse_font(plan, source_hash)) {
        return true;
    }
    uint64_t mark = report_mark(plan->project->report);
    if (!read_font(plan)) {
        return false;
    }
    /* The key is taken again, from the bytes that were really read. */
    if (report_mark(plan->project->report) == mark && key_of_request(plan, &key)) {
        cache_put_value(cache, key, &plan->font->font->source_hash, sizeof source_hash);
    }
    return true;
}

/* ---- The payloads ---- */

typedef struct tables_job {
    bake_job job;
    const uint8_t *bytes;
} tables_job;

static uint8_t *copy_tables(bake_job *job, file_data *files, bool kept) {
    (void)files, (void)kept;
    return memcpy(must(malloc(job->size)), ((const tables_job *)job)->bytes, job->size);
}

static bool accept_tables(bake_job *job, const void *old, const kiln_catalogue *previous) {
    (void)job, (void)old, (void)previous;
    return true;
}

static void add_tables(const font_plan *plan) {
    kiln_font_info *info = plan->font->font;
    if (info->tables_size == 0) {
        return;
    }
    tables_job *tables = arena_new(&plan->project->arena, tables_job, 1);
    tables->bytes = plan->tables;
    tables->job = (bake_job){
        .id = info->id,
        .noun = "font",
        .origin = plan->face_files->named.path,
        .payload = &info->tables,
        .size = info->tables_size,
        .key = &info->source_hash,
        .make = copy_tables,
        .reuse = accept_tables,
    };
    baker_add(plan->baker, &tables->job);
}

void fonts_bake(project *project, baker *baker) {
    font_files files = {.project = project};
    const asset_list *fonts = &project->assets[KILN_KIND_FONT];
    for (uint32_t i = 0; i < fonts->count; i++) {
        const asset *font = fonts->items[i];
        if (!json_valid(font->node) || !font->id.text) {
            continue;
        }
        font_plan plan = {project, baker, &files, font, .request = font->details};
        plan.face_files = arena_new(&project->arena, font_file, plan.request->faces.count);
        if (fill_info(&plan)) {
            add_tables(&plan);
            pages_add(project, baker, font, plan.face_files);
        }
    }
}
