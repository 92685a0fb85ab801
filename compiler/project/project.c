#include "compiler/project/project.h"

#include "compiler/project/bases.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"

#include <stdlib.h>
#include <string.h>

/* Each info starts with its kiln_id. */
static size_t info_size(kiln_kind kind) {
    return kiln_contents_list(&(kiln_contents){0}, kind).type->size;
}

project *project_create(const char *root, report *report, const asset_kind *const *kinds) {
    project *made = must(calloc(1, sizeof *made));
    made->report = report;
    made->tree = tree_create(root, report);
    made->jobs = 1;
    for (uint32_t i = 0; i < KILN_KIND_COUNT; i++) {
        made->kinds[kinds[i]->kind] = kinds[i];
    }
    return made;
}

void project_defer(project *project, void (*run)(void *user), void *user) {
    *list_add(&project->arena, &project->deferred) = (deferred_call){run, user};
}

void project_destroy(project *project) {
    for (uint32_t i = project->deferred.count; i-- > 0;) {
        project->deferred.items[i].run(project->deferred.items[i].user);
    }
    for (uint32_t i = 0; i < project->parsed.count; i++) {
        json_close(project->parsed.items[i]);
    }
    for (uint32_t i = 0; i < project->bases.count; i++) {
        kiln_release(project->bases.items[i]);
    }
    tree_destroy(project->tree);
    kiln_arena_free(&project->arena);
    free(project);
}

/* ---- IDs ---- */

#define COLLISION "\"%s\" and \"%s\" have the same 64-bit hash; rename one of them"

/* Records `id`, and gives the other text that has its hash, if there is one. */
static const char *claim_hash(project *project, kiln_id id) {
    const char *other = kiln_table_get(&project->names, id.hash);
    if (!other) {
        map_put(&project->arena, &project->names, id.hash, id.text);
    }
    return other && strcmp(other, id.text) != 0 ? other : NULL;
}

kiln_id project_id(project *project, const char *text, const json *node) {
    kiln_id id = kiln_id_of(text);
    const char *other = id.text ? claim_hash(project, id) : NULL;
    if (other) {
        json_report_key(node, CODE_HASH_COLLISION, COLLISION, text, other);
    }
    return id;
}

static kiln_table *id_space(project *project, kiln_kind kind) {
    return &project->ids[project->kinds[kind]->id_space];
}

/* Such as "sprite or tileset". */
static const char *kind_name(project *project, kiln_kind kind) {
    const char *const *noun = project->kinds[kind]->nouns;
    const char *name = *noun;
    while (*++noun) {
        name = arena_format(&project->arena, "%s or %s", name, *noun);
    }
    return name;
}

/* `scope` is an ID, a namespace, or empty for everything. */
static uint64_t gap_key(kiln_kind kind, const char *scope, size_t length) {
    return kiln_hash(scope, length, kind);
}

void project_mark_incomplete(project *project, kiln_kind kind, const char *name_space) {
    const char *scope = name_space ? name_space : "";
    map_put(&project->arena, &project->gaps, gap_key(kind, scope, strlen(scope)), project);
}

void project_mark_all_incomplete(project *project) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        project_mark_incomplete(project, kind, NULL);
    }
}

bool project_is_complete(const project *project) {
    return project->gaps.count == 0;
}

static bool may_be_missing(const project *project, kiln_kind kind, const char *id) {
    return kiln_table_get(&project->gaps, gap_key(kind, id, 0)) ||
           kiln_table_get(&project->gaps, gap_key(kind, id, strcspn(id, ":"))) ||
           kiln_table_get(&project->gaps, gap_key(kind, id, strlen(id)));
}

