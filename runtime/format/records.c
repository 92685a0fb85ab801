/* The fields of every stored struct, in the order of the file. docs/catalogue-format.md says how
 * each kind of field is stored, and fixtures/stored-fields.txt pins their order.
 *
 * A new field goes anywhere in its record, with the version that brings it, as in
 * `{PLAIN(kiln_view, row, U32), .since = 2}`. In older files it is zero, or what `infer` sets. */
#include "runtime/format/record.h"

#include "runtime/base/checked.h"
#include "runtime/format/reader.h"
#include "runtime/pixels/options.h"

#include <math.h>

#define FIELD(T, member, ...) .name = #member, .offset = offsetof(T, member), .kind = __VA_ARGS__
#define PLAIN(T, member, kind) FIELD(T, member, KILN_FIELD_##kind)
#define OPTIONAL(T, member, kind) FIELD(T, member, KILN_FIELD_##kind, .optional = true)
#define ENUM(T, member, of) FIELD(T, member, KILN_FIELD_ENUM, .names = &kiln_##of##_names)
#define NESTED(T, member, of) FIELD(T, member, KILN_FIELD_RECORD, .type = &of)
#define LIST(T, member, count, of)                                                                 \
    FIELD(T, member, KILN_FIELD_LIST, .count_offset = offsetof(T, count), .type = &of)
#define PROPERTIES(T, member)                                                                      \
    FIELD(T, member, KILN_FIELD_LIST, .type = &kiln_property_record,                               \
          .count_offset = offsetof(T, member) + offsetof(kiln_properties, count))
/* A payload is no part of a hash, so its record also needs a hash of the decoded bytes. */
#define PAYLOAD(T, member, size)                                                                   \
    NESTED(T, member, kiln_payload_record), .storage = true, .decoded_size = size

