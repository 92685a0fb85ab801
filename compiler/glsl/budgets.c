/* Past what GL 3.3 guarantees there is a warning, since most drivers have more. It is an error only
 * where drivers have no more, whatever their version. */
#include "compiler/glsl/pair.h"

#include "runtime/base/type.h"

#include <kiln/contract.h>

enum {
    VARYING_LOCATIONS = 32,
    BLOCK_SIZE = 16384,
    ES_DRAW_BUFFERS = 4,
    ES_FRAGMENT_UNIFORMS = 896,
};

typedef enum resource {
    ATTRIBUTES,
    VARYINGS,
    OUTPUTS,
    UNIFORMS,
    SAMPLERS,
    BLOCKS,
    RESOURCE_COUNT
} resource;

/* For one stage. */
static const struct {
    const char *unit;
    uint32_t guaranteed, most;
} budgets[RESOURCE_COUNT] = {
    [ATTRIBUTES] = {"input locations", KILN_MAX_ATTRIBUTES, KILN_MAX_ATTRIBUTES},
    [VARYINGS] = {"components of varyings", 60, 4 * VARYING_LOCATIONS},
    [OUTPUTS] = {"outputs", GLSL_DRAW_BUFFERS, GLSL_DRAW_BUFFERS},
    [UNIFORMS] = {"components of uniforms outside blocks", 1024, UINT32_MAX},
    [SAMPLERS] = {"samplers", 16, UINT32_MAX},
    [BLOCKS] = {"uniform blocks", 12, UINT32_MAX},
};

static const char *const stage_names[GLSL_STAGE_COUNT] = {"vertex", "fragment"};

/* How much the symbol takes, and of what. A block takes its share even if it is not used. */
static uint32_t cost_of(glsl_stage stage, const glsl_symbol *symbol, resource *kind) {
    bool vertex = stage == GLSL_VERTEX;
    if (symbol->storage == GLSL_BLOCK) {
        *kind = BLOCKS;
        return 1;
    }
    if (!symbol->use_line || symbol->block || (vertex && symbol->storage == GLSL_OUTPUT)) {
        return 0;
    }
    kiln_type type = kiln_type_parse(symbol->type);
    uint32_t elements = symbol->array_size ? symbol->array_size : 1;
    if (symbol->storage == GLSL_UNIFORM) {
        *kind = kiln_is_sampler(type) ? SAMPLERS : UNIFORMS;
        return *kind == SAMPLERS ? elements : elements * kiln_component_count(type);
    }
    *kind = vertex ? ATTRIBUTES : symbol->storage == GLSL_INPUT ? VARYINGS : OUTPUTS;
    return *kind == VARYINGS ? elements * kiln_component_count(type) : symbol->location_count;
}

static void check_totals(glsl_pair *pair, glsl_stage stage) {
    uint32_t totals[RESOURCE_COUNT] = {0};
    const glsl_symbol *first_over[RESOURCE_COUNT] = {0};
    EACH_SYMBOL(symbol, pair->stages->reflections[stage]) {
        resource kind = UNIFORMS;
        uint32_t cost = cost_of(stage, symbol, &kind);
        totals[kind] += cost;
        if (!first_over[kind] && totals[kind] > budgets[kind].guaranteed) {
            first_over[kind] = symbol;
        }
    }
    for (resource i = 0; i < RESOURCE_COUNT; i++) {
        bool refused = totals[i] > budgets[i].most;
        if (first_over[i]) {
            glsl_pair_report(pair, refused ? CODE_GLSL_LINK : CODE_GLSL_WARNING, stage,
                             first_over[i],
                             "from \"%s\" on, the %s stage has %u %s, past the %u %s",
                             first_over[i]->name, stage_names[stage], totals[i], budgets[i].unit,
                             refused ? budgets[i].most : budgets[i].guaranteed,
                             refused ? "that drivers have" : "that GL 3.3 guarantees");
        }
    }
}

