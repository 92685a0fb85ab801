/* Reading the passes of a post technique. */
#include "compiler/kinds/style/pass.h"

#include "compiler/kinds/shader/program.h"
#include "compiler/kinds/shader/state.h"
#include "compiler/support/text.h"
#include "runtime/assets/effect_rules.h"
#include "runtime/assets/glsl/tokens.h"

#include <string.h>

#define HISTORY_PREFIX "history:"

typedef struct pass_reader {
    project *project;
    const asset *style;
    style_draft *draft;
    bool names_known; /* so that an input which names no pass is a mistake of its own */
} pass_reader;

kiln_id style_read_key(project *project, const json *member) {
    const char *key = member->key;
    kiln_error error;
    if (!key[0] || key[kiln_word_length(key)]) {
        json_report_key(member, CODE_INVALID_NAME,
                        "\"%s\" cannot name a uniform, which has letters, digits and _, and does "
                        "not start with a digit",
                        key);
    } else if (!kiln_effect_key_check(kiln_id_of(key), &error)) {
        json_report_key(member, CODE_INVALID_NAME, "%s\ndeclare it in the shader alone",
                        error.message);
    } else {
        return project_id(project, key, member);
    }
    return (kiln_id){0};
}

/* ---- Names ---- */

static bool find_scene_input(const char *word, uint32_t *source) {
    return kiln_name_find(&kiln_input_source_names, word, source) && *source < KILN_INPUT_PASS;
}

static const pass_draft *find_pass(const style_draft *draft, const char *name) {
    for (uint32_t i = 0; i < draft->pass_count; i++) {
        if (draft->passes[i].name.text && strcmp(draft->passes[i].name.text, name) == 0) {
            return &draft->passes[i];
        }
    }
    return NULL;
}

static kiln_id read_name(const pass_reader *reader, const json *pass) {
    const json *node = json_get(pass, "name");
    const char *name = node ? json_name(node) : "main";
    uint32_t source;
    if (name && find_scene_input(name, &source)) {
        json_report(node, CODE_DUPLICATE_VALUE,
                    "\"%s\" is one of the scene's inputs, and cannot name a pass", name);
    } else if (name && find_pass(reader->draft, name)) {
        json_report(node ? node : pass, CODE_DUPLICATE_VALUE,
                    "an earlier pass is also named \"%s\"\n%s", name,
                    node ? "" : "a pass with no \"name\" is called \"main\"");
    } else if (name) {
        return project_id(reader->project, name, node ? node : pass);
    }
    return (kiln_id){0};
}

/* ---- Samplers ---- */

static void report_unknown_source(const pass_reader *reader, const json *node, const char *name,
                                  bool history) {
    suggestion search = {.word = name};
    for (uint32_t source = 0; !history && source < KILN_INPUT_PASS; source++) {
        suggestion_offer(&search, kiln_name(&kiln_input_source_names, source));
    }
    for (uint32_t i = 0; i < reader->draft->pass_count; i++) {
        suggestion_offer(&search, reader->draft->passes[i].name.text);
    }
    json_report(
        node, CODE_UNKNOWN_REFERENCE,
        "nothing supplies \"%s\"%s\nan input is \"color\", \"depth\", \"normals\", the name "
        "of one of the style's passes, or such a name after \"" HISTORY_PREFIX "\"",
        json_string(node), suggestion_text(&reader->project->arena, &search));
}

static void read_source(const pass_reader *reader, const json *node, kiln_effect_input *input) {
    const char *text = json_text(node);
    if (!text) {
        return;
    }
    bool history = strncmp(text, HISTORY_PREFIX, strlen(HISTORY_PREFIX)) == 0;
    const char *name = history ? text + strlen(HISTORY_PREFIX) : text;
    const pass_draft *pass = find_pass(reader->draft, name);
    uint32_t source;
    if (pass) {
        input->source = history ? KILN_INPUT_HISTORY : KILN_INPUT_PASS;
        input->pass = (uint32_t)(pass - reader->draft->passes);
    } else if (find_scene_input(text, &source)) {
        input->source = source;
    } else if (reader->names_known) {
        report_unknown_source(reader, node, name, history);
    }
}

static pass_sampler *find_sampler(const pass_draft *pass, const char *key) {
    for (uint32_t i = 0; i < pass->samplers.count; i++) {
        if (strcmp(pass->samplers.items[i].node->key, key) == 0) {
            return &pass->samplers.items[i];
        }
    }
    return NULL;
}

