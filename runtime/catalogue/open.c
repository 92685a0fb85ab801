#include "runtime/catalogue/private.h"

#include "runtime/format/coding.h"
#include "runtime/format/kinds.h"

#include <stdalign.h>

#define SPARE_FOR_ASSET 48

static bool read_file(void *user, uint64_t offset, void *buffer, size_t size) {
    return kiln_file_read_at(user, offset, buffer, size);
}

static void close_file(void *user) {
    kiln_file_close(user);
}

static bool read_memory(void *user, uint64_t offset, void *buffer, size_t size) {
    memcpy(buffer, (const char *)user + offset, size);
    return true;
}

static void close_source(const kiln_source *source) {
    if (source->close) {
        source->close(source->user);
    }
}

static void destroy(void *object) {
    kiln_catalogue *catalogue = object;
    close_source(&catalogue->source);
    kiln_free(&catalogue->arena.allocator, catalogue->payloads);
    kiln_arena_free(&catalogue->arena);
}

static bool check_options(const kiln_catalogue_options *options, kiln_error *error) {
    if (!options->allocator.allocate != !options->allocator.free) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "an allocator needs both of its functions");
    }
    int given = !!options->path + !!options->memory.data + !!options->source.read_at;
    return given == 1 ||
           kiln_fail(error, KILN_ERROR_ARGUMENT, "give exactly one of a path, memory and a source");
}

static const char *name_of(const kiln_catalogue_options *options) {
    if (options->name || options->path) {
        return options->name ? options->name : options->path;
    }
    return options->memory.data ? "(memory)" : "(source)";
}

static kiln_catalogue *create(const kiln_catalogue_options *options, kiln_error *error) {
    kiln_arena arena = {.allocator = options->allocator};
    kiln_catalogue *catalogue = kiln_arena_allocate(&arena, 1, sizeof *catalogue, error);
    const char *name = catalogue ? kiln_arena_copy_text(&arena, name_of(options), error) : NULL;
    if (!name) {
        kiln_arena_free(&arena);
        return NULL;
    }
    kiln_object_init(&catalogue->object, destroy);
    catalogue->arena = arena;
    catalogue->name = name;
    return catalogue;
}

static bool open_source(kiln_catalogue *catalogue, const kiln_catalogue_options *options,
                        kiln_error *error) {
    if (options->path) {
        kiln_file *file = &catalogue->file;
        if (!kiln_file_open(file, options->path, error)) {
            return false;
        }
        catalogue->source = (kiln_source){file->size, read_file, close_file, file};
    } else if (options->memory.data) {
        catalogue->memory = options->memory.data;
        catalogue->source =
            (kiln_source){options->memory.size, read_memory, NULL, (void *)catalogue->memory};
    } else {
        catalogue->source = options->source;
    }
    return true;
}

bool kiln_catalogue_read(const kiln_catalogue *catalogue, uint64_t offset, void *buffer,
                         size_t size, kiln_error *error) {
    const kiln_source *source = &catalogue->source;
    return size == 0 || source->read_at(source->user, offset, buffer, size) ||
           kiln_fail(error, KILN_ERROR_IO,
                     "cannot read %zu bytes at offset %llu; the file may have been cut short", size,
                     (unsigned long long)offset);
}

bool kiln_catalogue_read_header(const kiln_catalogue *catalogue, kiln_header *header,
                                kiln_error *error) {
    uint8_t bytes[KILN_LARGEST_HEADER];
    uint64_t file_size = catalogue->source.size;
    size_t size = file_size < sizeof bytes ? (size_t)file_size : sizeof bytes;
    return kiln_catalogue_read(catalogue, 0, bytes, size, error) &&
           kiln_header_decode(header, bytes, file_size, error);
}

static uint64_t assets_size(const kiln_section *section) {
    return (uint64_t)section->count * kiln_format_of(section->kind)->record->size;
}

