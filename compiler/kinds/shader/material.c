#include "compiler/kinds/shader/material.h"

#include "compiler/kinds/shader/contract.h"
#include "compiler/kinds/shader/literal.h"
#include "compiler/kinds/shader/state.h"
#include "runtime/assets/contract.h"

#include <string.h>

typedef struct material_reader {
    project *project;
    const document *document;
    const json *node;
    kiln_material_info *material;
    bool lacks_keys; /* that its program would have given, had it linked */
} material_reader;

/* The order of a map's members must not show in the catalogue. This sorts structs that start with
 * their key. */
static int compare_keys(const void *a, const void *b) {
    return strcmp(((const kiln_id *)a)->text, ((const kiln_id *)b)->text);
}

static int compare_backends(const void *a, const void *b) {
    return strcmp(((const kiln_backend_payload *)a)->backend,
                  ((const kiln_backend_payload *)b)->backend);
}

static const kiln_parameter *refer(const material_reader *reader, const json *member) {
    if (reader->lacks_keys &&
        !kiln_contract_find(&reader->material->contract, kiln_id_of(member->key), NULL)) {
        return NULL;
    }
    return contract_refer(reader->project, reader->node, &reader->material->contract, member);
}

static const kiln_parameter *refer_to_sampler(const material_reader *reader, const json *member) {
    const kiln_parameter *parameter = refer(reader, member);
    kiln_error error;
    if (parameter && !kiln_sampler_check(parameter, &error)) {
        json_report_key(member, CODE_INVALID_PARAMETER, "%s", error.message);
        return NULL;
    }
    return parameter;
}

static void read_defaults(const material_reader *reader) {
    LIST(kiln_argument) defaults = {0};
    JSON_EACH(member, json_map(json_get(reader->node, "defaults"), 0)) {
        const kiln_parameter *parameter = refer(reader, member);
        kiln_value value = literal_read(member, parameter ? parameter->type : KILN_TYPE_NONE);
        kiln_error error;
        if (!parameter || value.type == KILN_TYPE_NONE) {
            continue;
        }
        if (!kiln_value_check(parameter, &value, &error)) {
            json_report_key(member, CODE_INVALID_PARAMETER, "%s", error.message);
        }
        *list_add(&reader->project->arena, &defaults) = (kiln_argument){parameter->key, value};
    }
    list_sort(&defaults, compare_keys);
    reader->material->defaults = defaults.items;
    reader->material->default_count = defaults.count;
}

static void read_policies(const material_reader *reader) {
    LIST(kiln_sampling_policy) policies = {0};
    JSON_EACH(member, json_map(json_get(reader->node, "sampling"), 0)) {
        const kiln_parameter *parameter = refer_to_sampler(reader, member);
        kiln_sampling sampling = sampling_read(member);
        if (parameter) {
            *list_add(&reader->project->arena, &policies) =
                (kiln_sampling_policy){parameter->key, sampling};
        }
    }
    list_sort(&policies, compare_keys);
    reader->material->policies = policies.items;
    reader->material->policy_count = policies.count;
}

/* A shader-only build bakes no image, and leaves it to the catalogue that it is layered over. */
static kiln_id read_image_path(const material_reader *reader, const json *node) {
    tree_file file;
    if (!project_path(reader->project, reader->document, node, &file)) {
        return (kiln_id){0};
    }
    return reader->project->shaders_only ? kiln_id_of(file.name)
                                         : project_image(reader->project, file, node)->id;
}

/* A path for a flat image, and otherwise an ID. */
static kiln_id read_image(const material_reader *reader, kiln_type type, const json *node) {
    if (type == KILN_TYPE_SAMPLER2D) {
        return read_image_path(reader, node);
    }
    if (type == KILN_TYPE_SAMPLER_CUBE ||
        type == KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, KILN_TEXTURE_3D) ||
        type == KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, KILN_TEXTURE_2D_ARRAY)) {
        return json_id(node);
    }
    json_report(node, CODE_INVALID_VALUE,
                "no baked image fits a %s\nleave it out here, and have the game give it a texture",
                kiln_type_glsl(type).text);
    return (kiln_id){0};
}

static void read_images(const material_reader *reader) {
    LIST(kiln_default_image) images = {0};
    JSON_EACH(member, json_map(json_get(reader->node, "images"), 0)) {
        const kiln_parameter *parameter = refer_to_sampler(reader, member);
        if (!parameter) {
            continue;
        }
        kiln_id image = read_image(reader, parameter->type, member);
        if (image.hash) {
            *list_add(&reader->project->arena, &images) =
                (kiln_default_image){parameter->key, image};
        }
    }
    list_sort(&images, compare_keys);
    reader->material->images = images.items;
    reader->material->image_count = images.count;
}

static void read_other_bindings(const material_reader *reader) {
    kiln_arena *arena = &reader->project->arena;
    const json *bindings = json_get(reader->node, "bindings");
    LIST(kiln_backend_payload) payloads = {0};
    JSON_EACH(member, bindings && cJSON_IsObject(bindings->value) ? bindings : NULL) {
        if (!member->key[0]) {
            json_report_key(member, CODE_WRONG_LENGTH, "a backend's name may not be empty");
        }
        if (strcmp(member->key, "opengl") != 0 && json_map(member, 0)) {
            char *text = must(cJSON_PrintUnformatted(member->value));
            *list_add(arena, &payloads) =
                (kiln_backend_payload){member->key, arena_text(arena, text)};
            cJSON_free(text);
        }
    }
    list_sort(&payloads, compare_backends);
    reader->material->payloads = payloads.items;
    reader->material->payload_count = payloads.count;
}

static void read_values(const material_reader *reader) {
    read_defaults(reader);
    read_policies(reader);
    read_images(reader);
    read_other_bindings(reader);
}

void material_read_values(project *project, const document *document, const json *node,
                          kiln_material_info *material) {
    read_values(&(material_reader){project, document, node, material, false});
}

void material_read(project *project, const asset *material, const kiln_program_info *program) {
    const json *node = material->node;
    material->material->contract = contract_read(project, node, program);
    read_values(&(material_reader){project, material->document, node, material->material,
                                   node->document->additions && !program});
}
