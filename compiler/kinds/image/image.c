#include "compiler/kinds/image/image.h"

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

static void read_faces(project *project, const document *document, const json *node,
                       cube_request *cube) {
    static const char *const keys[CUBE_FACE_COUNT] = {"positive_x", "negative_x", "positive_y",
                                                      "negative_y", "positive_z", "negative_z"};
    if (!json_object(node, "positive_x negative_x positive_y negative_y positive_z negative_z")) {
        return;
    }
    for (int face = 0; face < CUBE_FACE_COUNT; face++) {
        const json *path = json_get(node, keys[face]);
        tree_file file;
        if (project_path(project, document, path, &file)) {
            cube->faces[face] =
                (image_request){.id = kiln_id_of(file.name), .path = file.path, .node = path};
        }
    }
}

static void read_cube(project *project, const document *document, const json *node) {
    const char *name = json_key_name(node);
    if (!json_object(node, "description? faces texture_options?")) {
        return;
    }
    json_text(json_get(node, "description"));
    cube_request *cube = arena_new(&project->arena, cube_request, 1);
    cube->node = node;
    cube->options = image_options_read(json_get(node, "texture_options"));
    if (cube->options.extrude) {
        json_report(json_get(json_get(node, "texture_options"), "extrude"),
                    CODE_CONFLICTING_OPTIONS, "a cube has no grid to extrude");
    }
    read_faces(project, document, json_get(node, "faces"), cube);
    if (name && document->name_space) {
        const char *id = arena_format(&project->arena, "%s:%s", document->name_space, name);
        cube->id = project_id(project, id, node);
        const cube_request *other = project_find_cube(project, cube->id);
        if (other) {
            json_report_key(node, CODE_DUPLICATE_ID, "the cube \"%s\" is already declared at %s",
                            cube->id.text, json_where(&project->arena, other->node));
        }
    }
    *list_add(&project->arena, &project->cubes) = cube;
}

const cube_request *project_find_cube(const project *project, kiln_id id) {
    for (uint32_t i = 0; i < project->cubes.count; i++) {
        if (project->cubes.items[i]->id.hash == id.hash) {
            return project->cubes.items[i];
        }
    }
    return NULL;
}

void image_document_read(project *project, const document *document) {
    const json *root = document->root;
    json_object(root, DOCUMENT_KEYS " namespace images? cubes?");
    if (!json_get(root, "images") && !json_get(root, "cubes")) {
        json_report(root, CODE_MISSING_PROPERTY,
                    "an image document needs \"images\", \"cubes\" or both");
    }
    JSON_EACH(member, json_map(json_get(root, "images"), 1)) {
        kiln_image_options options = image_options_read(member);
        tree_file file;
        if (project_key_path(project, document, member, &file)) {
            image_request_set_options(project, project_image(project, file, member), options,
                                      member);
        }
    }
    JSON_EACH(member, json_map(json_get(root, "cubes"), 1)) {
        read_cube(project, document, member);
    }
}
