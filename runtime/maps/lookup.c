#include "runtime/assets/search.h"
#include "runtime/assets/sheet.h"
#include "runtime/base/error.h"

#include <kiln/catalogue.h>

static bool matches(const kiln_map_search *search, kiln_id name, kiln_id class_name) {
    return (search->name.hash == 0 || search->name.hash == name.hash) &&
           (search->class_name.hash == 0 || search->class_name.hash == class_name.hash);
}

/* The layer that the search has come to, or NULL at its end. */
static const kiln_map_layer *current_layer(const kiln_map_search *search) {
    if (!search || !search->map) {
        return NULL;
    }
    const kiln_map_layer *within = search->within;
    uint32_t count = within ? within->descendant_count + 1 : search->map->layer_count;
    return search->layer < count ? (within ? within : search->map->layers) + search->layer : NULL;
}

const kiln_map_layer *kiln_map_layer_next(kiln_map_search *search) {
    for (const kiln_map_layer *layer; (layer = current_layer(search)) != NULL;) {
        search->layer++;
        if (layer != search->within && matches(search, layer->name, layer->class_name)) {
            return layer;
        }
    }
    return NULL;
}

const kiln_map_object *kiln_map_object_next(kiln_map_search *search) {
    for (const kiln_map_layer *layer; (layer = current_layer(search)) != NULL; search->layer++) {
        while (search->object < layer->object_count) {
            const kiln_map_object *object = &layer->objects[search->object++];
            if (matches(search, object->name, object->class_name)) {
                return object;
            }
        }
        search->object = 0;
    }
    return NULL;
}

static void lacks_name(const kiln_map_info *map, const char *what, kiln_id name,
                       kiln_error *error) {
    if (kiln_have(map, "the map", error)) {
        kiln_error_set(error, KILN_ERROR_NOT_FOUND, NULL, "has no %s \"%s\"", what,
                       kiln_id_text(name));
        kiln_blame(error, "map", kiln_id_text(map->id));
    }
}

static void lacks_id(const kiln_map_info *map, const char *what, uint32_t id, kiln_error *error) {
    if (kiln_have(map, "the map", error)) {
        kiln_error_set(error, KILN_ERROR_NOT_FOUND, NULL, "has no %s with ID %u", what,
                       (unsigned)id);
        kiln_blame(error, "map", kiln_id_text(map->id));
    }
}

const kiln_map_layer *kiln_map_find_layer(const kiln_map_info *map, kiln_id name,
                                          kiln_error *error) {
    const kiln_map_layer *layer =
        name.hash ? kiln_map_layer_next(&(kiln_map_search){.map = map, .name = name}) : NULL;
    if (!layer) {
        lacks_name(map, "layer", name, error);
    }
    return layer;
}

const kiln_map_object *kiln_map_find_object(const kiln_map_info *map, kiln_id name,
                                            kiln_error *error) {
    const kiln_map_object *object =
        name.hash ? kiln_map_object_next(&(kiln_map_search){.map = map, .name = name}) : NULL;
    if (!object) {
        lacks_name(map, "object", name, error);
    }
    return object;
}

const kiln_map_layer *kiln_map_find_layer_by_id(const kiln_map_info *map, uint32_t id,
                                                kiln_error *error) {
    kiln_map_search search = {.map = map};
    for (const kiln_map_layer *layer; (layer = kiln_map_layer_next(&search)) != NULL;) {
        if (layer->id == id) {
            return layer;
        }
    }
    lacks_id(map, "layer", id, error);
    return NULL;
}

const kiln_map_object *kiln_map_find_object_by_id(const kiln_map_info *map, uint32_t id,
                                                  kiln_error *error) {
    kiln_map_search search = {.map = map};
    /* A property that refers to no object holds 0. */
    for (const kiln_map_object *object;
         id != 0 && (object = kiln_map_object_next(&search)) != NULL;) {
        if (object->id == id) {
            return object;
        }
    }
    lacks_id(map, "object", id, error);
    return NULL;
}

kiln_tile kiln_map_tile_of(const kiln_map_info *map, kiln_id sheet, uint32_t cell) {
    for (uint32_t i = 0; map && i < map->tileset_count; i++) {
        const kiln_map_tileset *tileset = &map->tilesets[i];
        if (tileset->sheet.hash == sheet.hash && cell < tileset->tile_count) {
            return tileset->first_tile + cell;
        }
    }
    return 0;
}

const kiln_cell_note *kiln_map_get_note(const kiln_map_info *map, const kiln_catalogue *catalogue,
                                        kiln_tile tile) {
    uint32_t cell = 0;
    const kiln_map_tileset *tileset = kiln_map_get_tileset(map, tile, &cell);
    const kiln_sheet_info *sheet =
        tileset ? kiln_catalogue_find_sheet(catalogue, tileset->sheet, NULL) : NULL;
    return kiln_note_of(sheet, cell);
}