/* What a section takes of the catalogue's `metadata`. */
static uint64_t room_for(const kiln_section *section) {
    if (section->kind == KILN_KIND_COUNT) {
        return 0;
    }
    uint64_t slack = alignof(kiln_aligned) - 1;
    return (assets_size(section) + section->size + KILN_DECODE_PADDING + slack) & ~slack;
}

/* One block, since touching fresh memory is most of what opening costs, and the system hands a
 * large block over in fewer steps. It has room for the index too, and some of the lists. */
static bool allocate_metadata(kiln_catalogue *catalogue, kiln_error *error) {
    uint64_t total = 0;
    uint64_t spare = 0;
    for (uint32_t i = 0; i < catalogue->header.section_count; i++) {
        const kiln_section *section = &catalogue->header.sections[i];
        total += room_for(section);
        spare += section->kind < KILN_KIND_COUNT ? section->count * (uint64_t)SPARE_FOR_ASSET : 0;
        if (total > SIZE_MAX / 4 || section->size > UINT64_MAX / 4) {
            return kiln_fail(error, KILN_ERROR_LIMIT, "the metadata is too large for this machine");
        }
    }
    catalogue->metadata =
        kiln_arena_allocate_raw(&catalogue->arena, (size_t)total, (size_t)spare, error);
    return catalogue->metadata != NULL;
}

static bool load_section(kiln_catalogue *catalogue, const kiln_section *section, uint8_t *room,
                         kiln_error *error) {
    uint8_t *bytes = room + assets_size(section);
    size_t size = (size_t)section->size;
    memset(bytes + size, 0, KILN_DECODE_PADDING);
    kiln_contents_set_list(&catalogue->contents, section->kind, room, section->count);
    kiln_list assets = kiln_contents_list(&catalogue->contents, section->kind);
    return kiln_catalogue_read(catalogue, section->offset, bytes, size, error) &&
           kiln_checksum_check(bytes, size, section->checksum, "metadata", error) &&
           kiln_assets_decode(assets, section->version, bytes, size, &catalogue->arena, error);
}

static bool load_sections(kiln_catalogue *catalogue, kiln_error *error) {
    uint8_t *room = catalogue->metadata;
    for (uint32_t i = 0; i < catalogue->header.section_count; i++) {
        const kiln_section *section = &catalogue->header.sections[i];
        if (section->kind < KILN_KIND_COUNT && !load_section(catalogue, section, room, error)) {
            return false;
        }
        room += room_for(section);
    }
    return true;
}

/* A live file's header may be read while it is being written, but hardly twice running. */
static bool read_steady_header(kiln_catalogue *catalogue, kiln_error *error) {
    bool is_file = catalogue->source.user == &catalogue->file;
    return (is_file && kiln_catalogue_read_header(catalogue, &catalogue->header, NULL)) ||
           kiln_catalogue_read_header(catalogue, &catalogue->header, error);
}

static bool load(kiln_catalogue *catalogue, kiln_error *error) {
    return read_steady_header(catalogue, error) && allocate_metadata(catalogue, error) &&
           load_sections(catalogue, error) &&
           kiln_index_build(&catalogue->index, &catalogue->contents, &catalogue->arena, error) &&
           kiln_contents_check(&catalogue->contents, &catalogue->index, &catalogue->arena.allocator,
                               error) &&
           kiln_catalogue_list_payloads(catalogue, error);
}

kiln_catalogue *kiln_catalogue_open(const kiln_catalogue_options *options, kiln_error *error) {
    const kiln_catalogue_options none = {0};
    options = options ? options : &none;
    kiln_catalogue *catalogue = check_options(options, error) ? create(options, error) : NULL;
    if (!catalogue) {
        close_source(&options->source);
        return NULL;
    }
    if (!open_source(catalogue, options, error) || !load(catalogue, error)) {
        kiln_catalogue_blame(catalogue, error);
        destroy(catalogue);
        return NULL;
    }
    return catalogue;
}
