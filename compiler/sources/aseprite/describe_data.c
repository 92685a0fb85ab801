/* User data as properties and events. */
#include "compiler/sources/aseprite/describe.h"

#include "compiler/sources/model/names.h"
#include "runtime/base/hash.h"

#include <string.h>

/* With its line ends as LF, whatever wrote it. NULL if it is empty. */
static char *copy_text(art *art, const char *text) {
    if (!*text || !art_spend(art, strlen(text))) {
        return NULL;
    }
    char *copy = arena_text(&art->arena, text);
    char *end = copy;
    for (; *text; text++) {
        *end = (char)(*text == '\r' ? '\n' : *text);
        end += !(text[0] == '\r' && text[1] == '\n');
    }
    *end = '\0';
    return copy;
}

/* NULL past the limit. */
static kiln_property *add_property(art *art, property_list *list, const char *name,
                                   kiln_property_type type) {
    if (!art_spend(art, sizeof(kiln_property))) {
        return NULL;
    }
    kiln_property *property = list_add(&art->arena, list);
    *property = (kiln_property){.name = kiln_id_of(copy_text(art, name)), .type = type};
    return property;
}

/* Two levels are left for a layer's properties, which lie within the sprite's. */
enum {
    DEEPEST = KILN_MAX_PROPERTY_DEPTH - 2
};

static void add_members(art *art, property_list *list, ase_properties members, bool named,
                        uint32_t depth) {
    static const kiln_property_type types[] = {
        [ASE_BOOL] = KILN_PROPERTY_BOOL,     [ASE_INTEGER] = KILN_PROPERTY_INTEGER,
        [ASE_NUMBER] = KILN_PROPERTY_NUMBER, [ASE_TEXT] = KILN_PROPERTY_TEXT,
        [ASE_LIST] = KILN_PROPERTY_LIST,     [ASE_MAP] = KILN_PROPERTY_MAP,
    };
    if (members.count && depth == DEEPEST) {
        art_report_file(art, art->file.path, CODE_LIMIT,
                        "user data is nested more than %d deep, which is the limit", DEEPEST);
    }
    for (uint32_t i = 0; i < members.count && !art->failed; i++) {
        const ase_property *from = &members.items[i];
        kiln_property *to = add_property(art, list, named ? from->name : "", types[from->type]);
        if (!to) {
            return;
        }
        property_list inner = {0};
        add_members(art, &inner, from->members, from->type == ASE_MAP, depth + 1);
        to->members = from->type == ASE_MAP ? properties_of(inner)
                                            : (kiln_properties){inner.items, inner.count};
        to->text = from->type == ASE_TEXT ? copy_text(art, from->text) : NULL;
        to->integer = from->type == ASE_BOOL || from->type == ASE_INTEGER ? from->integer : 0;
        to->number = from->type == ASE_NUMBER ? from->number : 0;
    }
}

/* The artist's own properties come last, and so replace any of the same name. */
static void add_user_data(art *art, property_list *list, const ase_user_data *user) {
    const uint8_t *color = user->color;
    kiln_property *added = *user->text ? add_property(art, list, "text", KILN_PROPERTY_TEXT) : NULL;
    if (added) {
        added->text = copy_text(art, user->text);
    }
    added = color[3] ? add_property(art, list, "color", KILN_PROPERTY_COLOR) : NULL;
    if (added) {
        added->integer = (int64_t)color[0] << 24 | color[1] << 16 | color[2] << 8 | color[3];
    }
    add_members(art, list, user->extensions, true, 0);
    add_members(art, list, user->properties, true, 0);
}

kiln_properties describe_user_data(describer *self, const ase_user_data *user) {
    property_list list = {0};
    add_user_data(self->art, &list, user);
    return properties_of(list);
}

static void add_events(describer *self, uint32_t cell, const char *text) {
    art *art = self->art;
    for (char *rest = copy_text(art, text); rest && art_spend(art, 4 * sizeof(kiln_id));) {
        kiln_id event = kiln_id_of(name_from_text(&art->arena, strsep(&rest, "\n")));
        uint64_t key = kiln_hash(&cell, sizeof cell, event.hash);
        if (event.hash && !kiln_table_get(&self->events, key)) {
            map_put(&art->arena, &self->events, key, self);
            *list_add(&art->arena, &self->cells[cell].events) = event;
        }
    }
}

static bool is_blank(const ase_user_data *user) {
    return !*user->text && !user->color[3] && !user->properties.count && !user->extensions.count;
}

void describe_cel(describer *self, uint32_t cell, const ase_user_data *user) {
    if (is_blank(user) || self->art->failed) {
        return;
    }
    if (!self->cells) {
        self->cells = arena_new(&self->art->arena, cell_remarks, self->sheet->frames.count);
    }
    add_user_data(self->art, &self->cells[cell].properties, user);
    add_events(self, cell, user->text);
}

void describe_layer(describer *self, const char *name, const ase_user_data *user) {
    kiln_property *layer =
        is_blank(user) ? NULL : add_property(self->art, &self->layers, name, KILN_PROPERTY_MAP);
    if (layer) {
        layer->members = describe_user_data(self, user);
    }
}

void describe_end(describer *self, const ase_user_data *user) {
    art *art = self->art;
    art_sheet *sheet = self->sheet;
    describe_add_clips(self);
    for (uint32_t cell = 0; self->cells && cell < sheet->frames.count; cell++) {
        const cell_remarks *remarks = &self->cells[cell];
        if (remarks->properties.count) {
            *list_add(&art->arena, &sheet->notes) =
                (kiln_cell_note){cell, remarks->events.count, remarks->events.items,
                                 .properties = properties_of(remarks->properties)};
        }
    }
    property_list own = {0};
    kiln_property *layers =
        self->layers.count ? add_property(art, &own, "layers", KILN_PROPERTY_MAP) : NULL;
    if (layers) {
        layers->members = properties_of(self->layers);
    }
    add_user_data(art, &own, user);
    sheet->properties = properties_of(own);
}