static void check_location(glsl_pair *pair, glsl_stage stage, const glsl_symbol *symbol) {
    bool varying = (stage == GLSL_VERTEX) == (symbol->storage == GLSL_OUTPUT);
    uint32_t count = varying                ? VARYING_LOCATIONS
                     : stage == GLSL_VERTEX ? KILN_MAX_ATTRIBUTES
                                            : GLSL_DRAW_BUFFERS;
    uint32_t last = (uint32_t)symbol->location + symbol->location_count - 1;
    if (last >= count && (varying || symbol->use_line)) {
        glsl_pair_report(pair, CODE_GLSL_LINK, stage, symbol,
                         "\"%s\" takes location %u, but a %s stage's %s have only 0 to %u",
                         symbol->name, last, stage_names[stage],
                         symbol->storage == GLSL_INPUT ? "inputs" : "outputs", count - 1);
    }
}

static void check_shared_locations(glsl_pair *pair) {
    const glsl_symbol *owners[KILN_MAX_ATTRIBUTES] = {0};
    EACH_SYMBOL(input, pair->stages->reflections[GLSL_VERTEX]) {
        if (input->storage != GLSL_INPUT || !input->use_line || input->location < 0) {
            continue;
        }
        uint32_t end = (uint32_t)input->location + input->location_count;
        for (uint32_t at = (uint32_t)input->location; at < end && at < KILN_MAX_ATTRIBUTES; at++) {
            if (owners[at]) {
                glsl_pair_report(
                    pair, CODE_GLSL_LINK, GLSL_VERTEX, input,
                    "the inputs \"%s\" and \"%s\" share location %u; each needs its own",
                    owners[at]->name, input->name, at);
                break;
            }
            owners[at] = input;
        }
    }
}

void glsl_check_budgets(glsl_pair *pair) {
    check_shared_locations(pair);
    for (glsl_stage stage = 0; stage < GLSL_STAGE_COUNT; stage++) {
        EACH_SYMBOL(symbol, pair->stages->reflections[stage]) {
            if (symbol->storage == GLSL_BLOCK && symbol->size > BLOCK_SIZE) {
                glsl_pair_report(
                    pair, CODE_GLSL_WARNING, stage, symbol,
                    "the block \"%s\" has %u bytes, past the %d that GL 3.3 guarantees",
                    symbol->name, symbol->size, BLOCK_SIZE);
            } else if (symbol->location >= 0 &&
                       (symbol->storage == GLSL_INPUT || symbol->storage == GLSL_OUTPUT)) {
                check_location(pair, stage, symbol);
            }
        }
        check_totals(pair, stage);
    }
}

/* Where GL's own guarantee is passed too, that warning is enough. */
void glsl_check_es_budgets(glsl_pair *pair) {
    uint32_t totals[RESOURCE_COUNT] = {0};
    const glsl_symbol *last_output = NULL, *first_uniform_over = NULL;
    EACH_SYMBOL(symbol, pair->stages->reflections[GLSL_FRAGMENT]) {
        resource kind = UNIFORMS;
        uint32_t cost = cost_of(GLSL_FRAGMENT, symbol, &kind);
        totals[kind] += cost;
        uint32_t end = symbol->location < 0 ? totals[kind] : (uint32_t)symbol->location + cost;
        last_output = kind == OUTPUTS && end > ES_DRAW_BUFFERS ? symbol : last_output;
        if (!first_uniform_over && totals[UNIFORMS] > ES_FRAGMENT_UNIFORMS) {
            first_uniform_over = symbol;
        }
    }
    if (last_output) {
        glsl_pair_report(pair, CODE_ES_WARNING, GLSL_FRAGMENT, last_output,
                         "\"%s\" is past the %d outputs that GLES 3.0 and WebGL 2 guarantee",
                         last_output->name, ES_DRAW_BUFFERS);
    }
    if (first_uniform_over && totals[UNIFORMS] <= budgets[UNIFORMS].guaranteed) {
        glsl_pair_report(pair, CODE_ES_WARNING, GLSL_FRAGMENT, first_uniform_over,
                         "from \"%s\" on, the fragment stage has %u %s, past the %d that GLES 3.0 "
                         "and WebGL 2 guarantee",
                         first_uniform_over->name, totals[UNIFORMS], budgets[UNIFORMS].unit,
                         ES_FRAGMENT_UNIFORMS);
    }
}