static void register_id(project *project, const asset *added) {
    const json *name = added->node->key ? NULL : json_get(added->node, "name");
    const json *node = name ? name : added->node;
    kiln_table *space = id_space(project, added->kind);
    const asset *earlier = kiln_table_get(space, added->id.hash);
    const char *other = claim_hash(project, added->id);
    if (other) {
        json_report(node, CODE_HASH_COLLISION, COLLISION, added->id.text, other);
    }
    if (!earlier) {
        map_put(&project->arena, space, added->id.hash, added);
        return;
    }
    project_mark_incomplete(project, added->kind, added->id.text);
    if (!other) {
        /* A copied document repeats every ID of the original. */
        const char *pair = arena_format(&project->arena, "%s %s", earlier->document->file.name,
                                        added->document->file.name);
        json_report_cause(node, pair, CODE_DUPLICATE_ID,
                          "the ID \"%s\" is already used by the %s at %s", added->id.text,
                          kind_name(project, earlier->kind),
                          json_where(&project->arena, earlier->node));
    }
}

static asset *list_asset(project *project, kiln_kind kind, kiln_id id, const json *node) {
    kiln_arena *arena = &project->arena;
    kiln_id *info = arena_allocate(arena, 1, info_size(kind));
    *info = id;
    asset *added = arena_new(arena, asset, 1);
    *added = (asset){.kind = kind, .id = id, .node = node, .info = info};
    *list_add(arena, &project->assets[kind]) = added;
    return added;
}

asset *project_add(project *project, kiln_kind kind, kiln_id id, const json *node) {
    asset *added = list_asset(project, kind, id, node);
    map_put(&project->arena, id_space(project, kind), id.hash, added);
    return added;
}

asset *project_declare(project *project, const document *document, kiln_kind kind, const char *name,
                       const json *node) {
    kiln_arena *arena = &project->arena;
    const char *space = document->name_space;
    kiln_id id = kiln_id_of(arena_format(arena, "%s:%s", space ? space : "?", name ? name : "?"));
    asset *added = list_asset(project, kind, id, node);
    added->document = document;
    if (space && name) {
        register_id(project, added);
    } else {
        project_mark_incomplete(project, kind, space);
    }
    return added;
}

/* ---- References ---- */

const asset *project_find(project *project, kiln_kind kind, kiln_id id) {
    const asset *own = kiln_table_get(id_space(project, kind), id.hash);
    if (own) {
        return own->kind == kind ? own : NULL;
    }
    const asset *known = kiln_table_get(&project->borrowed[kind], id.hash);
    if (known) {
        return known;
    }
    for (uint32_t i = project->bases.count; i-- > 0;) {
        const void *info =
            kiln_index_find(kiln_catalogue_get_index(project->bases.items[i]), kind, id, NULL);
        if (info) {
            asset *borrowed = arena_new(&project->arena, asset, 1);
            *borrowed = (asset){.kind = kind, .id = *(const kiln_id *)info, .info = (void *)info};
            map_put(&project->arena, &project->borrowed[kind], id.hash, borrowed);
            return borrowed;
        }
    }
    return NULL;
}

static uint64_t use_key(const asset *used) {
    return kiln_hash(&used->id.hash, sizeof used->id.hash, used->kind);
}

void project_mark_used(project *project, const asset *used) {
    map_put(&project->arena, &project->used, use_key(used), used);
}

bool project_is_used(const project *project, const asset *candidate) {
    return kiln_table_get(&project->used, use_key(candidate)) != NULL;
}

static bool may_suggest(project *project) {
    return project->suggestions_offered++ < SUGGESTION_BUDGET;
}

static suggestion nearest_id(project *project, kiln_kind kind, const char *id) {
    suggestion search = {.word = id};
    const asset_list *own = &project->assets[kind];
    for (uint32_t i = 0; i < own->count && may_suggest(project); i++) {
        suggestion_offer(&search, own->items[i]->id.text);
    }
    for (uint32_t base = 0; base < project->bases.count; base++) {
        kiln_list infos = kiln_catalogue_get_index(project->bases.items[base])->tables[kind].assets;
        for (uint32_t i = 0; i < infos.count && may_suggest(project); i++) {
            const kiln_id *other = kiln_list_at(infos, i);
            suggestion_offer(&search, other->text);
        }
    }
    return search;
}

