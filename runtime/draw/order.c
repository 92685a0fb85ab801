#include "runtime/draw/order.h"

#include "runtime/base/sort.h"

static bool may_sort(const kiln_setup *setup, const kiln_run *run) {
    (void)run;
    return !setup->clear.buffers && !setup->state.stencil;
}

static uint64_t depth_key(const kiln_setup *setup, const kiln_run *run) {
    uint64_t kind = (setup->state.blended ? 1ull << 33 : 0) | (run->transparent ? 1ull << 32 : 0);
    /* With no depth test, only the order can put what is near in front. */
    bool far_first = run->transparent || (setup->state.blended && !setup->state.depth);
    return kind | kiln_float_key(far_first ? -run->depth : run->depth);
}

static uint64_t ground_key(const kiln_setup *setup, const kiln_run *run) {
    (void)setup;
    return (uint64_t)kiln_float_key(-run->depth) << 32 | kiln_float_key(-run->ground);
}

static bool may_group(const kiln_setup *setup, const kiln_run *run) {
    return may_sort(setup, run) && setup->state.depth_write && !setup->state.blended &&
           !run->transparent;
}

static uint64_t material_key(const kiln_setup *setup, const kiln_run *run) {
    (void)run;
    return (uint64_t)setup->material->pipeline->program->serial << 32 | setup->material->serial;
}

/* Sorts each stretch of neighbours that may move. The others stay, and nothing crosses them. */
static void sort_stretches(const kiln_pass *pass, kiln_ranked *ranks,
                           bool (*may_move)(const kiln_setup *, const kiln_run *),
                           uint64_t (*key)(const kiln_setup *, const kiln_run *)) {
    const kiln_run *runs = pass->runs.data;
    uint32_t count = kiln_pass_run_count(pass);
    uint32_t start = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kiln_run *run = &runs[ranks[i].run];
        const kiln_setup *setup = kiln_pass_setup(pass, run->setup);
        if (may_move(setup, run)) {
            ranks[i].key = key(setup, run);
        } else {
            kiln_sort(ranks + start, i - start, sizeof *ranks, ranks + count);
            start = i + 1;
        }
    }
    kiln_sort(ranks + start, count - start, sizeof *ranks, ranks + count);
}

void kiln_pass_sort(const kiln_pass *pass, kiln_ranked *ranks) {
    for (uint32_t i = 0; i < kiln_pass_run_count(pass); i++) {
        ranks[i].run = i;
    }
    sort_stretches(pass, ranks, may_sort, pass->order == KILN_ORDER_BY_Y ? ground_key : depth_key);
    if (pass->order == KILN_ORDER_GROUPED) {
        sort_stretches(pass, ranks, may_group, material_key);
    }
}
