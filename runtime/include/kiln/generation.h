/* A generation is every asset of a library at one moment. It is a shared object: whoever retains
 * it, or an object found in it, keeps that as it is through any reload.
 *
 * To follow reloads instead, keep an asset's kiln_id and find it in each frame's generation.
 * Lookups allocate nothing, take no lock, and lend their result for the generation's life. */
#ifndef KILN_GENERATION_H
#define KILN_GENERATION_H

#include <kiln/catalogue.h>
#include <kiln/map_drawing.h>
#include <kiln/material.h>
#include <kiln/sprite.h>

typedef struct kiln_generation kiln_generation;

/* Counts from 1. A library that has published nothing has an empty generation, number 0. */
KILN_API uint64_t kiln_generation_get_number(const kiln_generation *generation);

/* Its layers as one catalogue, for descriptions and pixels, which need no device and no residency.
 * A manual material is listed with only its ID and its contract. Retaining this catalogue retains
 * the generation. */
KILN_API const kiln_catalogue *kiln_generation_get_catalogue(const kiln_generation *generation);

/* What to draw with. Each fails with KILN_ERROR_NOT_FOUND if there is no such asset, or none any
 * more; with KILN_ERROR_NOT_RESIDENT; or with KILN_ERROR_DEVICE if the library has no device. */
KILN_API const kiln_program *kiln_generation_find_program(const kiln_generation *generation,
                                                          kiln_id id, kiln_error *error);
KILN_API const kiln_material *kiln_generation_find_material(const kiln_generation *generation,
                                                            kiln_id id, kiln_error *error);
KILN_API const kiln_texture *kiln_generation_find_texture(const kiln_generation *generation,
                                                          kiln_id path, kiln_error *error);
KILN_API const kiln_sheet *kiln_generation_find_sheet(const kiln_generation *generation, kiln_id id,
                                                      kiln_error *error);
KILN_API const kiln_font *kiln_generation_find_font(const kiln_generation *generation, kiln_id id,
                                                    kiln_error *error);
KILN_API const kiln_map *kiln_generation_find_map(const kiln_generation *generation, kiln_id id,
                                                  kiln_error *error);

/* Whether it is acquired, or needed by what is. False too if there is no such asset. */
KILN_API bool kiln_generation_is_resident(const kiln_generation *generation, kiln_kind kind,
                                          kiln_id id);

typedef enum kiln_change_type {
    KILN_CHANGE_ADDED,
    KILN_CHANGE_CHANGED, /* itself, or an asset that it refers to */
    KILN_CHANGE_REMOVED,
    KILN_CHANGE_ACQUIRED, /* the same asset, now resident */
    KILN_CHANGE_RELEASED, /* the same asset, no longer resident */
} kiln_change_type;

typedef struct kiln_change {
    kiln_change_type type;
    kiln_kind kind;
    kiln_id id;
} kiln_change;

/* How it differs from the generation before: at most one change for an asset, ordered by kind and
 * then by ID text. Equal images or programs are one object whatever their IDs, and an error in
 * drawing calls that by the name that it was first loaded under. */
KILN_API const kiln_change *kiln_generation_get_changes(const kiln_generation *generation,
                                                        uint32_t *count);

#endif
