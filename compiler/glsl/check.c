#include "compiler/glsl/check.h"

#include "compiler/glsl/remembered.h"
#include "compiler/support/text.h"

static const char *hint_for_compile_error(const glsl_text *text, glsl_stage stage) {
    const char *name = text->file.name;
    bool vertex = stage == GLSL_VERTEX;
    if (text_ends_with(name, vertex ? ".frag" : ".vert") ||
        text_ends_with(name, vertex ? ".fs" : ".vs")) {
        return vertex ? "this file is given as the vertex stage; are the stages swapped?"
                      : "this file is given as the fragment stage; are the stages swapped?";
    }
    return text->has_version ? ""
                             : "without #version on its first line, a stage is GLSL 1.10; start it "
                               "with #version 330 core";
}

static void report_message(report *report, const glsl_text *text, const glsl_message *message) {
    int length = (int)strcspn(message->text, "\n");
    const char *hint = message->text[length] ? message->text + length + 1 : "";
    bool compiling = message->code == CODE_GLSL_COMPILE;
    report_add(report, message->code, glsl_place(text, message->line, message->word), "%.*s\n%s",
               length, message->text,
               compiling ? hint_for_compile_error(text, message->stage) : hint);
}

bool glsl_check(kiln_arena *arena, report *report, const glsl_input inputs[GLSL_STAGE_COUNT],
                kiln_program_info *program) {
    glsl_text texts[GLSL_STAGE_COUNT] = {0};
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        if (inputs[i].file.name) {
            texts[i] = glsl_flatten_once(arena, report, &inputs[i]);
        } else if (inputs[i].built_in) {
            /* A stage that does not link with it is the other one's mistake. */
            texts[i] = (glsl_text){.stage.glsl = inputs[i].built_in, .file = inputs[1 - i].file};
        }
    }
    kiln_stage vertex = texts[GLSL_VERTEX].stage;
    kiln_stage fragment = texts[GLSL_FRAGMENT].stage;
    glsl_program linked = glsl_link_once(arena, tree_cache(inputs[GLSL_FRAGMENT].tree), vertex.glsl,
                                         fragment.glsl, inputs[GLSL_FRAGMENT].es);
    for (uint32_t i = 0; i < linked.messages.count; i++) {
        const glsl_message *message = &linked.messages.items[i];
        glsl_text *text = &texts[message->stage];
        /* A message quotes the author's files, which a stage from the cache lacks. */
        if (text->stage.span_count > 0 && text->sources.count == 0) {
            *text = glsl_flatten(arena, report, &inputs[message->stage]);
        }
        report_message(report, text, message);
    }
    if (linked.linked) {
        *program = (kiln_program_info){.id = program->id,
                                       .vertex = vertex,
                                       .fragment = fragment,
                                       .glsl_version = linked.version,
                                       .reflection = linked.reflection,
                                       .es_vertex.glsl = linked.es[GLSL_VERTEX],
                                       .es_fragment.glsl = linked.es[GLSL_FRAGMENT]};
    }
    return linked.linked;
}
