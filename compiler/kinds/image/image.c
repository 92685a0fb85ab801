#include "compiler/kinds/image/image.h"

#include "compiler/kinds/image/stack.h"

static uint32_t read_extrude(const json *node) {
    uint32_t border = json_uint(node, 1, KILN_MAX_EXTRUDE);
    if (border & (border - 1)) {
        json_report(node, CODE_INVALID_VALUE,
                    "a border of %u pixels is not allowed; use 1, 2, 4, 8, 16, 32 or 64\n"
                    "each doubling allows one more mip level",
                    border);
        return 0;
    }
    return border;
}

static kiln_bleed read_bleed(const json *node) {
    return !node                    ? KILN_BLEED_DEFAULT
           : json_bool(node, false) ? KILN_BLEED_ALWAYS
                                    : KILN_BLEED_NEVER;
}

static void refuse_pair(const json *node, const char *key, const char *other, const char *reason) {
    json_report(json_get(node, key), CODE_CONFLICTING_OPTIONS, "\"%s\" cannot go with %s: %s", key,
                other, reason);
}

kiln_image_options image_options_read(const json *node) {
    if (!json_object(node, "premultiply? bleed? mipmaps? linear_light? color_space? extrude?")) {
        return (kiln_image_options){0};
    }
    kiln_image_options options = {
        .premultiply = json_bool(json_get(node, "premultiply"), false),
        .bleed = read_bleed(json_get(node, "bleed")),
        .no_mipmaps = !json_bool(json_get(node, "mipmaps"), true),
        .linear_light = json_bool(json_get(node, "linear_light"), false),
        .color_space = json_enum(json_get(node, "color_space"), &kiln_color_space_names),
        .extrude = read_extrude(json_get(node, "extrude")),
    };
    if (options.bleed == KILN_BLEED_ALWAYS && options.premultiply) {
        refuse_pair(node, "bleed", "\"premultiply\"", "that makes transparent pixels black again");
    }
    if (options.linear_light && options.no_mipmaps) {
        refuse_pair(node, "linear_light", "\"mipmaps\": false", "it says how mips are averaged");
    }
    if (options.linear_light && options.color_space == KILN_COLOR_LINEAR) {
        refuse_pair(node, "linear_light", "\"color_space\": \"linear\"",
                    "it converts from sRGB, and these values are linear already");
    }
    return options;
}

static uint8_t options_stated(const json *node) {
    return (json_get(node, "premultiply") ? KILN_OPTION_PREMULTIPLY : 0) |
           (json_get(node, "mipmaps") ? KILN_OPTION_MIPMAPS : 0) |
           (json_get(node, "linear_light") ? KILN_OPTION_LINEAR_LIGHT : 0) |
           (json_get(node, "bleed") ? KILN_OPTION_BLEED : 0) |
           (json_get(node, "color_space") ? KILN_OPTION_COLOR_SPACE : 0) |
           (json_get(node, "extrude") ? KILN_OPTION_EXTRUDE : 0);
}

void image_request_set_options(project *project, image_request *request, kiln_image_options options,
                               const json *where) {
    if (!json_valid(where)) {
        return;
    }
    request->stated |= options_stated(where);
    if (!request->options_node) {
        request->options = options;
        request->options_node = where;
    }
    /* Whoever leaves `bleed` out has no view on it. */
    options.bleed = options.bleed ? options.bleed : request->options.bleed;
    request->options.bleed = request->options.bleed ? request->options.bleed : options.bleed;
    if (kiln_image_options_key(&options) != kiln_image_options_key(&request->options)) {
        json_report(where, CODE_CONFLICTING_OPTIONS,
                    "these options for \"%s\" differ from those at %s\n"
                    "an image is baked once: state the same options, or state them in one place",
                    request->id.text, json_where(&project->arena, request->options_node));
    }
}

void image_document_read(project *project, const document *document) {
    const json *root = document->root;
    json_object(root, DOCUMENT_KEYS " namespace images? cubes? arrays? volumes?");
    if (!stacks_read(project, document) && !json_get(root, "images")) {
        json_report(root, CODE_MISSING_PROPERTY,
                    "an image document needs \"images\", \"cubes\", \"arrays\" or \"volumes\"");
    }
    JSON_EACH(member, json_map(json_get(root, "images"), 1)) {
        kiln_image_options options = image_options_read(member);
        tree_file file;
        if (project_key_path(project, document, member, &file)) {
            image_request_set_options(project, project_image(project, file, member), options,
                                      member);
        }
    }
}
