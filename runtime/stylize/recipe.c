#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/names.h"
#include "runtime/stylize/instance.h"

typedef struct entry {
    const kiln_style_instance *instance;
    const kiln_style_info *style;
} entry;

struct kiln_recipe {
    kiln_allocator allocator;
    kiln_buffer entries; /* in running order */
    kiln_buffer effects;
    kiln_buffer effect_passes;
    kiln_buffer arguments;
};

kiln_recipe *kiln_recipe_create(const kiln_allocator *allocator, kiln_error *error) {
    const kiln_allocator chosen = allocator ? *allocator : (kiln_allocator){0};
    kiln_recipe *recipe = kiln_allocate(&chosen, 1, sizeof *recipe, error);
    if (recipe) {
        recipe->allocator = chosen;
    }
    return recipe;
}

void kiln_recipe_destroy(kiln_recipe *recipe) {
    if (recipe) {
        const kiln_allocator allocator = recipe->allocator;
        kiln_buffer_free(&recipe->entries, &allocator);
        kiln_buffer_free(&recipe->effects, &allocator);
        kiln_buffer_free(&recipe->effect_passes, &allocator);
        kiln_buffer_free(&recipe->arguments, &allocator);
        kiln_free(&allocator, recipe);
    }
}

/* Replaces what `buffer` holds. */
static void *make_room(const kiln_recipe *recipe, kiln_buffer *buffer, size_t count, size_t size,
                       kiln_error *error) {
    buffer->size = 0;
    return kiln_buffer_extend(buffer, &recipe->allocator, count * size, error);
}

static bool check_style(const kiln_style_info *style, const kiln_style_info *other,
                        kiln_error *error) {
    if (style->pass_count == 0) {
        return kiln_fail(error, KILN_ERROR_NOT_FOUND, "it has no post technique");
    }
    return style->stage == other->stage ||
           kiln_fail(error, KILN_ERROR_CONSTRAINT,
                     "it runs %s and \"%s\" runs %s; each stage needs a recipe of its own",
                     kiln_name(&kiln_effect_stage_names, style->stage), other->id.text,
                     kiln_name(&kiln_effect_stage_names, other->stage));
}

/* Adds to the `count` entries so far, after those of the same or a lower priority. */
static bool insert(entry *entries, uint32_t count, const kiln_style_instance *instance,
                   const kiln_generation *assets, kiln_error *error) {

    const kiln_style_info *style = kiln_style_instance_find_style(instance, assets, error);
    if (!style) {
        return false;
    }
    if (!check_style(style, count ? entries[0].style : style, error)) {
        return kiln_blame(error, "style", style->id.text);
    }
    uint32_t place = count;
    for (; place > 0 && entries[place - 1].style->priority > style->priority; place--) {
        entries[place] = entries[place - 1];
    }
    entries[place] = (entry){instance, style};
    return true;
}

static bool find_effect_passes(const kiln_style_info *style, const kiln_generation *assets,
                               kiln_effect_pass *effect_passes, kiln_error *error) {
    for (uint32_t i = 0; i < style->pass_count; i++) {
        const kiln_style_pass *style_pass = &style->passes[i];
        const kiln_material *material =
            kiln_generation_find_material(assets, style_pass->material, error);
        if (!material) {
            return kiln_blame(error, "style", style->id.text);
        }
        effect_passes[i] = (kiln_effect_pass){style_pass->name, material, style_pass->scale,
                                              style_pass->inputs, style_pass->input_count};
    }
    return true;
}

static bool make_effects(kiln_recipe *recipe, const kiln_generation *assets, uint32_t count,
                         kiln_error *error) {
    const entry *entries = recipe->entries.data;
    size_t pass_count = 0;
    size_t argument_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        pass_count += entries[i].style->pass_count;
        argument_count += entries[i].style->parameter_count;
    }
    kiln_effect *effects = make_room(recipe, &recipe->effects, count, sizeof *effects, error);
    kiln_effect_pass *effect_passes =
        make_room(recipe, &recipe->effect_passes, pass_count, sizeof *effect_passes, error);
    kiln_argument *arguments =
        make_room(recipe, &recipe->arguments, argument_count, sizeof *arguments, error);
    if (!effects || !effect_passes || !arguments) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const kiln_style_info *style = entries[i].style;
        if (!find_effect_passes(style, assets, effect_passes, error)) {
            return false;
        }
        effects[i] = (kiln_effect){
            .name = style->id,
            .owner = kiln_instance_identity(entries[i].instance),
            .passes = effect_passes,
            .pass_count = style->pass_count,
            .arguments = arguments,
            .argument_count = style->parameter_count,
        };
        effect_passes += style->pass_count;
        for (uint32_t n = 0; n < style->parameter_count; n++) {
            *arguments++ = kiln_instance_argument(entries[i].instance, &style->parameters[n]);
        }
    }
    return true;
}

bool kiln_recipe_compile(kiln_recipe *recipe, const kiln_generation *assets,
                         kiln_style_instance *const *instances, uint32_t count,
                         kiln_effect_chain *chain, kiln_error *error) {
    if (!kiln_have(recipe, "the recipe", error)) {
        return false;
    }
    if (!chain) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the chain is null");
    }
    entry *entries = make_room(recipe, &recipe->entries, count, sizeof *entries, error);
    if (!entries) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!insert(entries, i, instances ? instances[i] : NULL, assets, error)) {
            return false;
        }
    }
    if (!make_effects(recipe, assets, count, error)) {
        return false;
    }
    *chain = count ? (kiln_effect_chain){entries[0].style->stage, recipe->effects.data, count}
                   : (kiln_effect_chain){0};
    return true;
}
