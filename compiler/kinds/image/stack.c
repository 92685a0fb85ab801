#include "compiler/kinds/image/stack.h"

#include "compiler/kinds/image/image.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/checked.h"

/* ---- Reading ---- */

typedef struct stack_class {
    const char *member;
    const char *keys;
    kiln_image_info shape;
} stack_class;

#define LAYERED_KEYS "description? layers? image? columns? rows? texture_options?"

static const stack_class classes[] = {
    {"cubes", "description? faces texture_options?", {.cube = true}},
    {"arrays", LAYERED_KEYS, {.layer_count = 1}},
    {"volumes", LAYERED_KEYS " bottom_up?", {.layer_count = 1, .volume = true}},
};

static void add_file(project *project, const document *document, const json *path,
                     stack_request *stack) {
    image_request *added = list_add(&project->arena, &stack->files);
    *added = (image_request){0};
    tree_file file;
    if (project_path(project, document, path, &file)) {
        *added = (image_request){.id = kiln_id_of(file.name), .path = file.path, .node = path};
    }
}

static void read_faces(project *project, const document *document, stack_request *cube) {
    static const char *const keys[] = {"positive_x", "negative_x", "positive_y",
                                       "negative_y", "positive_z", "negative_z"};
    const json *node = json_get(cube->node, "faces");
    if (json_object(node, "positive_x negative_x positive_y negative_y positive_z negative_z")) {
        for (size_t face = 0; face < KILN_COUNT(keys); face++) {
            add_file(project, document, json_get(node, keys[face]), cube);
        }
    }
}

static void read_layers(project *project, const document *document, stack_request *stack) {
    const json *node = stack->node;
    const json *layers = json_get(node, "layers");
    const json *columns = json_get(node, "columns");
    const json *rows = json_get(node, "rows");
    stack->grid = json_get(node, "image");
    stack->columns = json_uint(columns, 1, KILN_MAX_IMAGE_LAYERS);
    stack->rows = json_uint(rows, 1, KILN_MAX_IMAGE_LAYERS);
    stack->bottom_up = json_bool(json_get(node, "bottom_up"), false);
    if (!layers && !stack->grid) {
        json_report(node, CODE_MISSING_PROPERTY, "%s needs \"layers\" or \"image\"",
                    kiln_image_noun(&stack->shape));
    } else if (!layers) {
        add_file(project, document, stack->grid, stack);
    } else if (stack->grid || columns || rows) {
        json_report(layers, CODE_CONFLICTING_OPTIONS,
                    "\"layers\" cannot go with \"image\", \"columns\" or \"rows\", which cut one "
                    "file into layers");
    } else {
        JSON_EACH(path, json_array(layers, 1, KILN_MAX_IMAGE_LAYERS)) {
            add_file(project, document, path, stack);
        }
    }
}

static void read_options(stack_request *stack) {
    const json *node = json_get(stack->node, "texture_options");
    stack->options = image_options_read(node);
    if (stack->options.extrude) {
        json_report(json_get(node, "extrude"), CODE_CONFLICTING_OPTIONS,
                    "%s has no grid to extrude", kiln_image_noun(&stack->shape));
    }
    /* Most volumes are tables of colours, where a mip would be picked at every edge of a picture.
     */
    if (stack->shape.volume && !json_get(node, "mipmaps") && !stack->options.linear_light) {
        stack->options.no_mipmaps = true;
    }
}

static void read_stack(project *project, const document *document, const json *node,
                       const stack_class *class) {
    const char *name = json_key_name(node);
    if (!json_object(node, class->keys)) {
        return;
    }
    json_text(json_get(node, "description"));
    stack_request *stack = arena_new(&project->arena, stack_request, 1);
    *stack = (stack_request){.shape = class->shape, .node = node};
    read_options(stack);
    (stack->shape.cube ? read_faces : read_layers)(project, document, stack);
    if (name && document->name_space) {
        const char *id = arena_format(&project->arena, "%s:%s", document->name_space, name);
        stack->shape.id = project_id(project, id, node);
        const stack_request *other = project_find_stack(project, stack->shape.id);
        if (other) {
            json_report_key(node, CODE_DUPLICATE_ID, "\"%s\" is already declared as %s at %s", id,
                            kiln_image_noun(&other->shape),
                            json_where(&project->arena, other->node));
        }
    }
    *list_add(&project->arena, &project->stacks) = stack;
}

bool stacks_read(project *project, const document *document) {
    bool found = false;
    for (size_t i = 0; i < KILN_COUNT(classes); i++) {
        const json *map = json_get(document->root, classes[i].member);
        found = found || map;
        JSON_EACH(member, json_map(map, 1)) {
            read_stack(project, document, member, &classes[i]);
        }
    }
    return found;
}

