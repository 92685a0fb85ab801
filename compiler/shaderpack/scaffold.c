#include "compiler/shaderpack/scaffold.h"

#include "compiler/json/build.h"
#include "compiler/json/print.h"
#include "compiler/kinds/shader/contract.h"
#include "compiler/kinds/shader/literal.h"
#include "compiler/shaderpack/guess.h"
#include "compiler/support/path.h"
#include "runtime/assets/contract.h"

#include <string.h>

/* Each of the next two returns whether it wrote an addition of "2.0+kiln". */
static bool write_layout(cJSON *material, cJSON *opengl, kiln_layout layout) {
    for (kiln_standard_layout standard = 0; standard < kiln_layout_names.count; standard++) {
        if (kiln_layout_equal(layout, kiln_layout_of(standard))) {
            json_add_text(material, "vertex_layout", kiln_layout_names.words[standard]);
            cJSON *names = json_add_object(opengl, "attributes");
            for (uint32_t i = 0; i < layout.attribute_count; i++) {
                json_add_text(names, attribute_role(standard, i), layout.attributes[i].name);
            }
            return standard == KILN_LAYOUT_POSITION3_NORMAL3_UV2;
        }
    }
    cJSON *list = json_add_array(material, "vertex_layout");
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        const kiln_attribute *attribute = &layout.attributes[i];
        cJSON *item = json_add_object(list, NULL);
        json_add_text(item, "input", attribute->name);
        json_add_number(item, "components", attribute->count);
        json_add_text(item, "type", kiln_component_names.words[attribute->component]);
        if (attribute->columns) {
            json_add_number(item, "columns", attribute->columns);
        }
        if (attribute->array_size) {
            json_add_number(item, "array_size", attribute->array_size);
        }
        if (attribute->per_instance) {
            json_add(item, "per_instance", cJSON_CreateTrue());
        }
    }
    return true;
}

static bool write_parameters(cJSON *material, cJSON *opengl, const kiln_contract *contract) {
    cJSON *list = json_add_array(material, "parameters");
    cJSON *uniforms = json_add_object(opengl, "parameters");
    bool additions = false;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        cJSON *item = json_add_object(list, NULL);
        json_add_text(item, "key", parameter->key.text);
        json_add_text(item, "type", kiln_type_name(parameter->type).text);
        if (parameter->semantic != KILN_SEMANTIC_CUSTOM) {
            json_add_text(item, "semantic", kiln_semantic_names.words[parameter->semantic]);
        }
        json_add_text(item, "block", parameter->block);
        json_add_text(uniforms, parameter->key.text, parameter->uniform);
        additions = additions || parameter->block || literal_is_addition(parameter->type) ||
                    strchr(parameter->uniform, '[');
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
    if (!path_fits_a_document(path)) {
        report_add(files->report, CODE_INVALID_PATH, (place){.file = file->path},
                   "a document cannot name this file: a path is UTF-8, with no colon or backslash");
    }
    return path;
}

static void write_program(loose_files *files, cJSON *program) {
    cJSON *stages = json_add_object(program, "stages");
    json_add_text(stages, "vertex", stage_path(files, GLSL_VERTEX));
    json_add_text(stages, "fragment", stage_path(files, GLSL_FRAGMENT));
    cJSON *defines = files->defines.count ? json_add_object(program, "defines") : NULL;
    for (uint32_t i = 0; i < files->defines.count; i++) {
        const glsl_macro *macro = &files->defines.items[i];
        json_add_text(defines, macro->name, macro->value);
    }
}

static cJSON *write_document(loose_files *files, const char *id, const kiln_contract *contract) {
    kiln_arena *arena = &files->arena;
    const char *name = strchr(id, ':') + 1;
    cJSON *root = must(cJSON_CreateObject());
    json_add_text(root, "asset_class", "shader");
    cJSON *version = json_add_text(root, "version", "2.0");
    json_add_text(root, "namespace", arena_slice(arena, id, strcspn(id, ":")));

    cJSON *program = json_add_object(json_add_array(root, "programs"), NULL);
    json_add_text(program, "name", arena_format(arena, "%s-program", name));
    write_program(files, program);

    cJSON *material = json_add_object(json_add_array(root, "materials"), NULL);
    cJSON *opengl = must(cJSON_CreateObject());
    json_add_text(material, "name", name);
    json_add_text(material, "program", arena_format(arena, "%s-program", id));
    bool new_layout = write_layout(material, opengl, contract->layout);
    json_add_text(material, "topology", kiln_topology_names.words[contract->topology]);
    bool new_parameters = write_parameters(material, opengl, contract);
    json_add(json_add_object(material, "bindings"), "opengl", opengl);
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
