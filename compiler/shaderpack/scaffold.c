#include "compiler/shaderpack/scaffold.h"

#include "compiler/json/print.h"
#include "compiler/manifest/contract.h"
#include "compiler/manifest/literal.h"
#include "compiler/shaderpack/guess.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/render/contract.h"

#include <string.h>

static cJSON *append_object(cJSON *array) {
    cJSON *object = must(cJSON_CreateObject());
    cJSON_AddItemToArray(array, object);
    return object;
}

/* Each of the next two returns whether it wrote an addition of "2.0+kiln". */
static bool write_layout(cJSON *material, cJSON *opengl, kiln_layout layout) {
    for (kiln_standard_layout standard = 0; standard < kiln_layout_names.count; standard++) {
        if (kiln_layout_equal(layout, kiln_layout_of(standard))) {
            cJSON_AddStringToObject(material, "vertex_layout", kiln_layout_names.words[standard]);
            cJSON *names = cJSON_AddObjectToObject(opengl, "attributes");
            for (uint32_t i = 0; i < layout.attribute_count; i++) {
                cJSON_AddStringToObject(names, attribute_role(standard, i),
                                        layout.attributes[i].name);
            }
            return standard == KILN_LAYOUT_POSITION3_NORMAL3_UV2;
        }
    }
    cJSON *list = cJSON_AddArrayToObject(material, "vertex_layout");
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        const kiln_attribute *attribute = &layout.attributes[i];
        cJSON *item = append_object(list);
        cJSON_AddStringToObject(item, "input", attribute->name);
        cJSON_AddNumberToObject(item, "components", attribute->count);
        cJSON_AddStringToObject(item, "type", kiln_component_names.words[attribute->component]);
    }
    return true;
}

static bool write_parameters(cJSON *material, cJSON *opengl, const kiln_contract *contract) {
    cJSON *list = cJSON_AddArrayToObject(material, "parameters");
    cJSON *uniforms = cJSON_AddObjectToObject(opengl, "parameters");
    bool additions = false;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        cJSON *item = append_object(list);
        cJSON_AddStringToObject(item, "key", parameter->key.text);
        cJSON_AddStringToObject(item, "type", kiln_type_names.words[parameter->type]);
        if (parameter->semantic != KILN_SEMANTIC_CUSTOM) {
            cJSON_AddStringToObject(item, "semantic",
                                    kiln_semantic_names.words[parameter->semantic]);
        }
        if (parameter->block) {
            cJSON_AddStringToObject(item, "block", parameter->block);
        }
        cJSON_AddStringToObject(uniforms, parameter->key.text, parameter->uniform);
        additions = additions || parameter->block || (JSON_BIT(parameter->type) & ADDED_TYPES);
    }
    return additions;
}

/* A file outside any graphics folder is named as if it had been copied into one. */
static const char *stage_path(loose_files *files, glsl_stage stage) {
    const tree_file *file = &files->inputs[stage].file;
    const char *path = files->document_paths[stage];
    if (!path) {
        path = path_name(file->path);
        report_add(files->report, CODE_OUTSIDE_GRAPHICS, (place){.file = file->path},
                   "the file is in no graphics folder, so the document names it \"%s\"\n"
                   "copy it into graphics/, or change that path",
                   path);
    }
    if (strpbrk(path, ":\\") || !utf8_valid(path)) {
        report_add(files->report, CODE_INVALID_PATH, (place){.file = file->path},
                   "a document cannot name this file: a path is UTF-8, with no colon or backslash");
    }
    return path;
}

static void write_program(loose_files *files, cJSON *program) {
    cJSON *stages = cJSON_AddObjectToObject(program, "stages");
    cJSON_AddStringToObject(stages, "vertex", stage_path(files, GLSL_VERTEX));
    cJSON_AddStringToObject(stages, "fragment", stage_path(files, GLSL_FRAGMENT));
    cJSON *defines = files->defines.count ? cJSON_AddObjectToObject(program, "defines") : NULL;
    for (uint32_t i = 0; i < files->defines.count; i++) {
        const glsl_macro *macro = &files->defines.items[i];
        cJSON_AddStringToObject(defines, macro->name, macro->value);
    }
}

static cJSON *write_document(loose_files *files, const char *id, const kiln_contract *contract) {
    kiln_arena *arena = &files->arena;
    const char *name = strchr(id, ':') + 1;
    cJSON *root = must(cJSON_CreateObject());
    cJSON_AddStringToObject(root, "asset_class", "shader");
    cJSON *version = cJSON_AddStringToObject(root, "version", "2.0");
    cJSON_AddStringToObject(root, "namespace", arena_slice(arena, id, strcspn(id, ":")));

    cJSON *program = append_object(cJSON_AddArrayToObject(root, "programs"));
    cJSON_AddStringToObject(program, "name", arena_format(arena, "%s-program", name));
    write_program(files, program);

    cJSON *material = append_object(cJSON_AddArrayToObject(root, "materials"));
    cJSON *opengl = must(cJSON_CreateObject());
    cJSON_AddStringToObject(material, "name", name);
    cJSON_AddStringToObject(material, "program", arena_format(arena, "%s-program", id));
    bool new_layout = write_layout(material, opengl, contract->layout);
    cJSON_AddStringToObject(material, "topology", kiln_topology_names.words[contract->topology]);
    bool new_parameters = write_parameters(material, opengl, contract);
    cJSON_AddItemToObject(cJSON_AddObjectToObject(material, "bindings"), "opengl", opengl);
    if (new_layout || new_parameters || files->defines.count) {
        cJSON_SetValuestring(version, "2.0+kiln");
    }
    return root;
}

const char *scaffold_document(loose_files *files, const char *vertex, const char *fragment,
                              const char *id) {
    kiln_program_info program = {0};
    kiln_contract contract;
    kiln_error error;
    if (!loose_link(files, vertex, fragment, &program)) {
        return NULL;
    }
    if (!guess_contract(&files->arena, &program.reflection, &contract, &error)) {
        report_add(files->report, CODE_UNBOUND_UNIFORM, (place){.file = vertex},
                   "no material can draw with this program: %s", error.message);
        return NULL;
    }
    cJSON *root = write_document(files, id, &contract);
    const char *text = json_print(&files->arena, root);
    cJSON_Delete(root);
    return report_failed(files->report) ? NULL : text;
}