#define RECORD(name, T, ...) KILN_DEFINE_RECORD(static const, name, #name, T, 0, __VA_ARGS__)
#define EXPORTED_RECORD(name, T, ...)                                                              \
    KILN_DEFINE_RECORD(const, kiln_##name##_record, #name, T, 0, __VA_ARGS__)

_Static_assert(sizeof(kiln_codec) == sizeof(uint32_t), "enums are read as 32 bits");

/* The tables read best as one field to a line. */
// clang-format off

/* ---- Programs ---- */

RECORD(line_span, kiln_line_span,
    {PLAIN(kiln_line_span, first_line, U32)},
    {PLAIN(kiln_line_span, file, TEXT)},
    {PLAIN(kiln_line_span, line, U32)});

RECORD(stage, kiln_stage,
    {OPTIONAL(kiln_stage, glsl, TEXT)},
    {LIST(kiln_stage, spans, span_count, line_span)});

RECORD(variable, kiln_variable,
    {PLAIN(kiln_variable, name, TEXT)},
    {PLAIN(kiln_variable, type, TEXT)},
    {PLAIN(kiln_variable, array_size, U32)},
    {PLAIN(kiln_variable, active, BOOL)},
    {PLAIN(kiln_variable, location, I32)},
    {OPTIONAL(kiln_variable, block, TEXT)},
    {PLAIN(kiln_variable, offset, U32)},
    {PLAIN(kiln_variable, array_stride, U32), .since = 2},
    {PLAIN(kiln_variable, matrix_stride, U32), .since = 2},
    {PLAIN(kiln_variable, row_major, BOOL), .since = 2},
    {PLAIN(kiln_variable, initial_value, VALUE), .since = 2});

RECORD(uniform_block, kiln_uniform_block,
    {PLAIN(kiln_uniform_block, name, TEXT)},
    {PLAIN(kiln_uniform_block, size, U32)},
    {PLAIN(kiln_uniform_block, active, BOOL)},
    {PLAIN(kiln_uniform_block, std140, BOOL)});

RECORD(reflection, kiln_interface,
    {LIST(kiln_interface, inputs, input_count, variable)},
    {LIST(kiln_interface, uniforms, uniform_count, variable)},
    {LIST(kiln_interface, blocks, block_count, uniform_block)});

EXPORTED_RECORD(program, kiln_program_info,
    {PLAIN(kiln_program_info, id, ID)},
    {NESTED(kiln_program_info, vertex, stage)},
    {NESTED(kiln_program_info, fragment, stage)},
    {PLAIN(kiln_program_info, glsl_version, U32)},
    {NESTED(kiln_program_info, reflection, reflection)},
    {NESTED(kiln_program_info, es_vertex, stage), .since = 2},
    {NESTED(kiln_program_info, es_fragment, stage), .since = 2});

/* ---- Materials ---- */

RECORD(attribute, kiln_attribute,
    {PLAIN(kiln_attribute, name, TEXT)},
    {PLAIN(kiln_attribute, count, U32)},
    {ENUM(kiln_attribute, component, component)},
    {PLAIN(kiln_attribute, per_instance, BOOL)},
    {PLAIN(kiln_attribute, columns, U32), .since = 2},
    {PLAIN(kiln_attribute, array_size, U32), .since = 2});

RECORD(layout, kiln_layout,
    {LIST(kiln_layout, attributes, attribute_count, attribute)});

RECORD(blend_function, kiln_blend_function,
    {ENUM(kiln_blend_function, source, factor)},
    {ENUM(kiln_blend_function, destination, factor)},
    {ENUM(kiln_blend_function, equation, equation)});

RECORD(stencil, kiln_stencil,
    {ENUM(kiln_stencil, compare, compare)},
    {ENUM(kiln_stencil, fail, stencil_action)},
    {ENUM(kiln_stencil, depth_fail, stencil_action)},
    {ENUM(kiln_stencil, pass, stencil_action)},
    {PLAIN(kiln_stencil, reference, U8)},
    {PLAIN(kiln_stencil, unread_bits, U8)},
    {PLAIN(kiln_stencil, unwritten_bits, U8)});

RECORD(state, kiln_state,
    {ENUM(kiln_state, blend, blend)},
    {NESTED(kiln_state, color_blend, blend_function)},
    {NESTED(kiln_state, alpha_blend, blend_function)},
    {ENUM(kiln_state, depth, compare)},
    {PLAIN(kiln_state, depth_write, BOOL)},
    {ENUM(kiln_state, cull, cull)},
    {ENUM(kiln_state, front_face, winding)},
    {NESTED(kiln_state, stencil, stencil)});

RECORD(parameter, kiln_parameter,
    {PLAIN(kiln_parameter, key, ID)},
    {PLAIN(kiln_parameter, type, TYPE)},
    {PLAIN(kiln_parameter, uniform, TEXT)},
    {ENUM(kiln_parameter, semantic, semantic)},
    {PLAIN(kiln_parameter, optional, BOOL)},
    {PLAIN(kiln_parameter, default_value, VALUE)},
    {PLAIN(kiln_parameter, missing_value, VALUE)},
    {OPTIONAL(kiln_parameter, block, TEXT)});

EXPORTED_RECORD(contract, kiln_contract,
    {NESTED(kiln_contract, layout, layout)},
    {ENUM(kiln_contract, topology, topology)},
    {NESTED(kiln_contract, state, state)},
    {LIST(kiln_contract, parameters, parameter_count, parameter)});

RECORD(argument, kiln_argument,
    {PLAIN(kiln_argument, key, ID)},
    {PLAIN(kiln_argument, value, VALUE)});

RECORD(sampling, kiln_sampling,
    {ENUM(kiln_sampling, minification, filter)},
    {ENUM(kiln_sampling, magnification, filter)},
    {ENUM(kiln_sampling, mipmaps, mipmaps)},
    {ENUM(kiln_sampling, wrap_u, wrap)},
    {ENUM(kiln_sampling, wrap_v, wrap)},
    {ENUM(kiln_sampling, anisotropy, anisotropy)});

RECORD(sampling_policy, kiln_sampling_policy,
    {PLAIN(kiln_sampling_policy, key, ID)},
    {NESTED(kiln_sampling_policy, sampling, sampling)});

RECORD(default_image, kiln_default_image,
    {PLAIN(kiln_default_image, key, ID)},
    {PLAIN(kiln_default_image, image, ID), .names_image = true});

RECORD(backend_payload, kiln_backend_payload,
    {PLAIN(kiln_backend_payload, backend, TEXT)},
    {PLAIN(kiln_backend_payload, json, TEXT)});

EXPORTED_RECORD(material, kiln_material_info,
    {PLAIN(kiln_material_info, id, ID)},
    {PLAIN(kiln_material_info, program, ID)},
    {NESTED(kiln_material_info, contract, kiln_contract_record)},
    {LIST(kiln_material_info, defaults, default_count, argument)},
    {LIST(kiln_material_info, policies, policy_count, sampling_policy)},
    {LIST(kiln_material_info, images, image_count, default_image)},
    {LIST(kiln_material_info, payloads, payload_count, backend_payload)},
    {LIST(kiln_material_info, passes, pass_count, kiln_material_record)},
    {OPTIONAL(kiln_material_info, unmerged_reason, TEXT)});

/* ---- Images ---- */

EXPORTED_RECORD(payload, kiln_payload,
    {PLAIN(kiln_payload, offset, U64)},
    {PLAIN(kiln_payload, size, U64)},
    {PLAIN(kiln_payload, checksum, U64)},
    {ENUM(kiln_payload, codec, codec)});

RECORD(grid, kiln_grid,
    {PLAIN(kiln_grid, origin_x, U32)},
    {PLAIN(kiln_grid, origin_y, U32)},
    {PLAIN(kiln_grid, frame_width, U32)},
    {PLAIN(kiln_grid, frame_height, U32)},
    {PLAIN(kiln_grid, spacing_x, U32)},
    {PLAIN(kiln_grid, spacing_y, U32)},
    {PLAIN(kiln_grid, rows, U32)},
    {PLAIN(kiln_grid, columns, U32)});

RECORD(image_options, kiln_image_options,
    {PLAIN(kiln_image_options, premultiply, BOOL)},
    {PLAIN(kiln_image_options, no_mipmaps, BOOL)},
    {PLAIN(kiln_image_options, linear_light, BOOL)},
    {ENUM(kiln_image_options, bleed, bleed)},
    {ENUM(kiln_image_options, color_space, color_space)},
    {PLAIN(kiln_image_options, extrude, U32)});

RECORD(grid_move, kiln_grid_move,
    {NESTED(kiln_grid_move, from, grid)},
    {NESTED(kiln_grid_move, to, grid)});

RECORD(user, kiln_id,
    {.name = "", .kind = KILN_FIELD_ID});

RECORD(image_source, kiln_image_source,
    {NESTED(kiln_image_source, options, image_options)},
    {PLAIN(kiln_image_source, stated, U8)},
    {PLAIN(kiln_image_source, page, BOOL)},
    {PLAIN(kiln_image_source, white, BOOL)},
    {PLAIN(kiln_image_source, hidden_color, U32)},
    {PLAIN(kiln_image_source, width, U32)},
    {PLAIN(kiln_image_source, height, U32)},
    {LIST(kiln_image_source, moves, move_count, grid_move)},
    {LIST(kiln_image_source, made_for, made_for_count, user)});

/* Only extruding ends a mip chain part of the way down. Pages were named as "ui:font#0" is. */
static void infer_source(void *record) {
    kiln_image_info *image = record;
    uint32_t levels = image->level_count;
    bool cut_short = levels > 0 && levels < 32 && (image->width | image->height) >> levels;
    const char *number = strrchr(image->id.text, '#');
    image->source.options = (kiln_image_options){
        .premultiply = image->alpha == KILN_ALPHA_PREMULTIPLIED,
        .no_mipmaps = cut_short && levels == 1,
        .color_space = image->color_space,
        .extrude = cut_short && levels > 1 ? 1u << (levels - 1) : 0,
    };
    image->source.stated = kiln_image_options_set(&image->source.options);
    image->source.page = number && strchr(image->id.text, ':') && !strchr(number, '.');
}

static size_t image_size(const void *image) {
    return kiln_image_size(image);
}

EXPORTED_RECORD(image, kiln_image_info,
    {PLAIN(kiln_image_info, id, ID)},
    {PLAIN(kiln_image_info, width, U32)},
    {PLAIN(kiln_image_info, height, U32)},
    {PLAIN(kiln_image_info, level_count, U32)},
    {PLAIN(kiln_image_info, cube, BOOL)},
    {PLAIN(kiln_image_info, layer_count, U32), .since = 2},
    {PLAIN(kiln_image_info, volume, BOOL), .since = 2},
    {ENUM(kiln_image_info, format, pixel_format)},
    {ENUM(kiln_image_info, color_space, color_space)},
    {ENUM(kiln_image_info, alpha, alpha_kind)},
    {PLAIN(kiln_image_info, content_hash, U64)},
    {PLAIN(kiln_image_info, source_hash, U64), .storage = true},
    {PAYLOAD(kiln_image_info, payload, image_size)},
    {NESTED(kiln_image_info, source, image_source), .since = 2, .storage = true,
     .infer = infer_source});

/* ---- Properties ---- */

EXPORTED_RECORD(property, kiln_property,
    {OPTIONAL(kiln_property, name, ID)},
    {ENUM(kiln_property, type, property_type)},
    {OPTIONAL(kiln_property, type_name, TEXT)},
    {OPTIONAL(kiln_property, text, TEXT)},
    {PLAIN(kiln_property, integer, U64)},
    {PLAIN(kiln_property, number, DOUBLE)},
    {PROPERTIES(kiln_property, members)});

/* ---- Objects of maps and tiles ---- */

RECORD(point, kiln_point,
    {PLAIN(kiln_point, x, FLOAT)},
    {PLAIN(kiln_point, y, FLOAT)});

RECORD(object, kiln_map_object,
    {PLAIN(kiln_map_object, id, U32)},
    {OPTIONAL(kiln_map_object, name, ID)},
    {OPTIONAL(kiln_map_object, class_name, ID)},
    {ENUM(kiln_map_object, shape, object_shape)},
    {PLAIN(kiln_map_object, x, FLOAT)},
    {PLAIN(kiln_map_object, y, FLOAT)},
    {PLAIN(kiln_map_object, width, FLOAT)},
    {PLAIN(kiln_map_object, height, FLOAT)},
    {PLAIN(kiln_map_object, rotation, FLOAT)},
    {PLAIN(kiln_map_object, left, FLOAT)},
    {PLAIN(kiln_map_object, bottom, FLOAT)},
    {PLAIN(kiln_map_object, right, FLOAT)},
    {PLAIN(kiln_map_object, top, FLOAT)},
    {LIST(kiln_map_object, points, point_count, point)},
    {PLAIN(kiln_map_object, tile, U32)},
    {PLAIN(kiln_map_object, opacity, FLOAT)},
    {PLAIN(kiln_map_object, visible, BOOL)},
    {OPTIONAL(kiln_map_object, text, TEXT)},
    {PROPERTIES(kiln_map_object, text_style)},
    {PROPERTIES(kiln_map_object, properties)});

/* ---- Sprites and tilesets ---- */

RECORD(view, kiln_view,
    {PLAIN(kiln_view, name, ID)},
    {OPTIONAL(kiln_view, description, TEXT)},
    {PLAIN(kiln_view, row, U32)},
    {PLAIN(kiln_view, column, U32)},
    {PLAIN(kiln_view, rows, U32)},
    {PLAIN(kiln_view, columns, U32)});

RECORD(orientation, kiln_orientation,
    {PLAIN(kiln_orientation, name, ID)},
    {PLAIN(kiln_orientation, cell, U32)});

RECORD(frame, kiln_clip_frame,
    {PLAIN(kiln_clip_frame, cell, U32)},
    {PLAIN(kiln_clip_frame, duration_ms, U32)});

RECORD(clip, kiln_clip,
    {PLAIN(kiln_clip, name, ID)},
    {OPTIONAL(kiln_clip, facing, ID)},
    {OPTIONAL(kiln_clip, description, TEXT)},
    {PLAIN(kiln_clip, target, U32)},
    {PLAIN(kiln_clip, loop, BOOL)},
    {LIST(kiln_clip, frames, frame_count, frame)},
    {PROPERTIES(kiln_clip, properties), .since = 2});

RECORD(terrain, kiln_terrain,
    {PLAIN(kiln_terrain, id, U32)},
    {PLAIN(kiln_terrain, name, TEXT)},
    {PLAIN(kiln_terrain, has_color, BOOL)},
    {PLAIN(kiln_terrain, color, U32)},
    {PLAIN(kiln_terrain, probability, DOUBLE)},
    {PLAIN(kiln_terrain, representative, U32)});

RECORD(wang_tile, kiln_wang_tile,
    {PLAIN(kiln_wang_tile, terrains[0], U32)},
    {PLAIN(kiln_wang_tile, terrains[1], U32)},
    {PLAIN(kiln_wang_tile, terrains[2], U32)},
    {PLAIN(kiln_wang_tile, terrains[3], U32)},
    {PLAIN(kiln_wang_tile, terrains[4], U32)},
    {PLAIN(kiln_wang_tile, terrains[5], U32)},
    {PLAIN(kiln_wang_tile, terrains[6], U32)},
    {PLAIN(kiln_wang_tile, terrains[7], U32)},
    {PLAIN(kiln_wang_tile, cell, U32)},
    {PLAIN(kiln_wang_tile, weight, DOUBLE)});

RECORD(bit, kiln_direction,
    {.name = "", .kind = KILN_FIELD_ENUM, .names = &kiln_direction_names});

RECORD(mask_case, kiln_mask_case,
    {PLAIN(kiln_mask_case, mask, U32)},
    {PLAIN(kiln_mask_case, cell, U32)});

RECORD(autotile, kiln_autotile,
    {PLAIN(kiln_autotile, name, ID)},
    {OPTIONAL(kiln_autotile, description, TEXT)},
    {ENUM(kiln_autotile, type, autotile_type)},
    {LIST(kiln_autotile, terrains, terrain_count, terrain)},
    {LIST(kiln_autotile, tiles, tile_count, wang_tile)},
    {LIST(kiln_autotile, bits, bit_count, bit)},
    {LIST(kiln_autotile, cases, case_count, mask_case)});

RECORD(page, kiln_id,
    {.name = "", .kind = KILN_FIELD_ID, .names_image = true});

RECORD(place, kiln_place,
    {PLAIN(kiln_place, page, U32)},
    {PLAIN(kiln_place, x, U32)},
    {PLAIN(kiln_place, y, U32)},
    {PLAIN(kiln_place, width, U32)},
    {PLAIN(kiln_place, height, U32)},
    {PLAIN(kiln_place, trim_x, U32)},
    {PLAIN(kiln_place, trim_y, U32)},
    {PLAIN(kiln_place, frame_width, U32)},
    {PLAIN(kiln_place, frame_height, U32)},
    {PLAIN(kiln_place, pivot_x, FLOAT)},
    {PLAIN(kiln_place, pivot_y, FLOAT)});

RECORD(digest, kiln_cell_digest,
    {PLAIN(kiln_cell_digest, content_hash, U64)},
    {PLAIN(kiln_cell_digest, source_hash, U64), .storage = true},
    {PLAIN(kiln_cell_digest, opaque, BOOL)});

RECORD(borders, kiln_borders,
    {PLAIN(kiln_borders, left, U32)},
    {PLAIN(kiln_borders, top, U32)},
    {PLAIN(kiln_borders, right, U32)},
    {PLAIN(kiln_borders, bottom, U32)});

RECORD(box_key, kiln_box_key,
    {PLAIN(kiln_box_key, first_cell, U32)},
    {PLAIN(kiln_box_key, cell_count, U32)},
    {PLAIN(kiln_box_key, x, FLOAT)},
    {PLAIN(kiln_box_key, y, FLOAT)},
    {PLAIN(kiln_box_key, width, FLOAT)},
    {PLAIN(kiln_box_key, height, FLOAT)},
    {PLAIN(kiln_box_key, point_x, FLOAT)},
    {PLAIN(kiln_box_key, point_y, FLOAT)},
    {NESTED(kiln_box_key, borders, borders)});

RECORD(box, kiln_box_track,
    {PLAIN(kiln_box_track, name, ID)},
    {LIST(kiln_box_track, keys, key_count, box_key)},
    {PROPERTIES(kiln_box_track, properties)});

RECORD(event, kiln_id,
    {.name = "", .kind = KILN_FIELD_ID});

RECORD(note, kiln_cell_note,
    {PLAIN(kiln_cell_note, cell, U32)},
    {LIST(kiln_cell_note, events, event_count, event)},
    {PROPERTIES(kiln_cell_note, properties)},
    {OPTIONAL(kiln_cell_note, class_name, ID)},
    {LIST(kiln_cell_note, shapes, shape_count, object)});

/* The rest is a tail: sprites come in thousands, and most take that from their document's defaults
 * and profiles. */
#define SHEET_HEAD \
    {PLAIN(kiln_sheet_info, id, ID)}, \
    {OPTIONAL(kiln_sheet_info, image, ID), .names_image = true}, \
    {NESTED(kiln_sheet_info, grid, grid)}

KILN_DEFINE_RECORD(const, kiln_sheet_record, "sheet", kiln_sheet_info,
    KILN_COUNT(((kiln_field[]){SHEET_HEAD})), SHEET_HEAD,
    {PLAIN(kiln_sheet_info, tileset, BOOL)},
    {OPTIONAL(kiln_sheet_info, material, ID)},
    {OPTIONAL(kiln_sheet_info, description, TEXT)},
    {PLAIN(kiln_sheet_info, pivot_x, FLOAT)},
    {PLAIN(kiln_sheet_info, pivot_y, FLOAT)},
    {LIST(kiln_sheet_info, views, view_count, view)},
    {LIST(kiln_sheet_info, orientations, orientation_count, orientation)},
    {LIST(kiln_sheet_info, clips, clip_count, clip)},
    {LIST(kiln_sheet_info, autotiles, autotile_count, autotile)},
    {ENUM(kiln_sheet_info, filter, filter), .since = 2},
    {LIST(kiln_sheet_info, pages, page_count, page), .since = 2},
    {LIST(kiln_sheet_info, places, place_count, place), .since = 2},
    {PLAIN(kiln_sheet_info, image_width, U32), .since = 2},
    {PLAIN(kiln_sheet_info, image_height, U32), .since = 2},
    {LIST(kiln_sheet_info, boxes, box_count, box), .since = 2},
    {LIST(kiln_sheet_info, notes, note_count, note), .since = 2},
    {PROPERTIES(kiln_sheet_info, properties), .since = 2},
    {OPTIONAL(kiln_sheet_info, class_name, ID), .since = 2},
    {PLAIN(kiln_sheet_info, shape_overhang, FLOAT), .since = 2},
    {LIST(kiln_sheet_info, digests, digest_count, digest), .since = 2},
    {OPTIONAL(kiln_sheet_info, off_atlas_reason, TEXT), .since = 2});

/* ---- Fonts ---- */

RECORD(glyph, kiln_glyph,
    {PLAIN(kiln_glyph, index, U32)},
    {PLAIN(kiln_glyph, page, U32)},
    {PLAIN(kiln_glyph, x, U32)},
    {PLAIN(kiln_glyph, y, U32)},
    {PLAIN(kiln_glyph, width, U32)},
    {PLAIN(kiln_glyph, height, U32)},
    {PLAIN(kiln_glyph, offset_x, FLOAT)},
    {PLAIN(kiln_glyph, offset_y, FLOAT)},
    {PLAIN(kiln_glyph, advance, FLOAT)},
    {PLAIN(kiln_glyph, face, U32), .since = 2},
    {PLAIN(kiln_glyph, colored, BOOL), .since = 2});

RECORD(character, kiln_character,
    {PLAIN(kiln_character, codepoint, U32)},
    {PLAIN(kiln_character, glyph, U32)});

RECORD(kerning, kiln_kerning,
    {PLAIN(kiln_kerning, left, U32)},
    {PLAIN(kiln_kerning, right, U32)},
    {PLAIN(kiln_kerning, amount, FLOAT)});

RECORD(axis, kiln_font_axis,
    {PLAIN(kiln_font_axis, tag, U32)},
    {PLAIN(kiln_font_axis, value, FLOAT)});

RECORD(face, kiln_font_face,
    {PLAIN(kiln_font_face, units_per_em, U32)},
    {PLAIN(kiln_font_face, first_glyph, U32)},
    {PLAIN(kiln_font_face, glyph_count, U32)},
    {PLAIN(kiln_font_face, tables_offset, U32)},
    {PLAIN(kiln_font_face, tables_size, U32)},
    {LIST(kiln_font_face, axes, axis_count, axis)},
    {PLAIN(kiln_font_face, colored, BOOL)});

static size_t tables_size(const void *font) {
    return ((const kiln_font_info *)font)->tables_size;
}

/* Hinting rounded every advance, and without it hardly a font's are all whole. */
static void infer_hinted(void *record) {
    kiln_font_info *font = record;
    font->hinted = true;
    for (uint32_t i = 0; i < font->glyph_count; i++) {
        font->hinted &= floorf(font->glyphs[i].advance) == font->glyphs[i].advance;
    }
}

EXPORTED_RECORD(font, kiln_font_info,
    {PLAIN(kiln_font_info, id, ID)},
    {PLAIN(kiln_font_info, size, FLOAT)},
    {PLAIN(kiln_font_info, ascent, FLOAT)},
    {PLAIN(kiln_font_info, descent, FLOAT)},
    {PLAIN(kiln_font_info, line_height, FLOAT)},
    {PLAIN(kiln_font_info, fallback, U32)},
    {LIST(kiln_font_info, pages, page_count, page)},
    {LIST(kiln_font_info, glyphs, glyph_count, glyph)},
    {LIST(kiln_font_info, characters, character_count, character)},
    {LIST(kiln_font_info, kernings, kerning_count, kerning)},
    {PLAIN(kiln_font_info, hinted, BOOL), .since = 2, .infer = infer_hinted},
    {PLAIN(kiln_font_info, pixelated, BOOL), .since = 2},
    {PLAIN(kiln_font_info, spread, U32), .since = 2},
    {LIST(kiln_font_info, faces, face_count, face), .since = 2},
    {PLAIN(kiln_font_info, tables_size, U32), .since = 2},
    {PLAIN(kiln_font_info, tables_hash, U64), .since = 2},
    {PLAIN(kiln_font_info, source_hash, U64), .since = 2, .storage = true},
    {PAYLOAD(kiln_font_info, tables, tables_size), .since = 2, .on_demand = true});

/* ---- Styles ---- */

RECORD(effect_input, kiln_effect_input,
    {PLAIN(kiln_effect_input, key, ID)},
    {ENUM(kiln_effect_input, source, input_source)},
    {PLAIN(kiln_effect_input, pass, U32)});

RECORD(style_pass, kiln_style_pass,
    {PLAIN(kiln_style_pass, name, ID)},
    {PLAIN(kiln_style_pass, material, ID)},
    {PLAIN(kiln_style_pass, scale, FLOAT)},
    {LIST(kiln_style_pass, inputs, input_count, effect_input)});

RECORD(style_parameter, kiln_style_parameter,
    {PLAIN(kiln_style_parameter, key, ID)},
    {OPTIONAL(kiln_style_parameter, description, TEXT)},
    {PLAIN(kiln_style_parameter, default_value, VALUE)},
    {PLAIN(kiln_style_parameter, minimum, DOUBLE)},
    {PLAIN(kiln_style_parameter, maximum, DOUBLE)});

EXPORTED_RECORD(style, kiln_style_info,
    {PLAIN(kiln_style_info, id, ID)},
    {OPTIONAL(kiln_style_info, description, TEXT)},
    {ENUM(kiln_style_info, stage, effect_stage)},
    {PLAIN(kiln_style_info, priority, I32)},
    {LIST(kiln_style_info, parameters, parameter_count, style_parameter)},
    {LIST(kiln_style_info, passes, pass_count, style_pass)},
    {OPTIONAL(kiln_style_info, mesh_material, ID)});

/* ---- Maps ---- */

RECORD(tileset, kiln_map_tileset,
    {PLAIN(kiln_map_tileset, sheet, ID)},
    {PLAIN(kiln_map_tileset, first_tile, U32)},
    {PLAIN(kiln_map_tileset, tile_count, U32)},
    {PLAIN(kiln_map_tileset, offset_x, FLOAT)},
    {PLAIN(kiln_map_tileset, offset_y, FLOAT)},
    {PLAIN(kiln_map_tileset, fit_grid, BOOL)},
    {PLAIN(kiln_map_tileset, keep_aspect, BOOL)});

RECORD(tile, kiln_tile,
    {.name = "", .kind = KILN_FIELD_U32});

RECORD(chunk, kiln_tile_chunk,
    {PLAIN(kiln_tile_chunk, column, I32)},
    {PLAIN(kiln_tile_chunk, row, I32)},
    {LIST(kiln_tile_chunk, tiles, tile_count, tile)});

RECORD(layer, kiln_map_layer,
    {PLAIN(kiln_map_layer, id, U32)},
    {OPTIONAL(kiln_map_layer, name, ID)},
    {OPTIONAL(kiln_map_layer, class_name, ID)},
    {ENUM(kiln_map_layer, type, layer_type)},
    {PLAIN(kiln_map_layer, descendant_count, U32)},
    {PLAIN(kiln_map_layer, visible, BOOL)},
    {PLAIN(kiln_map_layer, opacity, FLOAT)},
    {PLAIN(kiln_map_layer, tint[0], FLOAT)},
    {PLAIN(kiln_map_layer, tint[1], FLOAT)},
    {PLAIN(kiln_map_layer, tint[2], FLOAT)},
    {PLAIN(kiln_map_layer, tint[3], FLOAT)},
    {PLAIN(kiln_map_layer, offset_x, FLOAT)},
    {PLAIN(kiln_map_layer, offset_y, FLOAT)},
    {PLAIN(kiln_map_layer, parallax_x, FLOAT)},
    {PLAIN(kiln_map_layer, parallax_y, FLOAT)},
    {LIST(kiln_map_layer, chunks, chunk_count, chunk)},
    {PLAIN(kiln_map_layer, unused_tilesets, U64)},
    {LIST(kiln_map_layer, objects, object_count, object)},
    {PLAIN(kiln_map_layer, top_down, BOOL)},
    {OPTIONAL(kiln_map_layer, sheet, ID)},
    {PLAIN(kiln_map_layer, image_top, FLOAT)},
    {PLAIN(kiln_map_layer, repeat_x, BOOL)},
    {PLAIN(kiln_map_layer, repeat_y, BOOL)},
    {PROPERTIES(kiln_map_layer, properties)});

EXPORTED_RECORD(map, kiln_map_info,
    {PLAIN(kiln_map_info, id, ID)},
    {OPTIONAL(kiln_map_info, class_name, ID)},
    {ENUM(kiln_map_info, orientation, map_orientation)},
    {PLAIN(kiln_map_info, columns, U32)},
    {PLAIN(kiln_map_info, rows, U32)},
    {PLAIN(kiln_map_info, tile_width, U32)},
    {PLAIN(kiln_map_info, tile_height, U32)},
    {PLAIN(kiln_map_info, infinite, BOOL)},
    {PLAIN(kiln_map_info, right_to_left, BOOL)},
    {PLAIN(kiln_map_info, bottom_to_top, BOOL)},
    {PLAIN(kiln_map_info, stagger_x, BOOL)},
    {PLAIN(kiln_map_info, stagger_even, BOOL)},
    {PLAIN(kiln_map_info, hex_side, U32)},
    {PLAIN(kiln_map_info, background, U32)},
    {PLAIN(kiln_map_info, parallax_origin_x, FLOAT)},
    {PLAIN(kiln_map_info, parallax_origin_y, FLOAT)},
    {PLAIN(kiln_map_info, left, FLOAT)},
    {PLAIN(kiln_map_info, bottom, FLOAT)},
    {PLAIN(kiln_map_info, right, FLOAT)},
    {PLAIN(kiln_map_info, top, FLOAT)},
    {LIST(kiln_map_info, tilesets, tileset_count, tileset)},
    {LIST(kiln_map_info, layers, layer_count, layer)},
    {PROPERTIES(kiln_map_info, properties)});

/* ---- Everything ---- */

#define ASSETS(kind, of) [kind] = {LIST(kiln_contents, of##s, of##_count, kiln_##of##_record)},

EXPORTED_RECORD(contents, kiln_contents, KILN_KINDS(ASSETS));

/* For each version that lengthens a stored enum, the first value that it adds. Oldest first. */
static const struct {
    const kiln_names *names;
    uint32_t first;
    uint32_t since;
} additions[] = {
    {&kiln_component_names, KILN_COMPONENT_INT, 2},
    {&kiln_semantic_names, KILN_SEMANTIC_VIEW_PROJECTION, 2},
    {&kiln_pixel_format_names, KILN_PIXELS_DEPTH_STENCIL, 2},
    {&kiln_codec_names, KILN_CODEC_SMALL, 2},
};

// clang-format on

uint32_t kiln_enum_count_in(const kiln_names *names, uint32_t version) {
    for (size_t i = 0; i < KILN_COUNT(additions); i++) {
        if (additions[i].names == names && additions[i].since > version) {
            return additions[i].first;
        }
    }
    return names->count;
}
