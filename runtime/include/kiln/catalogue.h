/* A baked catalogue: open it, look assets up, read pixels. None of this needs GL.
 *
 * A catalogue is a shared object. Lookups allocate nothing, and what they return lives as long as
 * the catalogue does. A generation lends its layers as one more catalogue: see generation.h. */
#ifndef KILN_CATALOGUE_H
#define KILN_CATALOGUE_H

#include <kiln/font.h>
#include <kiln/map.h>
#include <kiln/shader.h>
#include <kiln/sheet.h>
#include <kiln/style.h>

typedef struct kiln_catalogue kiln_catalogue;

/* Bytes that can be read at any offset, such as a member of an archive. */
typedef struct kiln_source {
    uint64_t size;
    /* Reads exactly `size` bytes, or returns false. Several threads may call it at once. */
    bool (*read_at)(void *user, uint64_t offset, void *buffer, size_t size);
    /* Optional. Called once: when opening fails, or with the catalogue's last release. */
    void (*close)(void *user);
    void *user;
} kiln_source;

/* Give one of `path`, `memory` and `source`. */
typedef struct kiln_catalogue_options {
    const char *path;  /* UTF-8; the file stays open, and may be replaced by a rename meanwhile */
    kiln_bytes memory; /* borrowed for the catalogue's life */
    kiln_source source;
    const char *name; /* for errors; by default the path */
    kiln_allocator allocator;
} kiln_catalogue_options;

/* Copies and verifies the metadata, and reads no pixels. The caller releases the catalogue. */
KILN_API kiln_catalogue *kiln_catalogue_open(const kiln_catalogue_options *options,
                                             kiln_error *error);

/* Reads the whole file again, and decodes every image. Any changed, missing or added byte fails. */
KILN_API bool kiln_catalogue_verify(const kiln_catalogue *catalogue, kiln_error *error);

typedef enum kiln_kind {
    KILN_KIND_PROGRAM,
    KILN_KIND_MATERIAL,
    KILN_KIND_IMAGE,
    KILN_KIND_SHEET,
    KILN_KIND_FONT,
    KILN_KIND_STYLE,
    KILN_KIND_MAP,
} kiln_kind;

/* Every asset of a catalogue. Each list is sorted by ID text, bytewise. */
typedef struct kiln_contents {
    const kiln_program_info *programs;
    const kiln_material_info *materials;
    const kiln_image_info *images;
    const kiln_sheet_info *sheets;
    const kiln_font_info *fonts;
    const kiln_style_info *styles;
    uint32_t program_count;
    uint32_t material_count;
    uint32_t image_count;
    uint32_t sheet_count;
    uint32_t font_count;
    uint32_t style_count;
    const kiln_map_info *maps;
    uint32_t map_count;
} kiln_contents;

/* References between assets are IDs, and may name assets of another catalogue. */
KILN_API const kiln_contents *kiln_catalogue_get_contents(const kiln_catalogue *catalogue);

/* Each fails with KILN_ERROR_NOT_FOUND. A path is found with or without "graphics/" in front. */
KILN_API const kiln_program_info *kiln_catalogue_find_program(const kiln_catalogue *catalogue,
                                                              kiln_id id, kiln_error *error);
KILN_API const kiln_material_info *kiln_catalogue_find_material(const kiln_catalogue *catalogue,
                                                                kiln_id id, kiln_error *error);
KILN_API const kiln_image_info *kiln_catalogue_find_image(const kiln_catalogue *catalogue,
                                                          kiln_id path, kiln_error *error);
KILN_API const kiln_sheet_info *kiln_catalogue_find_sheet(const kiln_catalogue *catalogue,
                                                          kiln_id id, kiln_error *error);
KILN_API const kiln_font_info *kiln_catalogue_find_font(const kiln_catalogue *catalogue, kiln_id id,
                                                        kiln_error *error);
KILN_API const kiln_style_info *kiln_catalogue_find_style(const kiln_catalogue *catalogue,
                                                          kiln_id id, kiln_error *error);
KILN_API const kiln_map_info *kiln_catalogue_find_map(const kiln_catalogue *catalogue, kiln_id id,
                                                      kiln_error *error);

/* Reads, checks and decodes one of this catalogue's images into `pixels`, which holds `size` bytes,
 * at least kiln_image_size(image). Fails if the file was overwritten in place since it was opened;
 * what `pixels` then holds is unspecified. */
KILN_API bool kiln_catalogue_read_image(const kiln_catalogue *catalogue,
                                        const kiln_image_info *image, void *pixels, size_t size,
                                        kiln_error *error);

/* The same for the tables of one of its fonts, which take font->tables_size bytes. */
KILN_API bool kiln_catalogue_read_font_tables(const kiln_catalogue *catalogue,
                                              const kiln_font_info *font, void *tables, size_t size,
                                              kiln_error *error);

#endif