static void report_unknown(project *project, const json *reference, kiln_kind kind, kiln_id id) {
    for (kiln_kind other = 0; other < KILN_KIND_COUNT; other++) {
        bool shared = id_space(project, other) == id_space(project, kind);
        if (shared && project_find(project, other, id)) {
            json_report_cause(reference, id.text, CODE_WRONG_KIND,
                              "\"%s\" is a %s, and a %s is needed here", id.text,
                              kind_name(project, other), kind_name(project, kind));
            return;
        }
    }
    suggestion search = nearest_id(project, kind, id.text);
    json_report_cause(
        reference, id.text, CODE_UNKNOWN_REFERENCE,
        "no selected document%s declares the %s \"%s\"%s\n%s",
        project->bases.count ? " or base catalogue" : "", kind_name(project, kind), id.text,
        suggestion_text(&project->arena, &search),
        search.best ? ""
                    : "list its document in a selected index, or give its catalogue with --base");
}

const asset *project_refer(project *project, const json *reference, kiln_kind kind) {
    kiln_id id = json_id(reference);
    if (!id.text) {
        return NULL;
    }
    const asset *found = project_find(project, kind, id);
    if (found && strcmp(found->id.text, id.text) != 0) {
        json_report(reference, CODE_HASH_COLLISION, COLLISION, id.text, found->id.text);
        return NULL;
    }
    if (found) {
        project_mark_used(project, found);
    } else if (!may_be_missing(project, kind, id.text)) {
        report_unknown(project, reference, kind, id);
    }
    return found;
}

/* ---- Images ---- */

image_request *project_find_image(const project *project, kiln_id id) {
    return kiln_table_get(&project->image_ids, id.hash);
}

image_request *project_grid_image(project *project, tree_file file, const json *node) {
    kiln_id id = kiln_id_of(file.name);
    const char *other = claim_hash(project, id);
    if (other) {
        report_add(project->report, CODE_HASH_COLLISION, (place){.file = file.path}, COLLISION,
                   file.name, other);
    }
    image_request *request = project_find_image(project, id);
    if (!request) {
        request = arena_new(&project->arena, image_request, 1);
        *request = (image_request){.id = id, .path = file.path};
        map_put(&project->arena, &project->image_ids, id.hash, request);
        *list_add(&project->arena, &project->images) = request;
    }
    request->node = request->node ? request->node : node;
    return request;
}

image_request *project_image(project *project, tree_file file, const json *node) {
    image_request *request = project_grid_image(project, file, node);
    request->named |= node != NULL;
    return request;
}

void project_drop_superseded_images(project *project) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < project->images.count; i++) {
        image_request *image = project->images.items[i];
        if (!image->superseded || image->named || image->sheets.count > 0 || image->needed_whole ||
            bases_find_image(project, image->id)) {
            project->images.items[kept++] = image;
        } else {
            kiln_table_remove(&project->image_ids, image->id.hash);
        }
    }
    project->images.count = kept;
}

/* ---- Contents ---- */

static int compare_assets(const void *a, const void *b) {
    return strcmp((*(const asset *const *)a)->id.text, (*(const asset *const *)b)->id.text);
}

static const void *sorted_infos(project *project, kiln_kind kind) {
    const asset_list *list = &project->assets[kind];
    asset **sorted =
        must(kiln_arena_copy(&project->arena, list->items, list->count, sizeof *sorted, NULL));
    sort_items(sorted, list->count, sizeof *sorted, compare_assets);
    size_t size = info_size(kind);
    char *infos = arena_allocate(&project->arena, list->count, size);
    for (uint32_t i = 0; i < list->count; i++) {
        memcpy(infos + i * size, sorted[i]->info, size);
        if (kind == KILN_KIND_PROGRAM) {
            program_keep_targets((kiln_program_info *)infos + i, project->targets);
        }
    }
    return infos;
}

kiln_contents project_contents(project *project) {
    kiln_contents contents = {0};
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        kiln_contents_set_list(&contents, kind, sorted_infos(project, kind),
                               project->assets[kind].count);
    }
    return contents;
}
