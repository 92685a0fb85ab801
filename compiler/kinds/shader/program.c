#include "compiler/kinds/shader/program.h"

#include "compiler/json/scan.h"
#include "compiler/kinds/shader/vertex_stage.h"
#include "compiler/os/jobs.h"
#include "runtime/base/os.h"
#include "runtime/format/record.h"

#include <kiln/effect.h>

#include <string.h>

/* A program's `details`. */
typedef struct sources {
    glsl_input inputs[GLSL_STAGE_COUNT];
    bool fragment_only; /* its vertex stage is the built-in one for sprites */
} sources;

/* A number stays as it was written, since 1 and 1.0 differ in GLSL. */
static const char *read_macro_value(kiln_arena *arena, const json *node) {
    if (cJSON_IsBool(node->value)) {
        return cJSON_IsTrue(node->value) ? "1" : "0";
    }
    if (cJSON_IsNumber(node->value)) {
        const char *text = node->document->text + node->at.offset;
        return arena_slice(arena, text, strspn(text, JSON_NUMBER_BYTES));
    }
    if (!cJSON_IsString(node->value)) {
        json_report(node, CODE_WRONG_TYPE,
                    "a macro's value must be a string, a number, true or false, not %s",
                    json_describe(node));
        return NULL;
    }
    return json_text(node);
}

static int compare_macros(const void *a, const void *b) {
    return strcmp(((const glsl_macro *)a)->name, ((const glsl_macro *)b)->name);
}

static glsl_macros read_defines(kiln_arena *arena, const json *node) {
    glsl_macros macros = {0};
    JSON_EACH(member, json_map(node, 1)) {
        glsl_macro macro = {member->key, read_macro_value(arena, member)};
        const char *fault = macro.value ? glsl_macro_fault(macro) : NULL;
        if (fault) {
            json_report(member, CODE_INVALID_VALUE, "cannot define \"%s\": %s", macro.name, fault);
        }
        *list_add(arena, &macros) = macro;
    }
    list_sort(&macros, compare_macros);
    return macros;
}

/* `paths` has each stage's node, or NULL. */
static sources *read_stages(project *project, asset *program, const json *macros,
                            const json *const paths[GLSL_STAGE_COUNT]) {
    const document *document = program->document;
    sources *found = program->details = arena_new(&project->arena, sources, 1);
    found->fragment_only = !paths[GLSL_VERTEX] && document->root->document->additions;
    glsl_macros defines = read_defines(&project->arena, macros);
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        tree_file file;
        /* GLSL that lacks some of its macros would only give noise. */
        if (project_path(project, document, paths[i], &file) && (!macros || json_valid(macros))) {
            found->inputs[i] =
                (glsl_input){project->tree, document->graphics, file, .defines = defines,
                             .es = targets_have(project->targets, TARGET_ES)};
        }
    }
    return found;
}

void program_read(project *project, const document *document, const json *node) {
    json_object(node, "name stages defines+");
    asset *program = project_declare(project, document, KILN_KIND_PROGRAM,
                                     json_name(json_get(node, "name")), node);
    const json *stages = json_get(node, "stages");
    json_object(stages, node->document->additions ? "vertex? fragment" : "vertex fragment");
    read_stages(project, program, json_get(node, "defines"),
                (const json *[]){json_get(stages, "vertex"), json_get(stages, "fragment")});
}

static const asset *declare_at(project *project, const document *document, const json *node,
                               const char *name) {
    const json *fragment = json_get(node, "fragment");
    asset *program = project_declare(project, document, KILN_KIND_PROGRAM, name, fragment);
    read_stages(project, program, json_get(node, "defines"),
                (const json *[]){json_get(node, "vertex"), fragment});
    return program;
}

static bool has_own_stages(const json *node) {
    if (!json_get(node, "program")) {
        if (!json_get(node, "fragment") && cJSON_IsObject(node->value)) {
            json_report(node, CODE_MISSING_PROPERTY,
                        "it needs a \"fragment\" stage, or the ID of a \"program\"");
        }
        return json_get(node, "fragment");
    }
    JSON_EACH(member, node) {
        if (strcmp(member->key, "vertex") == 0 || strcmp(member->key, "fragment") == 0 ||
            strcmp(member->key, "defines") == 0) {
            json_report_key(member, CODE_UNKNOWN_PROPERTY,
                            "it names a \"program\", and so has no \"%s\" of its own", member->key);
            break;
        }
    }
    return false;
}

const asset *program_read_own(project *project, const asset *material, const json *node) {
    if (!has_own_stages(node)) {
        return NULL;
    }
    /* Where the material's own ID is faulty, one error is enough. */
    bool named = project_find(project, KILN_KIND_MATERIAL, material->id) == material;
    const char *name =
        arena_format(&project->arena, "%s/%s%sprogram", strchr(material->id.text, ':') + 1,
                     node->key ? node->key : "", node->key ? "/" : "");
    return declare_at(project, material->document, node, named ? name : NULL);
}

const asset *program_read_full_screen(project *project, const document *document, const json *node,
                                      const char *name) {
    const asset *program = declare_at(project, document, node, name);
    sources *found = program->details;
    found->fragment_only = false;
    found->inputs[GLSL_VERTEX] = (glsl_input){.built_in = KILN_EFFECT_VERTEX_GLSL};
    return program;
}

typedef struct program_batch {
    project *project;
    kiln_mutex arena_lock;
} program_batch;

static void check_program(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    program_batch *batch = user;
    project *owner = batch->project;
    const asset *program = owner->assets[KILN_KIND_PROGRAM].items[index];
    kiln_arena scratch = {0};
    kiln_program_info checked = *program->program;
    const sources *found = program->details;
    if (found->fragment_only
            ? vertex_stage_check(&scratch, owner->report, &found->inputs[GLSL_FRAGMENT], &checked)
            : glsl_check(&scratch, owner->report, found->inputs, &checked)) {
        kiln_mutex_lock(&batch->arena_lock);
        const kiln_program_info *kept =
            must(kiln_record_copy(&kiln_program_record, &checked, &owner->arena, NULL));
        kiln_mutex_unlock(&batch->arena_lock);
        *program->program = *kept;
    }
    kiln_arena_free(&scratch);
}

void programs_check(project *project) {
    program_batch batch = {.project = project};
    kiln_mutex_init(&batch.arena_lock);
    jobs_run(project->jobs, project->assets[KILN_KIND_PROGRAM].count, check_program, &batch);
    kiln_mutex_destroy(&batch.arena_lock);
}
