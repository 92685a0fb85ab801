/* A post technique as a graph: the order of its passes, and which of them matter. */
#include "compiler/kinds/style/pass.h"

typedef struct ordering {
    kiln_arena *arena;
    style_draft *draft;
    uint32_t path[KILN_MAX_EFFECT_PASSES]; /* each reads the next */
    uint32_t depth;
    bool seen[KILN_MAX_EFFECT_PASSES];
    bool cyclic;
} ordering;

/* `reader` is an input of the last pass on the path. */
static void check_for_cycle(ordering *work, const pass_sampler *reader) {
    uint32_t start = 0;
    while (start < work->depth && work->path[start] != reader->input.pass) {
        start++;
    }
    if (start == work->depth) {
        return;
    }
    const pass_draft *passes = work->draft->passes;
    const char *name = passes[reader->input.pass].name.text;
    const char *cycle = "";
    for (uint32_t i = start; i < work->depth; i++) {
        cycle = arena_format(work->arena, "%s%s -> ", cycle, passes[work->path[i]].name.text);
    }
    json_report(reader->node, CODE_PASS_CYCLE,
                "the passes read each other in a cycle: %s%s\n"
                "\"history:%s\" is what that pass drew in the previous frame",
                cycle, name, name);
    work->cyclic = true;
}

static void place_after_inputs(ordering *work, uint32_t index) {
    if (work->seen[index]) {
        return;
    }
    work->seen[index] = true;
    work->path[work->depth++] = index;
    const pass_draft *pass = &work->draft->passes[index];
    for (uint32_t i = 0; i < pass->samplers.count; i++) {
        const pass_sampler *sampler = &pass->samplers.items[i];
        if (sampler->input.source == KILN_INPUT_PASS) {
            check_for_cycle(work, sampler);
            place_after_inputs(work, sampler->input.pass);
        }
    }
    work->depth--;
    *list_add(work->arena, &work->draft->order) = index;
}

static void refuse_reading_result(const pass_draft *pass, uint32_t result) {
    for (uint32_t i = 0; i < pass->samplers.count; i++) {
        const pass_sampler *sampler = &pass->samplers.items[i];
        if (sampler->input.source == KILN_INPUT_PASS && sampler->input.pass == result) {
            json_report(sampler->node, CODE_INVALID_PASS,
                        "the last pass gives the result, so others can read only its history\n"
                        "put the pass that gives the result at the end of \"post\"");
        }
    }
}

void style_order_passes(project *project, style_draft *draft) {
    ordering work = {.arena = &project->arena, .draft = draft};
    for (uint32_t i = 0; i < draft->pass_count; i++) {
        place_after_inputs(&work, i);
    }
    for (uint32_t i = 0; !work.cyclic && i < draft->pass_count; i++) {
        refuse_reading_result(&draft->passes[i], draft->pass_count - 1);
    }
}

static void mark_needed(const style_draft *draft, uint32_t index, bool *needed) {
    const pass_draft *pass = &draft->passes[index];
    needed[index] = true;
    for (uint32_t i = 0; i < pass->samplers.count; i++) {
        const pass_sampler *sampler = &pass->samplers.items[i];
        if (sampler_reads_pass(sampler) && !sampler->unused && !needed[sampler->input.pass]) {
            mark_needed(draft, sampler->input.pass, needed);
        }
    }
}

static kiln_style_pass store_pass(kiln_arena *arena, const pass_draft *pass,
                                  const uint32_t *positions) {
    LIST(kiln_effect_input) inputs = {0};
    for (uint32_t i = 0; i < pass->samplers.count; i++) {
        const pass_sampler *sampler = &pass->samplers.items[i];
        if (!sampler->unused && !sampler->image.hash) {
            kiln_effect_input *input = list_add(arena, &inputs);
            *input = sampler->input;
            input->pass = sampler_reads_pass(sampler) ? positions[input->pass] : 0;
        }
    }
    return (kiln_style_pass){pass->name, pass->material, pass->scale, inputs.items, inputs.count};
}

void style_store_passes(project *project, const asset *style) {
    const style_draft *draft = style->details;
    if (draft->pass_count == 0) {
        return;
    }
    bool needed[KILN_MAX_EFFECT_PASSES] = {0};
    uint32_t positions[KILN_MAX_EFFECT_PASSES] = {0};
    uint32_t count = 0;
    mark_needed(draft, draft->pass_count - 1, needed);
    for (uint32_t i = 0; i < draft->order.count; i++) {
        positions[draft->order.items[i]] = count;
        count += needed[draft->order.items[i]];
    }
    kiln_style_pass *passes = arena_new(&project->arena, kiln_style_pass, count);
    for (uint32_t i = 0; i < draft->pass_count; i++) {
        const pass_draft *pass = &draft->passes[i];
        if (needed[i]) {
            passes[positions[i]] = store_pass(&project->arena, pass, positions);
        } else {
            json_report(pass->node, CODE_UNUSED_IN_STYLE,
                        "the pass \"%s\" is left out: the last pass, which gives the result, does "
                        "not depend on it",
                        pass->name.text);
        }
    }
    style->style->passes = passes;
    style->style->pass_count = count;
}
