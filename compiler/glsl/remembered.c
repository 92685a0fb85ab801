#include "compiler/glsl/remembered.h"

#include "compiler/glsl/translate.h"
#include "runtime/base/hash.h"

/* ---- Flattening ---- */

static uint64_t key_of_input(const glsl_input *input) {
    uint64_t hash = kiln_hash_text(input->file.name, kiln_hash_text(input->graphics, 0));
    for (uint32_t i = 0; i < input->defines.count; i++) {
        const glsl_macro *macro = &input->defines.items[i];
        hash = kiln_hash_text(macro->value, kiln_hash_text(macro->name, hash));
    }
    return cache_key("flattened stage", hash);
}

static void put_text(const glsl_input *input, const glsl_text *text) {
    parcel value = {0};
    if (tree_put_findings(input->tree, text->sought.items, text->sought.count, &value)) {
        parcel_put_number(&value, text->has_version);
        parcel_put_text(&value, text->stage.glsl);
        for (uint32_t i = 0; i < text->stage.span_count; i++) {
            const kiln_line_span *span = &text->stage.spans[i];
            parcel_put_number(&value, span->first_line);
            parcel_put_text(&value, span->file);
            parcel_put_number(&value, span->line);
        }
        cache_put(tree_cache(input->tree), key_of_input(input), &value);
    }
    parcel_free(&value);
}

static bool find_text(kiln_arena *arena, const glsl_input *input, glsl_text *text) {
    parcel_reader value;
    if (!cache_find(tree_cache(input->tree), key_of_input(input), &value) ||
        !tree_findings_hold(input->tree, &value)) {
        return false;
    }
    *text = (glsl_text){.file = input->file, .has_version = parcel_take_number(&value)};
    const char *glsl = parcel_take_text(&value);
    LIST(kiln_line_span) spans = {0};
    while (parcel_has_more(&value)) {
        kiln_line_span *span = list_add(arena, &spans);
        span->first_line = (uint32_t)parcel_take_number(&value);
        span->file = parcel_take_text(&value);
        span->line = (uint32_t)parcel_take_number(&value);
    }
    text->stage = (kiln_stage){glsl, spans.items, spans.count};
    return !value.failed;
}

glsl_text glsl_flatten_once(kiln_arena *arena, report *report, const glsl_input *input) {
    glsl_text text;
    if (find_text(arena, input, &text)) {
        return text;
    }
    uint64_t mark = report_mark(report);
    text = glsl_flatten(arena, report, input);
    if (tree_cache(input->tree) && text.stage.glsl && report_mark(report) == mark) {
        put_text(input, &text);
    }
    return text;
}

/* ---- Linking ---- */

/* The reflection travels as that of a program whose texts are stand-ins. */
static void put_program(cache *cache, uint64_t key, const glsl_program *program) {
    parcel value = {0};
    parcel_put_number(&value, program->linked);
    if (program->linked) {
        const kiln_program_info carrier = {.id = kiln_id_of("linked"),
                                           .vertex.glsl = "-",
                                           .fragment.glsl = "-",
                                           .glsl_version = program->version,
                                           .reflection = program->reflection};
        parcel_put_asset(&value, &kiln_program_record, &carrier);
    }
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        parcel_put_text(&value, program->es[i]);
    }
    for (uint32_t i = 0; i < program->messages.count; i++) {
        const glsl_message *message = &program->messages.items[i];
        parcel_put(&value, message, sizeof *message);
        parcel_put_text(&value, message->word);
        parcel_put_text(&value, message->text);
    }
    cache_put(cache, key, &value);
}

static bool find_program(kiln_arena *arena, cache *cache, uint64_t key, glsl_program *program) {
    parcel_reader value;
    cache_find(cache, key, &value);
    *program = (glsl_program){.linked = parcel_take_number(&value)};
    if (program->linked) {
        kiln_program_info carrier = {0};
        parcel_take_asset(&value, &kiln_program_record, arena, &carrier);
        program->version = carrier.glsl_version;
        program->reflection = carrier.reflection;
    }
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        program->es[i] = parcel_take_text(&value);
    }
    while (parcel_has_more(&value)) {
        glsl_message *message = list_add(arena, &program->messages);
        parcel_take_copy(&value, message, sizeof *message);
        message->word = parcel_take_text(&value);
        message->text = parcel_take_text(&value);
    }
    return !value.failed;
}

glsl_program glsl_link_once(kiln_arena *arena, cache *cache, const char *vertex,
                            const char *fragment, bool es) {
    glsl_program (*make)(kiln_arena *, const char *, const char *) = es ? glsl_link_es : glsl_link;
    if (!cache || !vertex || !fragment) {
        return make(arena, vertex, fragment);
    }
    uint64_t key =
        cache_key("linked program", kiln_hash_text(fragment, kiln_hash_text(vertex, es)));
    glsl_program program;
    if (!find_program(arena, cache, key, &program)) {
        program = make(arena, vertex, fragment);
        put_program(cache, key, &program);
    }
    return program;
}
