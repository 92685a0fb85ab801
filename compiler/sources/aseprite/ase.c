/* The file's header, and the walk through its frames and their chunks. */
#include "compiler/sources/aseprite/ase.h"

#include "compiler/sources/aseprite/parser.h"

#include <kiln/image.h>

#include <string.h>

#define LFS_POINTER "version https://git-lfs"

enum {
    FILE_MAGIC = 0xA5E0,
    FRAME_MAGIC = 0xF1FA,
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    CHUNK_HEADER_SIZE = 6,
    FLAG_LAYER_OPACITY = 1,
    FLAG_COMPOSE_GROUPS = 2,
};

typedef struct walk {
    ase_parser parser;
    const uint8_t *bytes;
    size_t size;
    uint32_t duration_ms; /* of a frame that states none */
} walk;

bool ase_recognise(const void *bytes, size_t size) {
    const uint8_t *start = bytes;
    return size >= 6 && (start[4] | start[5] << 8) == FILE_MAGIC;
}

static void check_header(ase_parser *parser, uint32_t depth) {
    const ase_file *file = parser->file;
    ase_expect(parser, depth == 8 || depth == 16 || depth == 32, KILN_ERROR_DAMAGED,
               "it gives %u bits a pixel, not 8, 16 or 32", depth);
    ase_expect(parser, file->frame_count > 0, KILN_ERROR_DAMAGED, "it counts no frames");
    ase_expect(parser, file->width > 0 && file->height > 0, KILN_ERROR_DAMAGED,
               "the canvas is %u x %u pixels", file->width, file->height);
    ase_expect(parser, file->width <= KILN_MAX_IMAGE_SIDE && file->height <= KILN_MAX_IMAGE_SIDE,
               KILN_ERROR_LIMIT, "the canvas is %u x %u pixels; the limit is %u a side",
               file->width, file->height, (unsigned)KILN_MAX_IMAGE_SIDE);
}

static bool read_header(walk *self) {
    ase_parser *parser = &self->parser;
    ase_file *file = parser->file;
    ase_take(parser, 6); /* the file's size, which its frames give too, and the magic number */
    file->frame_count = ase_word(parser);
    file->width = ase_word(parser);
    file->height = ase_word(parser);
    uint32_t depth = ase_word(parser);
    uint32_t flags = ase_dword(parser);
    self->duration_ms = ase_word(parser);
    ase_take(parser, 8);
    file->transparent_index = ase_byte(parser);
    ase_take(parser, 5); /* with the count of colours, which a palette gives too */
    uint32_t across = ase_byte(parser);
    uint32_t down = ase_byte(parser);
    ase_take(parser, HEADER_SIZE - (size_t)(parser->at - self->bytes));
    file->pixel_size = depth / 8;
    file->pixel_width = across && down ? across : 1;
    file->pixel_height = across && down ? down : 1;
    file->composes_groups = flags & FLAG_COMPOSE_GROUPS;
    parser->layers_have_opacity = flags & FLAG_LAYER_OPACITY;
    check_header(parser, depth);
    return ase_spend(parser, file->frame_count * sizeof *file->frames);
}

static void read_body(ase_parser *parser) {
    switch (parser->place.type) {
    case ASE_CHUNK_OLD_PALETTE:
    case ASE_CHUNK_SIX_BIT_PALETTE:
        ase_read_old_palette(parser);
        break;
    case ASE_CHUNK_PALETTE:
        ase_read_palette(parser);
        break;
    case ASE_CHUNK_LAYER:
        ase_read_layer(parser);
        break;
    case ASE_CHUNK_CEL:
        ase_read_cel(parser);
        break;
    case ASE_CHUNK_EXTERNAL_FILES:
        ase_read_external_files(parser);
        break;
    case ASE_CHUNK_TAGS:
        ase_read_tags(parser);
        break;
    case ASE_CHUNK_USER_DATA:
        ase_read_user_data(parser);
        break;
    case ASE_CHUNK_SLICE:
        ase_read_slice(parser);
        break;
    case ASE_CHUNK_TILESET:
        ase_read_tileset(parser);
        break;
    case ASE_CHUNK_CEL_EXTRA:     /* the bounds of a reference layer's cel */
    case ASE_CHUNK_COLOR_PROFILE: /* ignored, as in every image */
        break;
    default:
        /* Any user data that follows is the unknown chunk's. */
        parser->owners = (ase_owners){0};
    }
}

