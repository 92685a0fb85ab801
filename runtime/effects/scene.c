/* Checking a scene, and recording its parts and its effects in their order. */
#include "runtime/assets/contract.h"
#include "runtime/assets/scale.h"
#include "runtime/base/checked.h"
#include "runtime/base/names.h"
#include "runtime/draw/frame.h"
#include "runtime/effects/run.h"

#include <cglm/mat4.h>
#include <math.h>

enum {
    CHAIN_COUNT = KILN_STAGE_AFTER_TONEMAP + 1
};

typedef struct schedule {
    kiln_recording work;
    kiln_effect_chain chains[CHAIN_COUNT]; /* by stage */
    bool reads_normals;
} schedule;

/* ---- Checks ---- */

static bool check_supply(schedule *plan, const kiln_effect_pass *effect_pass) {
    const kiln_scene *scene = plan->work.scene;
    kiln_error *error = plan->work.error;
    for (uint32_t i = 0; i < effect_pass->input_count; i++) {
        const kiln_effect_input *input = &effect_pass->inputs[i];
        if ((input->source == KILN_INPUT_DEPTH && !scene->depth) ||
            (input->source == KILN_INPUT_NORMALS && !scene->normals)) {
            const char *source = kiln_name(&kiln_input_source_names, input->source);
            return kiln_fail_key(error, KILN_ERROR_MISSING_VALUE, input->key,
                                 "it reads %s, and the scene does not set `%s`", source, source);
        }
        plan->reads_normals |= input->source == KILN_INPUT_NORMALS;
    }
    kiln_id inverse = plan->work.supplied[KILN_SUPPLIED_INVERSE_PROJECTION].key;
    return scene->camera ||
           !kiln_contract_find(kiln_material_get_contract(effect_pass->material), inverse, NULL) ||
           kiln_fail_key(error, KILN_ERROR_MISSING_VALUE, inverse,
                         "the scene does not set `camera`");
}

static bool check_effect_pass(schedule *plan, const kiln_effect *effect, uint32_t position) {
    const kiln_effect_pass *effect_pass = &effect->passes[position];
    if (!kiln_have(effect_pass->material, "its material", plan->work.error)) {
        return false;
    }
    if (effect_pass->input_count > 0 && !effect_pass->inputs) {
        return kiln_fail(plan->work.error, KILN_ERROR_ARGUMENT, "its inputs are null");
    }
    return kiln_effect_pass_check(effect_pass, position, effect->pass_count, plan->work.error) &&
           check_supply(plan, effect_pass);
}

static bool check_effect(schedule *plan, const kiln_effect *effect) {
    kiln_error *error = plan->work.error;
    if (!effect->pass_count || !effect->passes ||
        (effect->argument_count > 0 && !effect->arguments)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "it has no passes, or its arguments are null");
    }
    if (!kiln_effect_pass_count_check(effect->pass_count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < effect->argument_count; i++) {
        if (!kiln_effect_key_check(effect->arguments[i].key, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < effect->pass_count; i++) {
        if (!check_effect_pass(plan, effect, i)) {
            return kiln_blame(error, "pass", kiln_id_text(effect->passes[i].name));
        }
    }
    return true;
}

static bool add_chain(schedule *plan, const kiln_effect_chain *chain) {
    kiln_error *error = plan->work.error;
    if (!kiln_name_check(&kiln_effect_stage_names, chain->stage, KILN_ERROR_ARGUMENT, error)) {
        return false;
    }
    if (!chain->effects) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a chain's effects are null");
    }
    if (plan->chains[chain->stage].effect_count > 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "two chains are for the stage %s",
                         kiln_name(&kiln_effect_stage_names, chain->stage));
    }
    plan->chains[chain->stage] = *chain;
    for (uint32_t i = 0; i < chain->effect_count; i++) {
        if (!check_effect(plan, &chain->effects[i])) {
            return kiln_blame(error, "effect", kiln_id_text(chain->effects[i].name));
        }
    }
    return true;
}

