#include "compiler/kinds/sheet/sheet.h"

#include "compiler/kinds/image/image.h"
#include "compiler/kinds/sheet/autotile.h"
#include "compiler/kinds/sheet/clip.h"
#include "compiler/kinds/sheet/details.h"
#include "compiler/kinds/sheet/grid.h"
#include "compiler/kinds/sheet/paging.h"
#include "runtime/assets/contract.h"
#include "runtime/materials/cells.h"

#include <string.h>

#define ENTRY_KEYS                                                                                 \
    "description? texture? texture_options+ filter+ atlas+ shader? pivot? grid views? "            \
    "orientations? animations?"

/* What a document gives to the entries that do not state their own. */
typedef struct inheritance {
    const json *texture;
    image_request *image; /* NULL if `texture` is missing or faulty */
    const json *options_node;
    kiln_image_options options;
    const json *shader;
    kiln_filter filter;
    const char *atlas;
    pivot pivots[2]; /* for sprites, then tilesets */
    profile_set profiles;
} inheritance;

/* ---- Reading ---- */

pivot sheet_read_pivot(const json *node) {
    json_object(node, "x y");
    return (pivot){json_number(json_get(node, "x"), 0, 1, 0),
                   json_number(json_get(node, "y"), 0, 1, 0)};
}

static pivot read_default_pivot(const json *node) {
    json_object(node, "pivot");
    return sheet_read_pivot(json_get(node, "pivot"));
}

static image_request *read_texture(project *project, const document *document, const json *node) {
    tree_file file;
    return project_path(project, document, node, &file) ? project_grid_image(project, file, node)
                                                        : NULL;
}

static inheritance read_inheritance(project *project, const document *document) {
    const json *root = document->root;
    const json *defaults = json_get(root, "defaults");
    json_object(defaults, "sprite tileset");
    inheritance shared = {
        .texture = json_get(root, "texture"),
        .options_node = json_get(root, "texture_options"),
        .shader = json_get(root, "shader"),
        .filter = sheet_read_filter(root, KILN_FILTER_LINEAR),
        .atlas = sheet_read_atlas(document, root, project->atlas ? document->name_space : NULL),
        .pivots = {read_default_pivot(json_get(defaults, "sprite")),
                   read_default_pivot(json_get(defaults, "tileset"))},
        .profiles = profiles_read(project, json_get(root, "animation_profiles")),
    };
    shared.image = read_texture(project, document, shared.texture);
    if (shared.options_node) {
        shared.options = image_options_read(shared.options_node);
    }
    return shared;
}

static void read_image(project *project, asset *entry, const inheritance *shared) {
    const json *texture = json_get(entry->node, "texture");
    image_request *image =
        texture ? read_texture(project, entry->document, texture) : shared->image;
    if (!texture && !shared->texture) {
        json_report_cause(entry->node, entry->document->file.name, CODE_MISSING_PROPERTY,
                          "\"%s\" has no texture; give \"texture\" here, or for the whole document",
                          entry->node->key);
    }
    const json *own = json_get(entry->node, "texture_options");
    kiln_image_options options = own ? image_options_read(own) : shared->options;
    const json *stated = own ? own : shared->options_node;
    if (!image) {
        return;
    }
    entry->sheet->image = image->id;
    if (json_valid(stated)) {
        image_request_set_options(project, image, options, stated);
    }
    if (json_valid(json_get(entry->node, "grid"))) {
        *list_add(&project->arena, &image->sheets) = entry;
    }
}

/* All but the clips. */
static void read_entry(project *project, asset *entry, inheritance *shared) {
    const json *node = entry->node;
    kiln_sheet_info *sheet = entry->sheet;
    sheet_details *details = entry->details;
    if (!json_object(node, sheet->tileset ? ENTRY_KEYS " autotiles?"
                                          : ENTRY_KEYS " animation_profile?")) {
        return;
    }
    sheet->description = json_text(json_get(node, "description"));
    sheet->grid = grid_read(json_get(node, "grid"));
    read_image(project, entry, shared);
    const json *shader = json_get(node, "shader");
    details->shader = shader ? shader : shared->shader;
    details->atlas = sheet_read_atlas(entry->document, node, shared->atlas);
    sheet->filter = sheet_read_filter(node, shared->filter);
    const json *own_pivot = json_get(node, "pivot");
    pivot origin = own_pivot ? sheet_read_pivot(own_pivot) : shared->pivots[sheet->tileset];
    sheet->pivot_x = (float)origin.x;
    sheet->pivot_y = (float)origin.y;
    grid_read_views(project, sheet, json_get(node, "views"));
    grid_read_orientations(project, sheet, json_get(node, "orientations"));
    if (sheet->tileset) {
        autotiles_read(project, sheet, json_get(node, "autotiles"));
    } else {
        details->profile =
            profiles_use(&shared->profiles, json_get(node, "animation_profile"), &sheet->grid);
    }
}

static void read_entries(project *project, const document *document, const char *key,
                         inheritance *shared) {
    JSON_EACH(node, json_map(json_get(document->root, key), 1)) {
        asset *entry =
            project_declare(project, document, KILN_KIND_SHEET, json_key_name(node), node);
        entry->sheet->tileset = strcmp(key, "tilesets") == 0;
        entry->details = arena_new(&project->arena, sheet_details, 1);
        read_entry(project, entry, shared);
    }
}

