#include "runtime/catalogue/private.h"

const kiln_contents *kiln_catalogue_get_contents(const kiln_catalogue *catalogue) {
    return catalogue ? &catalogue->contents : NULL;
}

const char *kiln_catalogue_get_name(const kiln_catalogue *catalogue) {
    return catalogue->name;
}

const kiln_index *kiln_catalogue_get_index(const kiln_catalogue *catalogue) {
    return &catalogue->index;
}

kiln_catalogue_facts kiln_catalogue_get_facts(const kiln_catalogue *catalogue) {
    const kiln_header *header = &catalogue->header;
    kiln_catalogue_facts facts = {.format_version = header->version,
                                  .file_size = catalogue->source.size,
                                  .checksum = header->checksum,
                                  .live = header->live,
                                  .metadata_offset =
                                      header->section_count ? header->sections[0].offset : 0};
    for (uint32_t i = 0; i < header->section_count; i++) {
        const kiln_section *section = &header->sections[i];
        if (section->kind < KILN_KIND_COUNT) {
            facts.metadata_sizes[section->kind] = section->size;
        }
    }
    return facts;
}

static const void *find(const kiln_catalogue *catalogue, kiln_kind kind, kiln_id id,
                        kiln_error *error) {
    if (!kiln_have(catalogue, "the catalogue", error)) {
        return NULL;
    }
    return kiln_index_resolve(&catalogue->index, kind, id, error);
}

const kiln_program_info *kiln_catalogue_find_program(const kiln_catalogue *catalogue, kiln_id id,
                                                     kiln_error *error) {
    return find(catalogue, KILN_KIND_PROGRAM, id, error);
}

const kiln_material_info *kiln_catalogue_find_material(const kiln_catalogue *catalogue, kiln_id id,
                                                       kiln_error *error) {
    return find(catalogue, KILN_KIND_MATERIAL, id, error);
}

const kiln_image_info *kiln_catalogue_find_image(const kiln_catalogue *catalogue, kiln_id path,
                                                 kiln_error *error) {
    return find(catalogue, KILN_KIND_IMAGE, path, error);
}

const kiln_sheet_info *kiln_catalogue_find_sheet(const kiln_catalogue *catalogue, kiln_id id,
                                                 kiln_error *error) {
    return find(catalogue, KILN_KIND_SHEET, id, error);
}

const kiln_font_info *kiln_catalogue_find_font(const kiln_catalogue *catalogue, kiln_id id,
                                               kiln_error *error) {
    return find(catalogue, KILN_KIND_FONT, id, error);
}

const kiln_style_info *kiln_catalogue_find_style(const kiln_catalogue *catalogue, kiln_id id,
                                                 kiln_error *error) {
    return find(catalogue, KILN_KIND_STYLE, id, error);
}

const kiln_map_info *kiln_catalogue_find_map(const kiln_catalogue *catalogue, kiln_id id,
                                             kiln_error *error) {
    return find(catalogue, KILN_KIND_MAP, id, error);
}
