/* The part of the file that opening leaves unread: where it lies, and reading it. */
#include "runtime/catalogue/private.h"

#include "runtime/assets/rules.h"
#include "runtime/base/sort.h"
#include "runtime/format/kinds.h"
#include "runtime/format/payload.h"

typedef struct payload_lister {
    const kiln_allocator *allocator;
    kiln_buffer list;
    kiln_owned_payload next;
    kiln_error *error;
} payload_lister;

static bool list_payload(void *user, const kiln_payload *payload, size_t size) {
    payload_lister *self = user;
    self->next.offset = payload->offset;
    self->next.payload = payload;
    self->next.size = size;
    if (!kiln_rule(kiln_payload_plausible(payload, size), self->error,
                   "its payload has the wrong size")) {
        return kiln_blame_owner(&self->next, self->error);
    }
    return kiln_buffer_append(&self->list, self->allocator, &self->next, sizeof self->next,
                              self->error);
}

static bool list_all(kiln_catalogue *catalogue, kiln_error *error) {
    payload_lister lister = {.allocator = &catalogue->arena.allocator, .error = error};
    size_t usual_size = catalogue->contents.image_count * sizeof lister.next;
    bool listed = kiln_buffer_reserve(&lister.list, lister.allocator, usual_size, error);
    for (kiln_kind kind = 0; listed && kind < KILN_KIND_COUNT; kind++) {
        kiln_list assets = kiln_contents_list(&catalogue->contents, kind);
        uint32_t count = kiln_record_has_payloads(assets.type) ? assets.count : 0;
        for (uint32_t i = 0; listed && i < count; i++) {
            lister.next = (kiln_owned_payload){.kind = kind, .owner = kiln_list_at(assets, i)};
            listed =
                kiln_record_visit_payloads(assets.type, lister.next.owner, list_payload, &lister);
        }
    }
    catalogue->payloads = lister.list.data;
    catalogue->payload_count = lister.list.size / sizeof *catalogue->payloads;
    return listed;
}

static bool sort_by_offset(kiln_catalogue *catalogue, kiln_error *error) {
    const size_t size = sizeof *catalogue->payloads;
    const kiln_allocator *allocator = &catalogue->arena.allocator;
    void *spare = kiln_allocate_raw(allocator, catalogue->payload_count * size, error);
    if (!spare) {
        return false;
    }
    kiln_sort(catalogue->payloads, catalogue->payload_count, size, spare);
    kiln_free(allocator, spare);
    return true;
}

static bool are_equal(const kiln_payload *a, const kiln_payload *b) {
    return a->offset == b->offset && a->size == b->size && a->checksum == b->checksum &&
           a->codec == b->codec;
}

/* Payloads lie between the header and the first section. */
static bool check_place(const kiln_catalogue *catalogue, const kiln_payload *payload,
                        const kiln_owned_payload *previous, kiln_error *error) {
    const kiln_header *header = &catalogue->header;
    uint64_t start = previous ? previous->payload->offset + previous->payload->size : header->size;
    uint64_t end = header->sections[0].offset;
    return kiln_rule(payload->offset >= start &&
                         payload->offset % kiln_payload_alignment(payload) == 0 &&
                         kiln_range_fits(payload->offset, payload->size, end),
                     error, "its payload is out of place");
}

bool kiln_catalogue_list_payloads(kiln_catalogue *catalogue, kiln_error *error) {
    if (!list_all(catalogue, error) || !sort_by_offset(catalogue, error)) {
        return false;
    }
    kiln_owned_payload *list = catalogue->payloads;
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->payload_count; i++) {
        const kiln_owned_payload *previous = kept > 0 ? &list[kept - 1] : NULL;
        if (previous && previous->size == list[i].size &&
            are_equal(previous->payload, list[i].payload)) {
            continue;
        }
        if (!check_place(catalogue, list[i].payload, previous, error)) {
            return kiln_blame_owner(&list[i], error);
        }
        list[kept++] = list[i];
    }
    catalogue->payload_count = kept;
    return true;
}

const uint8_t *kiln_catalogue_fetch(const kiln_catalogue *catalogue, uint64_t offset, uint64_t size,
                                    kiln_buffer *scratch, kiln_error *error) {
    if (catalogue->memory) {
        return catalogue->memory + offset;
    }
    scratch->size = 0;
    size_t wanted = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
    uint8_t *bytes = kiln_buffer_extend(scratch, &catalogue->arena.allocator, wanted, error);
    return bytes && kiln_catalogue_read(catalogue, offset, bytes, wanted, error) ? bytes : NULL;
}

bool kiln_catalogue_decode_payload(const kiln_catalogue *catalogue, const kiln_owned_payload *owned,
                                   void *bytes, size_t wanted, kiln_buffer *scratch,
                                   kiln_error *error) {
    const kiln_payload *payload = owned->payload;
    if (bytes && wanted == owned->size && payload->codec == KILN_CODEC_NONE) {
        return kiln_catalogue_read_payload(catalogue, payload, bytes, error);
    }
    const uint8_t *stored =
        kiln_catalogue_fetch(catalogue, payload->offset, payload->size, scratch, error);
    const void *image = owned->kind == KILN_KIND_IMAGE ? owned->owner : NULL;
    kiln_decoding decoding = {bytes, owned->size, wanted, image, &catalogue->arena.allocator};
    return stored && kiln_payload_check(payload, stored, error) &&
           (!bytes || kiln_payload_decode(payload, stored, &decoding, error));
}

