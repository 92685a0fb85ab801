#include "runtime/effects/run.h"

#include "runtime/assets/contract.h"
#include "runtime/base/hash.h"
#include "runtime/gpu/device.h"

#include <math.h>

/* What one pass of the running effect draws. */
typedef struct output {
    kiln_extent size;
    uint32_t last_reader;        /* the pass itself, if no later one reads it */
    bool remembered;             /* some pass reads its history */
    const kiln_target *target;   /* NULL once it has been put back */
    const kiln_target *previous; /* its history, at the present size */
} output;

typedef struct running_effect {
    kiln_recording *work;
    const kiln_effect *effect;
    output outputs[KILN_MAX_EFFECT_PASSES];
} running_effect;

/* ---- Draws ---- */

/* Clearing gives a pixel that the shader discards a known colour. */
static kiln_pass_options onto(const kiln_target *target) {
    return (kiln_pass_options){.target = target, .clear.buffers = KILN_CLEAR_COLOR};
}

static bool fill_viewport(const kiln_recording *work, kiln_pass_options options, kiln_paint paint) {
    kiln_pass *pass = kiln_frame_begin_pass(work->frame, &options, work->error);
    const kiln_packet packet = {.geometry = work->scheduler->triangle, .paint = paint};
    return pass && kiln_pass_add(pass, &packet, 1, work->error);
}

static bool copy(const kiln_recording *work, const kiln_target *from, kiln_pass_options options) {
    const kiln_argument image = {kiln_id_of(KILN_BUILTIN_INPUT),
                                 kiln_image(kiln_target_get_info(from)->color, NULL)};
    return fill_viewport(
        work, options,
        (kiln_paint){.material = work->scheduler->copy, .arguments = &image, .argument_count = 1});
}

bool kiln_effect_copy(kiln_recording *work, const kiln_target *from, const kiln_target *to) {
    return copy(work, from, onto(to));
}

/* ---- Arguments ---- */

static bool give(const kiln_recording *work, const kiln_argument *argument) {
    kiln_scheduler *scheduler = work->scheduler;
    return kiln_buffer_append(&scheduler->arguments, &scheduler->targets.device->allocator,
                              argument, sizeof *argument, work->error);
}

static bool offer(const kiln_recording *work, const kiln_material *material,
                  const kiln_argument *arguments, uint32_t count) {
    const kiln_contract *contract = kiln_material_get_contract(material);
    for (uint32_t i = 0; i < count; i++) {
        if (kiln_contract_find(contract, arguments[i].key, NULL) && !give(work, &arguments[i])) {
            return false;
        }
    }
    return true;
}

static const kiln_texture *texture_of(const running_effect *run, const kiln_effect_input *input) {
    switch (input->source) {
    case KILN_INPUT_DEPTH:
        return kiln_target_get_info(run->work->depth)->depth;
    case KILN_INPUT_NORMALS:
        return kiln_target_get_info(run->work->normals)->color;
    case KILN_INPUT_PASS:
        return kiln_target_get_info(run->outputs[input->pass].target)->color;
    case KILN_INPUT_HISTORY:
        return kiln_target_get_info(run->outputs[input->pass].previous)->color;
    default:
        return kiln_target_get_info(run->work->color)->color;
    }
}

static bool gather_arguments(const running_effect *run, uint32_t position) {
    kiln_recording *work = run->work;
    const kiln_effect_pass *effect_pass = &run->effect->passes[position];
    kiln_extent size = run->outputs[position].size;
    work->scheduler->arguments.size = 0;
    work->supplied[KILN_SUPPLIED_TEXEL_SIZE].value =
        kiln_vec2(1 / (float)size.width, 1 / (float)size.height);
    for (uint32_t i = 0; i < effect_pass->input_count; i++) {
        const kiln_effect_input *input = &effect_pass->inputs[i];
        if (!give(work, &(kiln_argument){input->key, kiln_image(texture_of(run, input), NULL)})) {
            return false;
        }
    }
    return offer(work, effect_pass->material, work->supplied, KILN_SUPPLIED_COUNT) &&
           offer(work, effect_pass->material, run->effect->arguments, run->effect->argument_count);
}

/* ---- Passes ---- */

static uint32_t scaled(uint32_t pixels, float scale) {
    return (uint32_t)fmin(fmax(round((double)pixels * scale), 1), UINT32_MAX);
}

