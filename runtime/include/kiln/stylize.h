/* Styles in use: instances hold a user's values, and recipes turn them into effects.
 *
 *     bloom = kiln_style_instance_create(kiln_id_of("stock:bloom"), NULL, &error);
 *     kiln_style_instance_set(bloom, assets, kiln_id_of("strength"), kiln_float(2), &error);
 *
 *     kiln_recipe_compile(recipe, assets, &bloom, 1, &chain, &error); // once a frame
 *     kiln_scheduler_record(scheduler, frame, &(kiln_scene){.chains = &chain, ...}, &error);
 *
 * Neither keeps anything of a generation, so both follow reloads, and hold no old assets alive. */
#ifndef KILN_STYLIZE_H
#define KILN_STYLIZE_H

#include <kiln/effect.h>
#include <kiln/generation.h>

/* A style's ID, and overrides of its defaults. An override that a reload leaves without a parameter
 * of its type and range gives way to the default, for as long as that lasts. */
typedef struct kiln_style_instance kiln_style_instance;

/* Copies the ID, and looks nothing up: each function below that is given `assets` fails with
 * KILN_ERROR_NOT_FOUND if they lack the style. `allocator` may be NULL. */
KILN_API kiln_style_instance *
kiln_style_instance_create(kiln_id style, const kiln_allocator *allocator, kiln_error *error);
KILN_API void kiln_style_instance_destroy(kiln_style_instance *instance);

/* Lends the style's definition, for as long as `assets` live. */
KILN_API const kiln_style_info *kiln_style_instance_find_style(const kiln_style_instance *instance,
                                                               const kiln_generation *assets,
                                                               kiln_error *error);

/* Overrides a default. Fails with KILN_ERROR_UNKNOWN_KEY, or as kiln_style_parameter_check does. */
KILN_API bool kiln_style_instance_set(kiln_style_instance *instance, const kiln_generation *assets,
                                      kiln_id key, kiln_value value, kiln_error *error);

/* Drops the override of `key`, if there is one; with a zeroed key, every override. */
KILN_API void kiln_style_instance_reset(kiln_style_instance *instance, kiln_id key);

/* The override of `key` if it fits, else the default. Fails with KILN_ERROR_UNKNOWN_KEY. */
KILN_API bool kiln_style_instance_get(const kiln_style_instance *instance,
                                      const kiln_generation *assets, kiln_id key, kiln_value *value,
                                      kiln_error *error);

/* What to draw meshes with, for an object of kiln/forward.h or a packet's paint. It is lent until
 * the instance's next such call, and no longer than it and `assets` live. Fails with
 * KILN_ERROR_NOT_FOUND if the style has no mesh technique. */
KILN_API bool kiln_style_instance_get_mesh(kiln_style_instance *instance,
                                           const kiln_generation *assets, kiln_restyle *mesh,
                                           kiln_error *error);

/* Turns the instances of one stage into a chain of effects, and owns that chain's memory. */
typedef struct kiln_recipe kiln_recipe;

/* `allocator` may be NULL. */
KILN_API kiln_recipe *kiln_recipe_create(const kiln_allocator *allocator, kiln_error *error);
KILN_API void kiln_recipe_destroy(kiln_recipe *recipe);

/* Orders the instances by rising priority, ties as given, with the values that they have now. Once
 * warm it allocates nothing, so call it each frame. The chain is lent until the recipe's next such
 * call, failed or not, and no longer than it and `assets` live. Mixed stages are
 * KILN_ERROR_CONSTRAINT, and a style with no post technique is KILN_ERROR_NOT_FOUND. */
KILN_API bool kiln_recipe_compile(kiln_recipe *recipe, const kiln_generation *assets,
                                  kiln_style_instance *const *instances, uint32_t count,
                                  kiln_effect_chain *chain, kiln_error *error);

#endif
