/* References between assets. Any of them may cross layers, so each is resolved and checked anew for
 * every generation; an asset's hash follows the same references. */
#include "runtime/assets/check.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/catalogue/catalogue.h"
#include "runtime/format/kinds.h"
#include "runtime/library/generation.h"

typedef struct linker {
    kiln_generation *generation;
    kiln_asset *asset; /* the one being linked */
    kiln_error *error; /* never NULL */
} linker;

/* Finds what the asset refers to, and makes that a part of its hash. */
static const kiln_asset *follow(linker *self, kiln_kind kind, kiln_id id) {
    kiln_reference found = {self->asset,
                            kiln_generation_find(self->generation, kind, id, self->error)};
    if (!found.to ||
        !kiln_buffer_append(&self->generation->references, &self->generation->arena.allocator,
                            &found, sizeof found, self->error)) {
        return NULL;
    }
    self->asset->hash = kiln_hash(&found.to->hash, sizeof found.to->hash, self->asset->hash);
    return found.to;
}

/* Adds to a failure what the asset did not fit, and which layer that came from. */
static bool blame_other(linker *self, kiln_kind kind, const kiln_asset *other) {
    kiln_error longer;
    kiln_error_set(&longer, KILN_OK, NULL, "%s (with %s \"%s\" from %s)", self->error->message,
                   kiln_name(&kiln_kind_names, kind), kiln_asset_id(other).text,
                   other->catalogue ? kiln_catalogue_get_name(other->catalogue)
                                    : "the application");
    memcpy(self->error->message, longer.message, sizeof longer.message);
    return false;
}

static bool link_default_image(linker *self, const kiln_contract *contract,
                               const kiln_default_image *choice) {
    const kiln_parameter *parameter = kiln_contract_find(contract, choice->key, self->error);
    const kiln_asset *image = parameter ? follow(self, KILN_KIND_IMAGE, choice->image) : NULL;
    if (!image) {
        return false;
    }
    bool cube = ((const kiln_image_info *)image->info)->cube;
    if (cube == (parameter->type == KILN_TYPE_SAMPLER_CUBE)) {
        return true;
    }
    kiln_error_set(self->error, KILN_ERROR_WRONG_TYPE, parameter->key.text,
                   "is a %s, but its image is %s", kiln_name(&kiln_type_names, parameter->type),
                   cube ? "a cube" : "not a cube");
    return blame_other(self, KILN_KIND_IMAGE, image);
}

static bool link_pass(linker *self, const kiln_material_info *pass) {
    const kiln_asset *program = follow(self, KILN_KIND_PROGRAM, pass->program);
    if (!program) {
        return false;
    }
    const kiln_program_info *info = program->info;
    if (!kiln_interface_check(&pass->contract, &info->reflection, self->error)) {
        return blame_other(self, KILN_KIND_PROGRAM, program);
    }
    for (uint32_t i = 0; i < pass->image_count; i++) {
        if (!link_default_image(self, &pass->contract, &pass->images[i])) {
            return false;
        }
    }
    return true;
}

static bool link_material(linker *self, const kiln_material_info *material) {
    if (!link_pass(self, material)) {
        return false;
    }
    for (uint32_t i = 0; i < material->pass_count; i++) {
        if (!link_pass(self, &material->passes[i])) {
            return kiln_blame(self->error, "pass", material->passes[i].id.text);
        }
    }
    return true;
}

static bool suits_sheets(const kiln_material_info *material, kiln_error *error) {
    const kiln_contract *contract = &material->contract;
    if (contract->topology == KILN_TOPOLOGY_TRIANGLE_STRIP &&
        kiln_layout_equal(contract->layout, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2))) {
        return true;
    }
    return kiln_fail(error, KILN_ERROR_GEOMETRY,
                     "its material must have layout position3_uv2 and topology triangle_strip");
}

static bool link_sheet(linker *self, const kiln_sheet_info *sheet) {
    const kiln_asset *image = follow(self, KILN_KIND_IMAGE, sheet->image);
    if (!image) {
        return false;
    }
    if (!kiln_sheet_check_image(sheet, image->info, self->error)) {
        return blame_other(self, KILN_KIND_IMAGE, image);
    }
    if (sheet->material.hash == 0) {
        return true;
    }
    const kiln_asset *material = follow(self, KILN_KIND_MATERIAL, sheet->material);
    return material && (suits_sheets(material->info, self->error) ||
                        blame_other(self, KILN_KIND_MATERIAL, material));
}

static bool link_font(linker *self, const kiln_font_info *font) {
    for (uint32_t i = 0; i < font->page_count; i++) {
        if (!follow(self, KILN_KIND_IMAGE, font->pages[i])) {
            return false;
        }
    }
    return kiln_font_check_pages(font, &self->generation->merged.index, self->error) ||
           kiln_blame(self->error, "font", font->id.text);
}

