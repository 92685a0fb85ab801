/* Noticing that a layer's file, or the diagnostics beside it, have changed. */
#include "runtime/base/hash.h"
#include "runtime/library/library.h"

enum {
    /* A write that leaves the size alone does not change the signature if it falls in the same tick
     * of the file system's clock as the one before. So a file is opened once more when it has been
     * still for this long. */
    SECOND_LOOK_DELAY_MS = 100,
    MAX_DIAGNOSTICS_BYTES = 1 << 20, /* of one file; no screen shows more */
};

/* The sum stays 0 for as long as no file exists. */
static uint64_t add_signature(uint64_t sum, const char *path) {
    uint64_t signature = path ? kiln_file_signature(path) : 0;
    return signature == 0 ? sum : kiln_hash(&signature, sizeof signature, sum);
}

static uint64_t signature_of(const kiln_layers *list) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        sum = add_signature(sum, list->items[i].path);
    }
    return sum;
}

static void note_signature(kiln_layers *list, uint64_t signature) {
    list->signature = signature;
    list->second_look_at_ms = signature == 0 ? 0 : kiln_now_ms() + SECOND_LOOK_DELAY_MS;
}

void kiln_layers_begin_watching(kiln_layers *layers) {
    note_signature(layers, signature_of(layers));
}

/* Why the files should be opened again, or 0. */
static unsigned look_at_files(kiln_layers *list) {
    uint64_t signature = signature_of(list);
    if (signature != list->signature) {
        note_signature(list, signature);
        return KILN_CAUSE_FILE | KILN_CAUSE_RETRY;
    }
    if (list->second_look_at_ms > 0 && kiln_now_ms() >= list->second_look_at_ms) {
        list->second_look_at_ms = 0;
        return KILN_CAUSE_SECOND_LOOK;
    }
    return 0;
}

/* Appends whole lines. A file that is not there adds nothing. */
static bool append_file(kiln_buffer *text, const char *path, const kiln_allocator *allocator) {
    kiln_file file;
    if (!path || !kiln_file_open(&file, path, NULL)) {
        return true;
    }
    bool cut = file.size > MAX_DIAGNOSTICS_BYTES;
    size_t size = cut ? MAX_DIAGNOSTICS_BYTES : (size_t)file.size;
    char *added = kiln_buffer_extend(text, allocator, size, NULL);
    bool read = added && kiln_file_read_at(&file, 0, added, size);
    kiln_file_close(&file);
    if (!read) {
        return false;
    }
    for (; cut && size > 0 && added[size - 1] != '\n'; size--) {
        text->size--;
    }
    return size == 0 || added[size - 1] == '\n' ||
           kiln_buffer_append(text, allocator, "\n", 1, NULL);
}

/* What cannot be read now is tried again at the next poll. */
static void look_at_diagnostics(kiln_library *library, const kiln_layers *list) {
    uint64_t signature = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        signature = add_signature(signature, list->files[i].diagnostics_path);
    }
    if (signature == library->diagnostics_signature) {
        return;
    }
    const kiln_allocator *allocator = &library->options.allocator;
    kiln_buffer text = {0};
    bool read = true;
    for (uint32_t i = 0; read && i < list->count; i++) {
        read = append_file(&text, list->files[i].diagnostics_path, allocator);
    }
    read = read && kiln_buffer_append(&text, allocator, "", 1, NULL);
    if (!read || text.size == 1) {
        kiln_buffer_free(&text, allocator);
    }
    if (read) {
        library->diagnostics_signature = signature;
        kiln_mutex_lock(&library->mutex);
        kiln_free(allocator, library->fresh_diagnostics);
        library->fresh_diagnostics = text.data;
        library->diagnostics_changed = true;
        kiln_mutex_unlock(&library->mutex);
    }
}

void kiln_library_poll(kiln_library *library) {
    kiln_mutex_lock(&library->mutex);
    kiln_layers *list = kiln_object_retain(library->layers);
    kiln_mutex_unlock(&library->mutex);
    unsigned cause = look_at_files(list);
    if (cause != 0) {
        kiln_mutex_lock(&library->mutex);
        kiln_library_request(library, cause);
        kiln_mutex_unlock(&library->mutex);
    }
    look_at_diagnostics(library, list);
    kiln_object_release(list);
}