static bool check_scene(schedule *plan) {
    const kiln_scene *scene = plan->work.scene;
    kiln_error *error = plan->work.error;
    if (scene->chain_count > 0 && !scene->chains) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the scene's chains are null");
    }
    if (scene->width == 0 || scene->height == 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the scene has no width or no height");
    }
    if ((uint32_t)scene->tonemap > KILN_TONEMAP_FILMIC) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no kiln_tonemap", scene->tonemap);
    }
    if (!isfinite(scene->time_ms) || !isfinite(scene->exposure) || scene->exposure < 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "the time and the exposure must be finite, and the exposure not negative");
    }
    for (uint32_t i = 0; i < scene->chain_count; i++) {
        if (scene->chains[i].effect_count > 0 && !add_chain(plan, &scene->chains[i])) {
            return false;
        }
    }
    return true;
}

/* ---- The scene's own parts ---- */

static void supply(kiln_recording *work) {
    const kiln_scene *scene = work->scene;
    kiln_argument *supplied = work->supplied;
    for (uint32_t i = 0; i < KILN_SUPPLIED_COUNT; i++) {
        supplied[i].key = kiln_id_of(kiln_supplied_keys[i].text);
    }
    /* fmax also turns the NaN before the first scene into 0. */
    double step_ms = fmax(scene->time_ms - work->scheduler->time_ms, 0);
    supplied[KILN_SUPPLIED_TIME].value = kiln_float((float)(scene->time_ms / 1000));
    supplied[KILN_SUPPLIED_DELTA_TIME].value = kiln_float((float)(step_ms / 1000));
    supplied[KILN_SUPPLIED_SCREEN_SIZE].value =
        kiln_vec2((float)scene->width, (float)scene->height);
    if (scene->camera) {
        mat4 matrix;
        memcpy(matrix, scene->camera->projection, sizeof matrix);
        glm_mat4_inv(matrix, matrix);
        supplied[KILN_SUPPLIED_INVERSE_PROJECTION].value = kiln_mat4((const float *)matrix);
    }
}

static const kiln_target *take(const kiln_recording *work, kiln_role role,
                               const kiln_target *depth_from) {
    const kiln_extent size = {work->scene->width, work->scene->height};
    return kiln_targets_take(&work->scheduler->targets, role, size, depth_from, work->error);
}

static bool draw_afresh(const kiln_recording *work, kiln_scene_draw *draw,
                        const kiln_target *target, const float color[4]) {
    kiln_pass_options options = {.target = target, .clear.buffers = KILN_CLEAR_ALL};
    memcpy(options.clear.color, color, sizeof options.clear.color);
    return kiln_frame_begin_pass(work->frame, &options, work->error) &&
           (!draw || draw(work->scene->user, work->frame, target, work->error));
}

/* Normals go first and borrow the scene's depth buffer, which the opaque part then fills anew. */
static bool begin_scene(kiln_recording *work, bool with_normals) {
    static const float nothing[4] = {0};
    const kiln_scene *scene = work->scene;
    work->color = take(work, scene->depth ? KILN_ROLE_DEPTH : KILN_ROLE_TRANSIENT, NULL);
    if (!work->color) {
        return false;
    }
    work->depth = scene->depth ? work->color : NULL;
    if (with_normals) {
        work->normals = take(work, KILN_ROLE_NORMALS, work->depth);
        if (!work->normals || !draw_afresh(work, scene->normals, work->normals, nothing)) {
            return false;
        }
    }
    return draw_afresh(work, scene->opaque, work->color, scene->background);
}