bool kiln_catalogue_read_payload(const kiln_catalogue *catalogue, const kiln_payload *payload,
                                 void *stored, kiln_error *error) {
    return kiln_catalogue_read(catalogue, payload->offset, stored, (size_t)payload->size, error) &&
           kiln_payload_check(payload, stored, error);
}

typedef struct asset_reader {
    const kiln_catalogue *catalogue;
    kiln_kind kind;
    const kiln_id *asset;
    uint8_t *next; /* or NULL */
    kiln_buffer scratch;
    kiln_error *error;
} asset_reader;

static bool read_next(void *user, const kiln_payload *payload, size_t size) {
    asset_reader *self = user;
    uint8_t *bytes = self->next;
    self->next = bytes ? bytes + size : NULL;
    kiln_owned_payload owned = {payload->offset, payload, size, self->kind, self->asset};
    return kiln_catalogue_decode_payload(self->catalogue, &owned, bytes, size, &self->scratch,
                                         self->error);
}

static bool blame_asset(const kiln_catalogue *catalogue, kiln_kind kind, const kiln_id *asset,
                        kiln_error *error) {
    kiln_blame(error, kiln_name(&kiln_kind_names, kind), asset->text);
    return kiln_catalogue_blame(catalogue, error);
}

bool kiln_catalogue_read_asset(const kiln_catalogue *catalogue, kiln_kind kind, const void *info,
                               void *bytes, kiln_error *error) {
    asset_reader reader = {catalogue, kind, info, .next = bytes, .error = error};
    bool done = kiln_record_visit_payloads(kiln_format_of(kind)->record, info, read_next, &reader);
    kiln_buffer_free(&reader.scratch, &catalogue->arena.allocator);
    return done || blame_asset(catalogue, kind, info, error);
}

bool kiln_catalogue_read_level_0(const kiln_catalogue *catalogue, const kiln_image_info *image,
                                 void *pixels, kiln_error *error) {
    kiln_owned_payload owned = {image->payload.offset, &image->payload, kiln_image_size(image),
                                KILN_KIND_IMAGE, &image->id};
    kiln_buffer scratch = {0};
    bool done = kiln_catalogue_decode_payload(catalogue, &owned, pixels,
                                              kiln_image_level(image, 0).size, &scratch, error);
    kiln_buffer_free(&scratch, &catalogue->arena.allocator);
    return done || blame_asset(catalogue, KILN_KIND_IMAGE, &image->id, error);
}

/* `image` may be a copy of `own`, which is the catalogue's of that path. */
static bool check_request(const kiln_image_info *own, const kiln_image_info *image,
                          const void *pixels, size_t size, kiln_error *error) {
    if (!own || !are_equal(&own->payload, &image->payload) ||
        kiln_image_size(own) != kiln_image_size(image)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "it belongs to another catalogue");
    }
    return (pixels && size >= kiln_image_size(image)) ||
           kiln_fail(error, KILN_ERROR_ARGUMENT, "it takes %zu bytes, and the buffer has %zu",
                     kiln_image_size(image), pixels ? size : 0);
}

bool kiln_catalogue_read_image(const kiln_catalogue *catalogue, const kiln_image_info *image,
                               void *pixels, size_t size, kiln_error *error) {
    if (!kiln_have(catalogue, "the catalogue", error) || !kiln_have(image, "the image", error)) {
        return false;
    }
    const kiln_image_info *own = kiln_catalogue_find_image(catalogue, image->id, NULL);
    if (!check_request(own, image, pixels, size, error)) {
        return blame_asset(catalogue, KILN_KIND_IMAGE, &image->id, error);
    }
    if (catalogue->parts) {
        uint32_t position = (uint32_t)(own - catalogue->contents.images);
        return catalogue->read_asset(catalogue, KILN_KIND_IMAGE, position, pixels, error);
    }
    return kiln_catalogue_read_asset(catalogue, KILN_KIND_IMAGE, own, pixels, error);
}

bool kiln_catalogue_read_font_tables(const kiln_catalogue *catalogue, const kiln_font_info *font,
                                     void *tables, size_t size, kiln_error *error) {
    if (!kiln_have(catalogue, "the catalogue", error) || !kiln_have(font, "the font", error)) {
        return false;
    }
    const kiln_font_info *own = kiln_catalogue_find_font(catalogue, font->id, NULL);
    size = tables ? size : 0;
    if (!own || own->tables_size != font->tables_size || !are_equal(&own->tables, &font->tables)) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "it belongs to another catalogue");
    } else if (size < own->tables_size) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "its tables take %u bytes, and the buffer has %zu",
                  (unsigned)own->tables_size, size);
    } else if (catalogue->parts) {
        uint32_t position = (uint32_t)(own - catalogue->contents.fonts);
        return catalogue->read_asset(catalogue, KILN_KIND_FONT, position, tables, error);
    } else {
        return kiln_catalogue_read_asset(catalogue, KILN_KIND_FONT, own, tables, error);
    }
    return blame_asset(catalogue, KILN_KIND_FONT, &font->id, error);
}