const stack_request *project_find_stack(const project *project, kiln_id id) {
    for (uint32_t i = 0; i < project->stacks.count; i++) {
        if (project->stacks.items[i]->shape.id.hash == id.hash) {
            return project->stacks.items[i];
        }
    }
    return NULL;
}

/* ---- Measuring ---- */

static bool measure_files(stack_request *stack) {
    bool cube = stack->shape.cube;
    report_code code = cube ? CODE_INVALID_CUBE : CODE_INVALID_LAYERS;
    const image_request *first = NULL;
    uint32_t good = 0;
    for (uint32_t i = 0; i < stack->files.count; i++) {
        const image_request *file = &stack->files.items[i];
        if (cube && file->width != file->height) {
            json_report(file->node, code, "\"%s\" is %u x %u pixels; a cube's face is square",
                        file->id.text, file->width, file->height);
        } else if (file->width && first &&
                   (file->width != first->width || file->height != first->height)) {
            json_report(file->node, code,
                        "\"%s\" is %u x %u pixels and \"%s\" is %u x %u; %s's %s have one size",
                        file->id.text, file->width, file->height, first->id.text, first->width,
                        first->height, kiln_image_noun(&stack->shape), cube ? "faces" : "layers");
        } else if (file->width) {
            first = first ? first : file;
            good++;
        }
    }
    if (!first || good < stack->files.count) {
        return false;
    }
    stack->shape.width = first->width;
    stack->shape.height = first->height;
    stack->shape.layer_count = cube ? 0 : good;
    return true;
}

/* The side of the squares that a picture evidently holds: N of N by N for a volume, or else a strip
 * of several. 0 if it is neither. */
static uint32_t guess_side(const image_request *file, bool volume) {
    uint64_t area = (uint64_t)file->width * file->height;
    uint32_t side = 1;
    while ((uint64_t)side * side * side < area) {
        side++;
    }
    if (volume && (uint64_t)side * side * side == area && file->width % side == 0 &&
        file->height % side == 0) {
        return side;
    }
    side = file->width < file->height ? file->width : file->height;
    return file->width != file->height && area % ((uint64_t)side * side) == 0 ? side : 0;
}

static bool measure_grid(kiln_arena *arena, stack_request *stack) {
    image_request *file = stack->files.items;
    if (!file || !file->width || !json_valid(stack->node)) {
        return false;
    }
    uint32_t columns = stack->columns ? stack->columns : 1;
    uint32_t rows = stack->rows ? stack->rows : 1;
    if (!stack->columns && !stack->rows) {
        uint32_t side = guess_side(file, stack->shape.volume);
        if (side == 0) {
            json_report(stack->grid, CODE_INVALID_LAYERS,
                        "\"%s\" is %u x %u pixels, which is no strip of squares\n"
                        "give its \"columns\" and \"rows\"",
                        file->id.text, file->width, file->height);
            return false;
        }
        columns = file->width / side;
        rows = file->height / side;
    }
    if (file->width % columns != 0 || file->height % rows != 0) {
        json_report(json_get(stack->node, file->width % columns ? "columns" : "rows"),
                    CODE_INVALID_LAYERS,
                    "\"%s\" is %u x %u pixels, which do not divide into %u x %u equal layers",
                    file->id.text, file->width, file->height, columns, rows);
        return false;
    }
    stack->shape.width = file->width / columns;
    stack->shape.height = file->height / rows;
    stack->shape.layer_count = columns * rows;
    file->grids.count = 0;
    *list_add(arena, &file->grids) = (kiln_grid){.frame_width = stack->shape.width,
                                                 .frame_height = stack->shape.height,
                                                 .rows = rows,
                                                 .columns = columns};
    return true;
}

bool stack_measure(kiln_arena *arena, stack_request *stack) {
    if (!(stack->grid ? measure_grid(arena, stack) : measure_files(stack))) {
        return false;
    }
    const kiln_image_info *shape = &stack->shape;
    if (shape->layer_count > KILN_MAX_IMAGE_LAYERS ||
        (uint64_t)shape->width * shape->height * shape->layer_count > KILN_MAX_LAYERED_PIXELS) {
        json_report(stack->node, CODE_LIMIT,
                    "%u layers of %u x %u pixels are past the limit of %d layers, or of as many "
                    "pixels as %d x %d",
                    shape->layer_count, shape->width, shape->height, KILN_MAX_IMAGE_LAYERS,
                    KILN_MAX_IMAGE_SIDE, KILN_MAX_IMAGE_SIDE);
        return false;
    }
    return json_valid(stack->node) && shape->id.text;
}
