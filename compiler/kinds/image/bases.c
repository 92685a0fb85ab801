#include "compiler/kinds/image/bases.h"

#include "compiler/project/bases.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/assets/order.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/extrude.h"

image_request *image_replacing(const project *project, kiln_id image) {
    kiln_arena scratch = {0};
    if (image.text && text_ends_with(image.text, KILN_EXTRUDED_SUFFIX)) {
        size_t length = strlen(image.text) - strlen(KILN_EXTRUDED_SUFFIX);
        image = kiln_id_of(arena_slice(&scratch, image.text, length));
    }
    image_request *request = project_find_image(project, image);
    if (!request) {
        request = project_find_image(project, (kiln_id){.hash = kiln_path_respell(image)});
    }
    kiln_arena_free(&scratch);
    return request && request->base_image ? request : NULL;
}

/* ---- Options ---- */

static bool is_extruded(project *project, const kiln_image_info *image) {
    const char *cells = arena_format(&project->arena, "%s" KILN_EXTRUDED_SUFFIX, image->id.text);
    return image->source.options.extrude > 0 || bases_find_image(project, kiln_id_of(cells));
}

/* Extruding is left to the library, which then needs the colours as they are. */
static void inherit(project *project, image_request *request) {
    kiln_image_options offered = request->base_image->source.options;
    if (is_extruded(project, request->base_image)) {
        offered.extrude = 0;
        offered.premultiply = false;
        request->options.extrude = request->sheets.count > 0 ? request->options.extrude : 0;
    }
    request->options = kiln_image_options_inherit(&request->options, request->stated, &offered);
}

/* ---- Users ---- */

typedef struct base_asset {
    project *project;
    kiln_kind kind;
    const void *info;
} base_asset;

static bool note_user(void *user, const kiln_field *field, const void *record) {
    const base_asset *self = user;
    image_request *request =
        image_replacing(self->project, *(const kiln_id *)kiln_field_at(field, record));
    if (!request) {
        return true;
    }
    kiln_id id = *(const kiln_id *)self->info;
    *list_add(&self->project->arena, &request->made_for) = id;
    const asset *topmost = project_find(self->project, self->kind, id);
    if (!topmost || topmost->info != self->info) {
        return true;
    }
    /* Format 1 does not say how it extruded, so only a copy that is extruded alike can serve. */
    const kiln_image_source *old = &request->base_image->source;
    request->needed_whole |= old->options.extrude == 0 || old->move_count > 0 || old->page;
    request->blending.premultiplied |=
        self->kind == KILN_KIND_MATERIAL &&
        kiln_blend_expected_alpha(&topmost->material->contract.state) == KILN_ALPHA_PREMULTIPLIED;
    return true;
}

static void note_users(project *project, const kiln_catalogue *base) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        kiln_list infos = kiln_contents_list(kiln_catalogue_get_contents(base), kind);
        for (uint32_t i = 0; i < infos.count; i++) {
            base_asset user = {project, kind, kiln_list_at(infos, i)};
            kiln_record_visit(infos.type, user.info, kiln_field_names_image, note_user, &user);
        }
    }
}

/* A base may itself be a mod, and what that replaces is then replaced too. */
static void complete_users(kiln_arena *arena, image_request *request) {
    const kiln_image_info *old = request->base_image;
    for (uint32_t i = 0; i < old->source.made_for_count; i++) {
        kiln_id user = old->source.made_for[i];
        *list_add(arena, &request->made_for) = user.hash == old->id.hash ? request->id : user;
    }
    if (request->made_for.count == 0) {
        *list_add(arena, &request->made_for) = request->id;
    }
    list_sort(&request->made_for, kiln_order_by_name);
    kiln_id *users = request->made_for.items;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < request->made_for.count; i++) {
        if (users[i].hash != users[kept - 1].hash) {
            users[kept++] = users[i];
        }
    }
    request->made_for.count = kept;
}

/* ---- Near misses ---- */

/* Equal for files that differ only in folder, extension or letter case. */
static uint64_t likeness(kiln_arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return text_caseless_hash(dot ? arena_slice(arena, name, (size_t)(dot - name)) : name);
}

static kiln_table list_unreplaced(project *project) {
    kiln_table images = {0};
    for (uint32_t i = 0; i < project->bases.count; i++) {
        const kiln_contents *base = kiln_catalogue_get_contents(project->bases.items[i]);
        for (const kiln_image_info *image = base->images; image < base->images + base->image_count;
             image++) {
            uint64_t key = likeness(&project->arena, image->id.text);
            if (kiln_image_is_flat(image) && !image->source.page &&
                !image_replacing(project, image->id) && !kiln_table_get(&images, key)) {
                map_put(&project->arena, &images, key, image);
            }
        }
    }
    for (size_t i = 0; i < project->paged_sources.capacity; i++) {
        const kiln_image_info *image = project->paged_sources.slots[i].value;
        if (image && text_ends_with(image->id.text, ".png") &&
            !image_replacing(project, image->id)) {
            map_put(&project->arena, &images, likeness(&project->arena, image->id.text), image);
        }
    }
    return images;
}

static void warn_of_near_misses(project *project) {
    kiln_table unreplaced = list_unreplaced(project);
    for (uint32_t i = 0; i < project->images.count; i++) {
        const image_request *request = project->images.items[i];
        const kiln_image_info *meant =
            kiln_table_get(&unreplaced, likeness(&project->arena, request->id.text));
        if (meant && !request->node && !request->base_image) {
            report_add(project->report, CODE_REPLACES_NOTHING, (place){.file = request->path},
                       "no document uses this image, and no base has one at its path\n"
                       "to replace \"%s\", give it exactly that path",
                       meant->id.text);
        }
    }
}

void images_meet_bases(project *project) {
    if (project->bases.count == 0) {
        return;
    }
    for (uint32_t i = 0; i < project->images.count; i++) {
        image_request *request = project->images.items[i];
        request->base_image = bases_find_source(project, request->id);
    }
    for (uint32_t i = 0; i < project->bases.count; i++) {
        note_users(project, project->bases.items[i]);
    }
    for (uint32_t i = 0; i < project->images.count; i++) {
        image_request *request = project->images.items[i];
        if (request->base_image) {
            inherit(project, request);
            complete_users(&project->arena, request);
        }
    }
    if (bases_comparable(project)) {
        warn_of_near_misses(project);
    }
}