void sheet_document_read(project *project, const document *document) {
    const json *root = document->root;
    json_object(root, DOCUMENT_KEYS " namespace texture? texture_options+ filter+ atlas+ shader? "
                                    "defaults animation_profiles? sprites? tilesets?");
    if (!json_get(root, "$schema")) {
        json_report(
            root, CODE_MISSING_SCHEMA,
            "the document has no \"$schema\", which the format's published schema requires\n"
            "with the path of sprite-tileset.schema.json there, an editor checks as you type");
    }
    if (!json_get(root, "sprites") && !json_get(root, "tilesets")) {
        json_report(root, CODE_MISSING_PROPERTY,
                    "the document needs \"sprites\", \"tilesets\" or both");
    }
    inheritance shared = read_inheritance(project, document);
    const asset_list *sheets = &project->assets[KILN_KIND_SHEET];
    uint32_t first = sheets->count;
    read_entries(project, document, "sprites", &shared);
    read_entries(project, document, "tilesets", &shared);

    /* Only now is it known whether the profiles may be expanded. */
    bool expand = shared.profiles.frame_count <= PROFILE_MAX_FRAMES;
    for (uint32_t i = first; i < sheets->count; i++) {
        asset *entry = sheets->items[i];
        sheet_details *details = entry->details;
        details->clip_nodes =
            clips_read(project, entry->sheet, entry->node, expand ? details->profile : NULL);
    }
}

const json *sheet_clip_node(const asset *sheet, const kiln_clip *clip) {
    const sheet_details *details = sheet->details;
    return details->clip_nodes[clip - sheet->sheet->clips];
}

/* ---- Materials ---- */

/* Whether what the material says under `key` can be relied on. */
static bool states(const asset *material, const char *key) {
    return json_valid(json_get(material->node, key));
}

/* What version 2.0 asks. */
static const char *plain_material_needs(project *project, const asset *material) {
    const kiln_contract *contract = &material->material->contract;
    bool wrong_layout =
        states(material, "vertex_layout") &&
        !kiln_layout_equal(contract->layout, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2));
    bool wrong_topology =
        states(material, "topology") && contract->topology != KILN_TOPOLOGY_TRIANGLE_STRIP;
    if (!wrong_layout && !wrong_topology) {
        return NULL;
    }
    return arena_format(&project->arena, "%s%s%s",
                        wrong_layout ? "the vertex layout \"position3_uv2\"" : "",
                        wrong_layout && wrong_topology ? " and " : "",
                        wrong_topology ? "the topology \"triangle_strip\"" : "");
}

const char *sheet_material_needs(project *project, const asset *material) {
    if (material->node && !material->node->document->additions) {
        return plain_material_needs(project, material);
    }
    if (material->material->pass_count > 0) {
        return "stages of its own, and no \"passes\"";
    }
    kiln_error error;
    return (material->node && !json_valid(material->node)) ||
                   kiln_quads_check(&material->material->contract, &error)
               ? NULL
               : arena_format(&project->arena, "other inputs: %s", error.message);
}

static const asset *resolve_material(project *project, const json *reference) {
    const asset *material = project_refer(project, reference, KILN_KIND_MATERIAL);
    const char *needs = material ? sheet_material_needs(project, material) : NULL;
    if (needs) {
        json_report_cause(reference, material->id.text, CODE_UNFIT_MATERIAL,
                          "the material \"%s\" cannot draw cells: it needs %s", material->id.text,
                          needs);
    }
    return needs ? NULL : material;
}

void sheets_resolve(project *project) {
    const asset_list *sheets = &project->assets[KILN_KIND_SHEET];
    const document *current = NULL;
    const json *shared = NULL;
    const asset *shared_material = NULL;
    for (uint32_t i = 0; i < sheets->count; i++) {
        asset *entry = sheets->items[i];
        if (entry->document != current) {
            current = entry->document;
            shared = json_get(current->root, "shader");
            shared_material = resolve_material(project, shared);
        }
        sheet_details *details = entry->details;
        details->material = details->shader == shared ? shared_material
                                                      : resolve_material(project, details->shader);
        if (details->material) {
            entry->sheet->material = details->material->id;
        }
    }
}

/* ---- Images ---- */

bool sheet_sampling(const asset *sheet, const kiln_sampling **policy) {
    const sheet_details *details = sheet->details;
    *policy = NULL;
    if (!details->shader) {
        return true;
    }
    if (!details->material || (details->material->node && !json_valid(details->material->node))) {
        return false;
    }
    const kiln_material_info *material = details->material->material;
    uint32_t image = kiln_quads_find_image(&material->contract);
    const kiln_parameter *parameter =
        image == KILN_NO_IMAGE ? NULL : &material->contract.parameters[image];
    for (uint32_t i = 0; parameter && i < material->policy_count; i++) {
        if (material->policies[i].key.hash == parameter->key.hash) {
            *policy = &material->policies[i].sampling;
        }
    }
    return parameter != NULL;
}