static pass_sampler *add_sampler(const pass_reader *reader, pass_draft *pass, const json *member) {
    bool parameter = json_get(json_get(reader->style->node, "parameters"), member->key);
    if (parameter || find_sampler(pass, member->key)) {
        json_report_key(member, CODE_DUPLICATE_VALUE, "\"%s\" is already %s", member->key,
                        parameter ? "a parameter of the style" : "an input of the pass");
    }
    pass_sampler *sampler = list_add(&reader->project->arena, &pass->samplers);
    sampler->node = member;
    sampler->input.key = style_read_key(reader->project, member);
    return sampler;
}

static void read_policy(pass_draft *pass, const json *member, bool samplers_known) {
    kiln_sampling sampling = sampling_read(member);
    pass_sampler *sampler = find_sampler(pass, member->key);
    if (sampler) {
        sampler->policy = member;
        sampler->sampling = sampling;
    } else if (samplers_known) {
        json_report_key(member, CODE_UNKNOWN_PARAMETER, "the pass has no input or image \"%s\"",
                        member->key);
    }
}

static void read_samplers(const pass_reader *reader, pass_draft *pass) {
    const json *inputs = json_map(json_get(pass->node, "inputs"), 0);
    const json *images = json_map(json_get(pass->node, "images"), 0);
    if (json_count(inputs) + json_count(images) > KILN_MAX_SAMPLERS) {
        json_report(pass->node, CODE_LIMIT, "%u inputs and images are past the limit of %d",
                    json_count(inputs) + json_count(images), KILN_MAX_SAMPLERS);
        return;
    }
    JSON_EACH(member, inputs) {
        read_source(reader, member, &add_sampler(reader, pass, member)->input);
    }
    JSON_EACH(member, images) {
        pass_sampler *sampler = add_sampler(reader, pass, member);
        tree_file file;
        if (project_path(reader->project, reader->style->document, member, &file)) {
            sampler->image = project_image(reader->project, file, member)->id;
        }
    }
    bool samplers_known = json_valid(pass->node);
    JSON_EACH(member, json_map(json_get(pass->node, "sampling"), 0)) {
        read_policy(pass, member, samplers_known);
    }
}

/* ---- Passes ---- */

static float read_scale(const json *node, bool last) {
    double scale = json_positive(node, 1);
    kiln_error error;
    if (scale > KILN_MAX_EFFECT_SCALE) {
        json_number(node, 0, KILN_MAX_EFFECT_SCALE, 1);
    } else if (!kiln_effect_scale_check((float)scale, last, &error)) {
        json_report(node, CODE_INVALID_PASS, "%s", error.message);
    }
    return (float)scale;
}

static void read_pass(const pass_reader *reader, pass_draft *pass, const char *style_name) {
    kiln_arena *arena = &reader->project->arena;
    const char *program_name = NULL;
    if (style_name && pass->name.text) {
        pass->material_name = arena_format(arena, "%s/%s", style_name, pass->name.text);
        program_name = arena_format(arena, "%s.program", pass->material_name);
    }
    pass->scale = read_scale(json_get(pass->node, "scale"), !pass->node->next);
    read_samplers(reader, pass);
    pass->program = program_read_full_screen(reader->project, reader->style->document, pass->node,
                                             program_name);
}

void style_read_passes(project *project, const asset *style, const char *name) {
    style_draft *draft = style->details;
    pass_reader reader = {project, style, draft, .names_known = true};
    const json *list = json_array(json_get(style->node, "post"), 1, UINT32_MAX);
    kiln_error error;
    if (!kiln_effect_pass_count_check(json_count(list), &error)) {
        json_report(list, CODE_LIMIT, "%s", error.message);
        return;
    }
    /* Names come first, since an input may name a later pass. */
    JSON_EACH(item, list) {
        pass_draft pass = {.node = item};
        if (json_object(item, "name? fragment defines? scale? inputs? images? sampling?")) {
            pass.name = read_name(&reader, item);
        }
        reader.names_known = reader.names_known && pass.name.text;
        draft->passes[draft->pass_count++] = pass;
    }
    for (uint32_t i = 0; i < draft->pass_count; i++) {
        if (json_get(draft->passes[i].node, "fragment")) {
            read_pass(&reader, &draft->passes[i], name);
        }
    }
    style_order_passes(project, draft);
}