static void plan(running_effect *run) {
    const kiln_scene *scene = run->work->scene;
    for (uint32_t i = 0; i < run->effect->pass_count; i++) {
        const kiln_effect_pass *effect_pass = &run->effect->passes[i];
        output *own = &run->outputs[i];
        own->size.width = scaled(scene->width, effect_pass->scale);
        own->size.height = scaled(scene->height, effect_pass->scale);
        own->last_reader = i;
        for (uint32_t n = 0; n < effect_pass->input_count; n++) {
            output *read = &run->outputs[effect_pass->inputs[n].pass];
            read->remembered |= effect_pass->inputs[n].source == KILN_INPUT_HISTORY;
            read->last_reader =
                effect_pass->inputs[n].source == KILN_INPUT_PASS ? i : read->last_reader;
        }
    }
}

static const kiln_target *take(const kiln_recording *work, kiln_extent size) {
    return kiln_targets_take(&work->scheduler->targets, KILN_ROLE_TRANSIENT, size, NULL,
                             work->error);
}

/* History goes by names, so that it outlasts a reload. After a resize it is stretched to fit. */
static bool claim_history(running_effect *run, uint32_t position) {
    kiln_recording *work = run->work;
    const kiln_effect *effect = run->effect;
    output *own = &run->outputs[position];
    const uint64_t parts[] = {effect->owner, effect->name.hash, effect->passes[position].name.hash};
    kiln_history history;
    if (!kiln_targets_claim_history(&work->scheduler->targets, kiln_hash(parts, sizeof parts, 0),
                                    own->size, &history, work->error)) {
        return false;
    }
    own->target = history.next;
    if (kiln_target_has_extent(history.previous, own->size)) {
        own->previous = history.previous;
        return true;
    }
    own->previous = take(work, own->size);
    return own->previous && kiln_effect_copy(work, history.previous, own->previous);
}

static bool draw(running_effect *run, uint32_t position, bool to_scene_target) {
    kiln_recording *work = run->work;
    output *own = &run->outputs[position];
    if (!to_scene_target && !own->remembered) {
        own->target = take(work, own->size);
    }
    if ((!to_scene_target && !own->target) || !gather_arguments(run, position)) {
        return false;
    }
    const kiln_buffer *arguments = &work->scheduler->arguments;
    const kiln_paint paint = {
        .material = run->effect->passes[position].material,
        .arguments = arguments->data,
        .argument_count = (uint32_t)(arguments->size / sizeof(kiln_argument)),
    };
    return fill_viewport(work, onto(to_scene_target ? work->scene->target : own->target), paint);
}

static void put_back_finished(running_effect *run, uint32_t position) {
    uint32_t result = run->effect->pass_count - 1;
    kiln_targets *targets = &run->work->scheduler->targets;
    for (uint32_t i = 0; i <= position; i++) {
        if (i != result && run->outputs[i].last_reader == position) {
            kiln_targets_put_back(targets, run->outputs[i].target);
            run->outputs[i].target = NULL;
        }
        if (position == result) {
            kiln_targets_put_back(targets, run->outputs[i].previous);
        }
    }
}

bool kiln_effect_run(kiln_recording *work, const kiln_effect *effect, bool last) {
    running_effect run = {.work = work, .effect = effect};
    plan(&run);
    const kiln_scene *scene = work->scene;
    const output *result = &run.outputs[effect->pass_count - 1];
    /* A viewport would shift gl_FragCoord, so the result then goes there by a copy. */
    bool direct = last && !result->remembered && !scene->viewport.width && !scene->viewport.height;
    for (uint32_t i = 0; i < effect->pass_count; i++) {
        if (run.outputs[i].remembered && !claim_history(&run, i)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < effect->pass_count; i++) {
        if (!draw(&run, i, direct && &run.outputs[i] == result)) {
            return kiln_blame(work->error, "pass", kiln_id_text(effect->passes[i].name));
        }
        put_back_finished(&run, i);
    }
    kiln_targets_put_back(&work->scheduler->targets, work->color);
    work->color = result->target;
    work->color_is_history = result->remembered;
    return !last || direct ||
           copy(work, work->color,
                (kiln_pass_options){.target = scene->target, .viewport = scene->viewport});
}