/* `pass` is NULL for the mesh technique. */
static bool suits_style(const kiln_material_info *material, const kiln_style_info *style,
                        const kiln_style_pass *pass, kiln_error *error) {
    for (uint32_t i = 0; pass && i < pass->input_count; i++) {
        const kiln_parameter *fed =
            kiln_contract_find(&material->contract, pass->inputs[i].key, error);
        if (!fed) {
            return false;
        }
        if (fed->type != KILN_TYPE_SAMPLER2D) {
            return kiln_fail_key(error, KILN_ERROR_WRONG_TYPE, fed->key,
                                 "is a %s, but an effect's input needs a sampler2d",
                                 kiln_name(&kiln_type_names, fed->type));
        }
    }
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        const kiln_style_parameter *offered = &style->parameters[i];
        const kiln_parameter *taken = kiln_contract_find(&material->contract, offered->key, NULL);
        if (taken && !kiln_value_check(taken, &offered->default_value, error)) {
            return false;
        }
    }
    return true;
}

static bool link_technique(linker *self, const kiln_style_info *style,
                           const kiln_style_pass *pass) {
    const kiln_asset *material =
        follow(self, KILN_KIND_MATERIAL, pass ? pass->material : style->mesh_material);
    return material && (suits_style(material->info, style, pass, self->error) ||
                        blame_other(self, KILN_KIND_MATERIAL, material));
}

static bool link_style(linker *self, const kiln_style_info *style) {
    for (uint32_t i = 0; i < style->pass_count; i++) {
        if (!link_technique(self, style, &style->passes[i])) {
            return kiln_blame(self->error, "pass", style->passes[i].name.text);
        }
    }
    return style->mesh_material.hash == 0 || link_technique(self, style, NULL);
}

/* Programs and images hash without their IDs, so that equal ones are one GL object. */
static uint64_t own_hash(kiln_kind kind, const kiln_asset *asset) {
    if (!asset->catalogue) {
        /* The previous generation keeps its material alive, so no other has that address. */
        return kiln_hash(&asset->object, sizeof asset->object, 0);
    }
    if (kind == KILN_KIND_PROGRAM) {
        kiln_program_info nameless = *(const kiln_program_info *)asset->info;
        nameless.id = (kiln_id){0};
        return kiln_record_hash(&kiln_program_record, &nameless);
    }
    if (kind == KILN_KIND_IMAGE) {
        kiln_image_info nameless = *(const kiln_image_info *)asset->info;
        nameless.id = (kiln_id){0};
        return kiln_record_hash(&kiln_image_record, &nameless);
    }
    return kiln_record_hash(kiln_format_of(kind)->record, asset->info);
}

static bool link_asset(linker *self, kiln_kind kind) {
    const void *info = self->asset->info;
    switch (kind) {
    case KILN_KIND_MATERIAL:
        return !self->asset->catalogue || link_material(self, info);
    case KILN_KIND_SHEET:
        return link_sheet(self, info);
    case KILN_KIND_FONT:
        return link_font(self, info);
    case KILN_KIND_STYLE:
        return link_style(self, info);
    default:
        return true;
    }
}

/* Names the asset, unless the check that failed has done so. */
static bool blame_asset(kiln_error *error, kiln_kind kind, kiln_id id) {
    if (error->code != KILN_ERROR_NOT_FOUND && strcmp(error->asset, id.text) == 0) {
        return false;
    }
    error->asset[0] = '\0';
    return kiln_blame(error, kiln_name(&kiln_kind_names, kind), id.text);
}

static bool link_kind(linker *self, kiln_kind kind) {
    uint32_t count = kiln_generation_count(self->generation, kind);
    for (uint32_t i = 0; i < count; i++) {
        kiln_asset *asset = &self->generation->assets[kind][i];
        asset->hash = own_hash(kind, asset);
        self->asset = asset;
        if (!link_asset(self, kind)) {
            return blame_asset(self->error, kind, kiln_asset_id(asset));
        }
    }
    return true;
}

bool kiln_generation_link(kiln_generation *generation, kiln_error *error) {
    linker self = {.generation = generation, .error = error};
    bool linked = true;
    for (uint32_t i = 0; linked && i < KILN_KIND_COUNT; i++) {
        linked = link_kind(&self, kiln_dependency_order[i]);
    }
    return linked;
}

static bool style_accepts(const kiln_style_info *style, const kiln_material_info *material,
                          kiln_error *error) {
    for (uint32_t i = 0; i < style->pass_count; i++) {
        const kiln_style_pass *pass = &style->passes[i];
        if (pass->material.hash == material->id.hash &&
            !suits_style(material, style, pass, error)) {
            return false;
        }
    }
    return style->mesh_material.hash != material->id.hash ||
           suits_style(material, style, NULL, error);
}

bool kiln_generation_check_material(const kiln_generation *generation,
                                    const kiln_material_info *material, kiln_error *error) {
    const kiln_contents *contents = &generation->merged.contents;
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &contents->sheets[i];
        if (sheet->material.hash == material->id.hash && !suits_sheets(material, error)) {
            return kiln_blame(error, "sheet", sheet->id.text);
        }
    }
    for (uint32_t i = 0; i < contents->style_count; i++) {
        if (!style_accepts(&contents->styles[i], material, error)) {
            return kiln_blame(error, "style", contents->styles[i].id.text);
        }
    }
    return true;
}
