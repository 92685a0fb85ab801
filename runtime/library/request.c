/* Recording what the application wants. */
#include "runtime/base/error.h"
#include "runtime/gpu/device.h"
#include "runtime/library/library.h"

void kiln_library_request(kiln_library *library, unsigned cause) {
    library->causes |= cause;
    library->requested++;
    kiln_condition_wake_all(&library->changed);
}

void kiln_library_reload(kiln_library *library) {
    kiln_mutex_lock(&library->mutex);
    kiln_library_request(library, KILN_CAUSE_RELOAD | KILN_CAUSE_RETRY);
    kiln_mutex_unlock(&library->mutex);
}

bool kiln_library_set_layers(kiln_library *library, const kiln_layer *layers, uint32_t count,
                             kiln_error *error) {
    if (!kiln_have(library, "the library", error)) {
        return false;
    }
    if (count > 0 && !layers) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the layers are null");
    }
    kiln_layers *list = kiln_layers_create(&library->options.allocator, layers, count, error);
    if (!list) {
        return false;
    }
    if (library->options.watch) {
        kiln_layers_begin_watching(list);
    }
    kiln_mutex_lock(&library->mutex);
    kiln_layers *replaced = library->layers;
    library->layers = list;
    kiln_library_request(library, KILN_CAUSE_RELOAD | KILN_CAUSE_RETRY);
    kiln_mutex_unlock(&library->mutex);
    kiln_object_release(replaced);
    return true;
}

static void request_residency(kiln_library *library, const kiln_acquisition *changing) {
    /* The library's error may be this name's, and must then become another's or none. */
    bool retry = kiln_acquisition_was_refused(changing);
    if (library->options.on_demand) {
        kiln_library_request(library, KILN_CAUSE_WISHES | (retry ? KILN_CAUSE_RETRY : 0));
    }
}

static kiln_acquisition *add_acquisition(kiln_library *library, kiln_id name, kiln_error *error) {
    const kiln_allocator *allocator = &library->options.allocator;
    size_t length = strlen(kiln_id_text(name));
    kiln_acquisition *added = kiln_allocate(allocator, 1, sizeof *added + length + 1, error);
    if (!added || !kiln_table_put(&library->acquisitions, allocator, name.hash, added, error)) {
        kiln_free(allocator, added);
        return NULL;
    }
    memcpy(added->name, kiln_id_text(name), length);
    return added;
}

static bool count_up(kiln_library *library, kiln_id name, kiln_error *error) {
    kiln_acquisition *wanted = kiln_table_get(&library->acquisitions, name.hash);
    wanted = wanted ? wanted : add_acquisition(library, name, error);
    if (!wanted) {
        return false;
    }
    if (wanted->count++ == 0 || kiln_acquisition_was_refused(wanted)) {
        request_residency(library, wanted);
        wanted->standing = KILN_STANDING_ASKED;
    }
    return true;
}

static bool count_down(kiln_library *library, kiln_id name, kiln_error *error) {
    kiln_acquisition *wanted = kiln_table_get(&library->acquisitions, name.hash);
    if (!wanted) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "\"%s\" is not acquired", kiln_id_text(name));
    }
    if (--wanted->count == 0) {
        request_residency(library, wanted);
        kiln_table_remove(&library->acquisitions, name.hash);
        kiln_free(&library->options.allocator, wanted);
    }
    return true;
}

static bool change_acquisition(kiln_library *library, kiln_id name, bool acquire,
                               kiln_error *error) {
    if (!kiln_have(library, "the library", error)) {
        return false;
    }
    if (name.hash == 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the name is null");
    }
    kiln_mutex_lock(&library->mutex);
    bool counted = (acquire ? count_up : count_down)(library, name, error);
    kiln_mutex_unlock(&library->mutex);
    return counted;
}

bool kiln_library_acquire(kiln_library *library, kiln_id name, kiln_error *error) {
    return change_acquisition(library, name, true, error);
}

bool kiln_library_release(kiln_library *library, kiln_id name, kiln_error *error) {
    return change_acquisition(library, name, false, error);
}

/* Puts `manual` in its sorted place, or takes that ID out if it has no material. What was there
 * before is left in `replaced`. */
static bool exchange_manual(kiln_library *library, kiln_manual_material manual,
                            kiln_manual_material *replaced, kiln_error *error) {
    kiln_buffer *list = &library->manuals;
    if (!kiln_buffer_reserve(list, &library->options.allocator, sizeof manual, error)) {
        return false;
    }
    kiln_manual_material *place = list->data;
    kiln_manual_material *end = place + list->size / sizeof manual;
    while (place < end && strcmp(place->info.id.text, manual.info.id.text) < 0) {
        place++;
    }
    if (place < end && place->info.id.hash == manual.info.id.hash) {
        *replaced = *place;
        memmove(place, place + 1, (size_t)(--end - place) * sizeof manual);
        list->size -= sizeof manual;
    }
    if (manual.material) {
        memmove(place + 1, place, (size_t)(end - place) * sizeof manual);
        *place = manual;
        list->size += sizeof manual;
    }
    kiln_library_request(library, KILN_CAUSE_WISHES | KILN_CAUSE_RETRY);
    return true;
}

/* Refusing a misfit now keeps it from holding up every later generation. */
static bool check_manual(kiln_library *library, const kiln_manual_material *manual,
                         kiln_error *error) {
    if (!kiln_resource_check(manual->material, library->options.device, error)) {
        return false;
    }
    kiln_generation *current = kiln_library_retain_generation(library);
    bool fits = kiln_generation_check_material(current, &manual->info, error);
    kiln_release(current);
    return fits;
}

/* Gives `manual` a text and a reference of its own. */
static bool keep_manual(const kiln_allocator *allocator, kiln_manual_material *manual,
                        kiln_error *error) {
    size_t size = strlen(manual->info.id.text) + 1;
    char *text = kiln_allocate_raw(allocator, size, error);
    if (!text) {
        return false;
    }
    manual->info.id.text = memcpy(text, manual->info.id.text, size);
    kiln_retain(manual->material);
    return true;
}

void kiln_manual_material_drop(const kiln_manual_material *manual,
                               const kiln_allocator *allocator) {
    if (manual->material) {
        kiln_release(manual->material);
        kiln_free(allocator, (char *)manual->info.id.text);
    }
}

bool kiln_library_set_material(kiln_library *library, kiln_id id, const kiln_material *material,
                               kiln_error *error) {
    if (!kiln_have(library, "the library", error)) {
        return false;
    }
    if (id.hash == 0 || kiln_id_of(id.text).hash != id.hash) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a manual material needs an ID with its text");
    }
    const kiln_allocator *allocator = &library->options.allocator;
    kiln_manual_material manual = {.info.id = id, .material = material};
    if (material) {
        manual.info.contract = *kiln_material_get_contract(material);
        if (!check_manual(library, &manual, error) || !keep_manual(allocator, &manual, error)) {
            return false;
        }
    }
    kiln_manual_material replaced = {0};
    kiln_mutex_lock(&library->mutex);
    bool exchanged = exchange_manual(library, manual, &replaced, error);
    kiln_mutex_unlock(&library->mutex);
    kiln_manual_material_drop(exchanged ? &replaced : &manual, allocator);
    return exchanged;
}
