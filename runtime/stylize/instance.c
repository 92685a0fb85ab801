#include "runtime/stylize/instance.h"

#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/base/os.h"
#include "runtime/base/type.h"

#include <string.h>

typedef struct override {
    uint64_t key;
    kiln_value value; /* of no type once it has been reset */
    /* Room for an array. It is kept, since a chain may still point to it. */
    void *elements;
    size_t capacity;
} override;

struct kiln_style_instance {
    kiln_allocator allocator;
    kiln_id style;
    uint64_t identity;
    kiln_buffer overrides;
    kiln_arena arrays;
    kiln_buffer mesh_arguments;
    char name[];
};

kiln_style_instance *kiln_style_instance_create(kiln_id style, const kiln_allocator *allocator,
                                                kiln_error *error) {
    const kiln_allocator chosen = allocator ? *allocator : (kiln_allocator){0};
    size_t name_size = strlen(kiln_id_text(style)) + 1;
    kiln_style_instance *instance = kiln_allocate(&chosen, 1, sizeof *instance + name_size, error);
    if (instance) {
        /* The address alone may be that of an instance which has just been destroyed. */
        double birth = kiln_now_ms();
        instance->identity = kiln_hash(&birth, sizeof birth, (uintptr_t)instance);
        instance->allocator = chosen;
        instance->arrays.allocator = chosen;
        instance->style.hash = style.hash;
        instance->style.text = memcpy(instance->name, kiln_id_text(style), name_size);
    }
    return instance;
}

void kiln_style_instance_destroy(kiln_style_instance *instance) {
    if (instance) {
        const kiln_allocator allocator = instance->allocator;
        kiln_buffer_free(&instance->overrides, &allocator);
        kiln_arena_free(&instance->arrays);
        kiln_buffer_free(&instance->mesh_arguments, &allocator);
        kiln_free(&allocator, instance);
    }
}

const kiln_style_info *kiln_style_instance_find_style(const kiln_style_instance *instance,
                                                      const kiln_generation *assets,
                                                      kiln_error *error) {
    if (!kiln_have(instance, "the instance", error)) {
        return NULL;
    }
    return kiln_catalogue_find_style(kiln_generation_get_catalogue(assets), instance->style, error);
}

uint64_t kiln_instance_identity(const kiln_style_instance *instance) {
    return instance->identity;
}

static override *find_override(const kiln_style_instance *instance, kiln_id key) {
    override *overrides = instance->overrides.data;
    for (size_t i = 0; i < instance->overrides.size / sizeof *overrides; i++) {
        if (overrides[i].key == key.hash) {
            return &overrides[i];
        }
    }
    return NULL;
}

static const kiln_style_parameter *find_parameter(const kiln_style_instance *instance,
                                                  const kiln_generation *assets, kiln_id key,
                                                  kiln_error *error) {
    const kiln_style_info *style = kiln_style_instance_find_style(instance, assets, error);
    if (!style) {
        return NULL;
    }
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        if (style->parameters[i].key.hash == key.hash) {
            return &style->parameters[i];
        }
    }
    kiln_fail_key(error, KILN_ERROR_UNKNOWN_KEY, key, "the style has no such parameter");
    kiln_blame(error, "style", instance->name);
    return NULL;
}

static bool keep(kiln_style_instance *instance, override *place, kiln_value value,
                 kiln_error *error) {
    size_t size = kiln_is_array(value.type) ? kiln_literal_size(value.type) : 0;
    if (size > place->capacity) {
        void *room = kiln_arena_allocate(&instance->arrays, size, 1, error);
        if (!room) {
            return false;
        }
        place->elements = room;
        place->capacity = size;
    }
    if (size > 0) {
        value.as.elements = memmove(place->elements, value.as.elements, size);
    }
    place->value = value;
    return true;
}

bool kiln_style_instance_set(kiln_style_instance *instance, const kiln_generation *assets,
                             kiln_id key, kiln_value value, kiln_error *error) {
    const kiln_style_parameter *parameter = find_parameter(instance, assets, key, error);
    if (!parameter) {
        return false;
    }
    if (!kiln_style_parameter_check(parameter, value, error)) {
        return kiln_blame(error, "style", instance->name);
    }
    override *place = find_override(instance, key);
    if (!place && kiln_buffer_append(&instance->overrides, &instance->allocator,
                                     &(override){.key = key.hash}, sizeof *place, error)) {
        place = find_override(instance, key);
    }
    return place && keep(instance, place, value, error);
}

void kiln_style_instance_reset(kiln_style_instance *instance, kiln_id key) {
    if (!instance) {
        return;
    }
    override *overrides = instance->overrides.data;
    for (size_t i = 0; i < instance->overrides.size / sizeof *overrides; i++) {
        if (key.hash == 0 || overrides[i].key == key.hash) {
            overrides[i].value.type = KILN_TYPE_NONE;
        }
    }
}

kiln_argument kiln_instance_argument(const kiln_style_instance *instance,
                                     const kiln_style_parameter *parameter) {
    const override *found = find_override(instance, parameter->key);
    bool fits = found && kiln_style_parameter_check(parameter, found->value, NULL);
    return (kiln_argument){parameter->key, fits ? found->value : parameter->default_value};
}

bool kiln_style_instance_get(const kiln_style_instance *instance, const kiln_generation *assets,
                             kiln_id key, kiln_value *value, kiln_error *error) {
    const kiln_style_parameter *parameter = find_parameter(instance, assets, key, error);
    if (parameter) {
        *value = kiln_instance_argument(instance, parameter).value;
    }
    return parameter != NULL;
}

bool kiln_style_instance_get_mesh(kiln_style_instance *instance, const kiln_generation *assets,
                                  kiln_restyle *mesh, kiln_error *error) {
    const kiln_style_info *style = kiln_style_instance_find_style(instance, assets, error);
    if (!style) {
        return false;
    }
    if (style->mesh_material.hash == 0) {
        kiln_fail(error, KILN_ERROR_NOT_FOUND, "it has no mesh technique");
        return kiln_blame(error, "style", instance->name);
    }
    const kiln_material *material =
        kiln_generation_find_material(assets, style->mesh_material, error);
    kiln_buffer *room = &instance->mesh_arguments;
    if (!material || !kiln_buffer_reserve(room, &instance->allocator,
                                          style->parameter_count * sizeof(kiln_argument), error)) {
        return kiln_blame(error, "style", instance->name);
    }
    kiln_argument *arguments = room->data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        if (kiln_material_has_parameter(material, style->parameters[i].key)) {
            arguments[count++] = kiln_instance_argument(instance, &style->parameters[i]);
        }
    }
    *mesh = (kiln_restyle){material, arguments, count};
    return true;
}