/* Effects may have moved the colour away from the depth buffer, or into their history. */
static bool continue_scene(kiln_recording *work, kiln_scene_draw *draw) {
    if (!draw) {
        return true;
    }
    if (work->depth ? work->color != work->depth : work->color_is_history) {
        const kiln_target *canvas =
            work->depth ? work->depth : take(work, KILN_ROLE_TRANSIENT, NULL);
        if (!canvas || !kiln_effect_copy(work, work->color, canvas)) {
            return false;
        }
        kiln_targets_put_back(&work->scheduler->targets, work->color);
        work->color = canvas;
        work->color_is_history = false;
    }
    return draw(work->scene->user, work->frame, work->color, work->error);
}

/* ---- Effects ---- */

static bool run_chain(schedule *plan, kiln_effect_stage effect_stage) {
    const kiln_effect_chain *chain = &plan->chains[effect_stage];
    for (uint32_t i = 0; i < chain->effect_count; i++) {
        bool last = effect_stage == KILN_STAGE_AFTER_TONEMAP && i + 1 == chain->effect_count;
        if (!kiln_effect_run(&plan->work, &chain->effects[i], last)) {
            return kiln_blame(plan->work.error, "effect", kiln_id_text(chain->effects[i].name));
        }
    }
    return true;
}

static bool run_tonemap(schedule *plan) {
    const kiln_scene *scene = plan->work.scene;
    const kiln_argument arguments[] = {
        {kiln_id_of("curve"), kiln_int((int32_t)scene->tonemap)},
        {kiln_id_of("exposure"), kiln_float(kiln_or_one(scene->exposure))},
        {kiln_id_of("srgb"), kiln_bool(scene->encode_srgb)},
    };
    const kiln_effect_input input = {kiln_id_of(KILN_BUILTIN_INPUT), .source = KILN_INPUT_COLOR};
    const kiln_effect_pass effect_pass = {kiln_id_of("tonemap"), plan->work.scheduler->tonemap, 1,
                                          &input, 1};
    const kiln_effect effect = {effect_pass.name,     0, &effect_pass, 1, arguments,
                                KILN_COUNT(arguments)};
    return kiln_effect_run(&plan->work, &effect,
                           plan->chains[KILN_STAGE_AFTER_TONEMAP].effect_count == 0);
}

static bool record(schedule *plan) {
    kiln_recording *work = &plan->work;
    return begin_scene(work, plan->reads_normals) && run_chain(plan, KILN_STAGE_AFTER_OPAQUE) &&
           continue_scene(work, work->scene->sky) &&
           run_chain(plan, KILN_STAGE_BEFORE_TRANSPARENT) &&
           continue_scene(work, work->scene->transparent) &&
           run_chain(plan, KILN_STAGE_BEFORE_TONEMAP) && run_tonemap(plan) &&
           run_chain(plan, KILN_STAGE_AFTER_TONEMAP);
}

static kiln_scene with_size(kiln_scene scene) {
    if (scene.width || scene.height) {
        return scene;
    }
    bool whole = scene.target && kiln_rect_is_zeroed(&scene.viewport);
    scene.width = whole ? kiln_target_get_info(scene.target)->width : scene.viewport.width;
    scene.height = whole ? kiln_target_get_info(scene.target)->height : scene.viewport.height;
    return scene;
}

bool kiln_scheduler_record(kiln_scheduler *scheduler, kiln_frame *frame, const kiln_scene *scene,
                           kiln_error *error) {
    if (!kiln_have(scheduler, "the scheduler", error) || !kiln_have(frame, "the frame", error) ||
        !kiln_given(scene, "the scene", error)) {
        return false;
    }
    const kiln_scene sized = with_size(*scene);
    schedule plan = {.work = {scheduler, frame, &sized, .error = error}};
    supply(&plan.work);
    if (!kiln_device_enter(scheduler->targets.device, error) || !check_scene(&plan)) {
        return false;
    }
    uint32_t pass_count = frame->pass_count;
    bool recorded = record(&plan);
    kiln_targets_end_scene(&scheduler->targets, recorded);
    if (recorded) {
        scheduler->time_ms = scene->time_ms;
    } else {
        kiln_frame_cut(frame, pass_count);
    }
    return recorded;
}