/* Starts on the frame or chunk at `offset`, and may read to the end of the file. */
static void enter(walk *self, uint32_t frame, uint32_t type, size_t offset) {
    self->parser.place = (ase_place){frame, type, offset};
    self->parser.at = self->bytes + offset;
    self->parser.end = self->bytes + self->size;
}

/* Returns its size. */
static size_t read_chunk(walk *self, uint32_t frame, size_t offset, uint64_t room) {
    ase_parser *parser = &self->parser;
    enter(self, frame, 0, offset);
    uint32_t size = ase_dword(parser);
    parser->place.type = ase_word(parser);
    ase_expect(parser, size >= CHUNK_HEADER_SIZE && size <= room, KILN_ERROR_DAMAGED,
               "its size of %u bytes does not fit its frame", size);
    if (ase_expect(parser, size <= self->size - offset, KILN_ERROR_DAMAGED,
                   "it is cut short, after %zu of its %u bytes", self->size - offset, size)) {
        parser->end = self->bytes + offset + size;
        read_body(parser);
    }
    return size;
}

/* Returns where the next one starts. A frame that runs past the end of the file is read all the
 * same, so that the error is at the chunk that was cut. */
static size_t read_frame(walk *self, uint32_t index, size_t start) {
    ase_parser *parser = &self->parser;
    enter(self, index, ASE_NONE, start);
    uint32_t size = ase_dword(parser);
    uint32_t magic = ase_word(parser);
    uint32_t old_count = ase_word(parser);
    uint32_t duration = ase_word(parser);
    ase_take(parser, 2);
    uint32_t count = ase_dword(parser);
    count = count ? count : old_count;
    ase_expect(parser, magic == FRAME_MAGIC && size >= FRAME_HEADER_SIZE, KILN_ERROR_DAMAGED,
               "no frame starts here");

    static const ase_palette no_colors;
    ase_frame *frame = &parser->file->frames[index];
    duration = duration ? duration : self->duration_ms;
    frame->duration_ms = duration ? duration : 1;
    frame->palette = index > 0 ? frame[-1].palette : &no_colors;
    parser->palette = NULL;

    size_t used = FRAME_HEADER_SIZE;
    uint32_t found = 0;
    for (; !parser->failed && used < size; found++) {
        used += read_chunk(self, index, start + used, size - used);
    }
    parser->place = (ase_place){index, ASE_NONE, start};
    if (ase_expect(parser, found >= count, KILN_ERROR_DAMAGED, "it counts %u chunks, and holds %u",
                   count, found)) {
        ase_sort_cels(parser);
    }
    return start + used;
}

static bool check_start(const char *bytes, size_t size, kiln_error *error) {
    if (size >= strlen(LFS_POINTER) && memcmp(bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        return kiln_fail(error, KILN_ERROR_DAMAGED,
                         "it is a Git LFS pointer; run \"git lfs pull\" for the file");
    }
    if (size >= 6 && !ase_recognise(bytes, size)) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "it is not an Aseprite file");
    }
    return size <= ASE_MAX_FILE_SIZE ||
           kiln_fail(error, KILN_ERROR_LIMIT, "it is larger than the limit of %zu MiB",
                     ASE_MAX_FILE_SIZE >> 20);
}

const ase_file *ase_parse(kiln_arena *arena, const void *bytes, size_t size, kiln_error *error) {
    if (!check_start(bytes, size, error)) {
        return NULL;
    }
    ase_file *file = arena_new(arena, ase_file, 1);
    file->user.text = "";
    walk self = {{arena, file, .error = error, .owners.first = &file->user}, bytes, size, 0};
    enter(&self, ASE_NONE, ASE_NONE, 0);
    if (!read_header(&self)) {
        return NULL;
    }
    file->frames = arena_new(arena, ase_frame, file->frame_count);
    size_t offset = HEADER_SIZE;
    for (uint32_t i = 0; !self.parser.failed && i < file->frame_count; i++) {
        offset = read_frame(&self, i, offset);
    }
    if (!self.parser.failed && size - offset >= FRAME_HEADER_SIZE) {
        enter(&self, file->frame_count, ASE_NONE, offset);
        ase_take(&self.parser, 4);
        ase_expect(&self.parser, ase_word(&self.parser) != FRAME_MAGIC, KILN_ERROR_DAMAGED,
                   "the file's header does not count this frame");
    }
    return self.parser.failed ? NULL : file;
}
