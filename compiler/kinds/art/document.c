#include "compiler/kinds/art/document.h"

#include "compiler/kinds/art/search.h"
#include "compiler/kinds/image/image.h"
#include "compiler/kinds/sheet/paging.h"
#include "compiler/kinds/sheet/sheet.h"

#include <string.h>

#define SETTINGS_KEYS "filter? shader? pivot? atlas? texture_options?"

static art_settings read_settings(project *project, const document *document, const json *node,
                                  art_settings settings) {
    settings.filter = sheet_read_filter(node, settings.filter);
    settings.atlas = sheet_read_atlas(document, node, settings.atlas);
    if (json_get(node, "shader")) {
        settings.shader = json_get(node, "shader");
        json_id(settings.shader);
    }
    if (json_get(node, "pivot")) {
        pivot *stated = arena_new(&project->arena, pivot, 1);
        *stated = sheet_read_pivot(json_get(node, "pivot"));
        settings.pivot = stated;
    }
    if (json_get(node, "texture_options")) {
        settings.options_node = json_get(node, "texture_options");
        settings.options = image_options_read(settings.options_node);
    }
    return settings;
}

static void read_layers(kiln_arena *arena, const json *node, art_options *options) {
    LIST(const char *) layers = {0};
    JSON_EACH(item, json_array(node, 1, UINT32_MAX)) {
        *list_add(arena, &layers) = json_text(item);
    }
    options->layers = layers.items;
    options->layer_count = layers.count;
    options->layers_at = node;
}

static void check_clip_name(kiln_arena *arena, const json *member) {
    const char *slash = strchr(member->key, '/');
    if (!slash) {
        json_key_name(member);
    } else if (!name_valid(arena_slice(arena, member->key, (size_t)(slash - member->key))) ||
               !name_valid(slash + 1)) {
        json_report_key(member, CODE_INVALID_NAME,
                        "\"%s\" is neither a clip's name nor SPRITE/CLIP", member->key);
    }
}

static void read_clips(kiln_arena *arena, const json *node, art_options *options) {
    LIST(art_timing) timings = {0};
    JSON_EACH(member, json_map(node, 1)) {
        check_clip_name(arena, member);
        json_object(member, "loop? duration_ms?");
        const json *loop = json_get(member, "loop");
        *list_add(arena, &timings) = (art_timing){
            .clip = member->key,
            .looping = !loop                    ? ART_AS_IN_SOURCE
                       : json_bool(loop, false) ? ART_LOOP
                                                : ART_ONCE,
            .duration_ms = json_uint(json_get(member, "duration_ms"), 1, UINT32_MAX),
        };
    }
    options->timings = timings.items;
    options->timing_count = timings.count;
}

static bool read_path(art_source *source) {
    const json *file = json_get(source->node, "file");
    const json *folder = json_get(source->node, "folder");
    if (!file && !folder) {
        json_report(source->node, CODE_MISSING_PROPERTY, "a source needs \"file\" or \"folder\"");
    } else if (file && folder) {
        json_report_key(folder, CODE_UNKNOWN_PROPERTY,
                        "a source has \"file\" or \"folder\", and not both");
    }
    source->path = file ? file : folder;
    source->loose = !file;
    return json_text(source->path) != NULL;
}

/* False has been reported. */
static bool read_source(project *project, art_source *source) {
    const json *node = source->node;
    if (!json_object(node, "file? folder? exclude? name? layers? clips? " SETTINGS_KEYS)) {
        return false;
    }
    source->settings = read_settings(project, source->document, node, source->settings);
    source->options = (art_options){.tree = project->tree,
                                    .name = json_name(json_get(node, "name")),
                                    .pivot = source->settings.pivot};
    read_layers(&project->arena, json_get(node, "layers"), &source->options);
    read_clips(&project->arena, json_get(node, "clips"), &source->options);
    return read_path(source) && art_source_search(project, source) && json_valid(node);
}

void art_document_read(project *project, const document *document) {
    const json *root = document->root;
    json_object(root, DOCUMENT_KEYS " namespace sources " SETTINGS_KEYS);
    art_settings shared =
        read_settings(project, document, root, (art_settings){.atlas = document->name_space});
    JSON_EACH(node, json_array(json_get(root, "sources"), 1, UINT32_MAX)) {
        art_source *source = arena_new(&project->arena, art_source, 1);
        *source = (art_source){.document = document, .node = node, .settings = shared};
        if (read_source(project, source)) {
            *list_add(&project->arena, &project->art_sources) = source;
        }
    }
    if (!json_valid(root)) {
        project_mark_incomplete(project, KILN_KIND_SHEET, document->name_space);
    }
}
