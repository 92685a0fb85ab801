#include "compiler/kinds/font/bake.h"

#include "compiler/kinds/font/measure.h"
#include "compiler/kinds/font/pages.h"
#include "compiler/kinds/font/tables.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/record.h"

#include <stdlib.h>

#define MAX_FILE_SIZE ((size_t)256 << 20)

typedef struct planner {
    project *project;
    baker *baker;
    kiln_map files; /* by path, since one file often serves several sizes */
} planner;

typedef struct source_file {
    file_data data;
    uint64_t hash;
    written_list *written; /* once it has been read as text */
} source_file;

static source_file *read_file(planner *planner, font_path named) {
    kiln_arena *arena = &planner->project->arena;
    if (!named.path) {
        return NULL;
    }
    source_file *file = kiln_map_get(&planner->files, kiln_hash_text(named.path, 0));
    if (file) {
        return file;
    }
    file = arena_new(arena, source_file, 1);
    kiln_error error;
    if (!file_read(arena, named.path, MAX_FILE_SIZE, &file->data, &error)) {
        json_report(named.node, code_of_read_failure(&error), "cannot read \"%s\": %s", named.path,
                    error.message);
        return NULL;
    }
    file->hash = kiln_hash(file->data.bytes, file->data.size, 0);
    map_put(arena, &planner->files, kiln_hash_text(named.path, 0), file);
    return file;
}

/* A text that cannot be read has been reported, and the rest of the font is still checked. */
static written_list read_texts(planner *planner, kiln_arena *scratch, const font_request *request) {
    project *project = planner->project;
    written_list all = {0};
    for (uint32_t i = 0; i < request->texts.count; i++) {
        font_path named = request->texts.items[i];
        source_file *file = read_file(planner, named);
        if (file && !file->written) {
            file->written = arena_new(&project->arena, written_list, 1);
            if (!written_scan(&project->arena, project->report, named.path, file->data,
                              file->written)) {
                file->written->count = 0;
            }
        }
        for (uint32_t j = 0; file && j < file->written->count; j++) {
            *list_add(scratch, &all) = file->written->items[j];
        }
    }
    return all;
}

/* Every one is tried, so that each bad one is reported. Their files are added to `key`. */
static bool open_faces(planner *planner, const asset *font, font_face *faces, file_data *files,
                       uint64_t *key) {
    const font_request *request = font->details;
    bool opened = true;
    for (uint32_t i = 0; i < request->faces.count; i++) {
        const face_request *source = &request->faces.items[i];
        const source_file *file = read_file(planner, source->file);
        if (!file || !face_open(&faces[i], font, i, file->data)) {
            opened = false;
            continue;
        }
        tables_check(&faces[i]);
        files[i] = file->data;
        const uint64_t identity[] = {file->hash, source->number};
        *key = kiln_hash(identity, sizeof identity, kiln_hash_text(source->instance, *key));
    }
    return opened;
}

/* It takes the characters and not the texts, so that rewording a translation draws nothing. */
static uint64_t finish_key(const font_face *first, const repertoire *chosen, uint64_t key) {
    const font_request *request = first->request;
    FT_Int version[3];
    FT_Library_Version(first->library, &version[0], &version[1], &version[2]);
    key = kiln_hash(version, sizeof version, kiln_hash_text(hb_version_string(), key));
    const uint32_t settings[] = {request->size,         request->hinting,
                                 request->spread,       request->all_glyphs,
                                 chosen->fallback.face, chosen->fallback.index};
    return kiln_hash(chosen->characters.items, chosen->characters.count * sizeof(chosen_character),
                     kiln_hash(settings, sizeof settings, key));
}

/* Hinting every glyph of a large font takes far longer than the rest of a rebuild. */
static bool reuse_font(const planner *planner, const asset *font, uint64_t key,
                       const uint8_t **tables) {
    kiln_arena *arena = &planner->project->arena;
    const font_request *request = font->details;
    const kiln_catalogue *previous = baker_previous(planner->baker);
    const kiln_font_info *old =
        previous ? kiln_catalogue_find_font(previous, font->font->id, NULL) : NULL;
    if (!old || old->source_hash != key || old->face_count != request->faces.count) {
        return false;
    }
    uint8_t *bytes = arena_new(arena, uint8_t, old->tables_size);
    if (!kiln_catalogue_read_font_tables(previous, old, bytes, old->tables_size, NULL)) {
        return false;
    }
    *tables = bytes;
    *font->font = *(kiln_font_info *)must(kiln_record_copy(&kiln_font_record, old, arena, NULL));
    font->font->tables = (kiln_payload){0};
    if (old->tables_size > 0) {
        baker_offer(planner->baker, key, &old->tables, old);
    }
    return true;
}

typedef struct tables_job {
    bake_job job;
    const uint8_t *bytes;
} tables_job;

static uint8_t *copy_tables(bake_job *job, file_data *files, bool kept) {
    (void)files, (void)kept;
    return memcpy(must(malloc(job->size)), ((const tables_job *)job)->bytes, job->size);
}

static bool accept_tables(bake_job *job, const void *old, const void *stored) {
    (void)job, (void)old, (void)stored;
    return true;
}

static void add_tables(const planner *planner, const font_face *faces, const uint8_t *bytes) {
    kiln_font_info *info = faces->font->font;
    for (uint32_t i = 0; i < info->face_count; i++) {
        if (info->faces[i].tables_size == 0 && tables_can_shape(&faces[i])) {
            json_report(faces[i].source->file.node, CODE_DAMAGED_FONT_TABLE,
                        "HarfBuzz cannot use the tables of \"%s\", so its text will not be shaped",
                        faces[i].source->file.path);
        }
    }
    if (info->tables_size == 0) {
        return;
    }
    tables_job *tables = arena_new(&planner->project->arena, tables_job, 1);
    tables->bytes = bytes;
    tables->job = (bake_job){
        .id = info->id,
        .noun = "font",
        .origin = faces->source->file.path,
        .payload = &info->tables,
        .size = info->tables_size,
        .key = &info->source_hash,
        .make = copy_tables,
        .reuse = accept_tables,
    };
    baker_add(planner->baker, &tables->job);
}

static void plan_font(planner *planner, const asset *font) {
    kiln_arena *arena = &planner->project->arena;
    const font_request *request = font->details;
    kiln_arena scratch = {0};
    font_face *faces = arena_new(&scratch, font_face, request->faces.count);
    file_data *files = arena_new(arena, file_data, request->faces.count);
    written_list written = read_texts(planner, &scratch, request);
    uint64_t key = bake_tool_key();
    repertoire chosen;
    if (open_faces(planner, font, faces, files, &key) &&
        repertoire_choose(&scratch, faces, written, &chosen)) {
        key = finish_key(faces, &chosen, key);
        const uint8_t *tables;
        if (reuse_font(planner, font, key, &tables) ||
            font_measure(arena, faces, &chosen, &tables)) {
            font->font->source_hash = key;
            add_tables(planner, faces, tables);
            pages_add(planner->project, planner->baker, font, files);
        }
    }
    for (uint32_t i = 0; i < request->faces.count; i++) {
        face_close(&faces[i]);
    }
    kiln_arena_free(&scratch);
}

void fonts_bake(project *project, baker *baker) {
    planner shared = {.project = project, .baker = baker};
    const asset_list *fonts = &project->assets[KILN_KIND_FONT];
    for (uint32_t i = 0; i < fonts->count; i++) {
        if (json_valid(fonts->items[i]->node) && fonts->items[i]->id.text) {
            plan_font(&shared, fonts->items[i]);
        }
    }
}
