/* Two stages that have compiled, and the checks of what they declare. */
#ifndef COMPILER_GLSL_PAIR_H
#define COMPILER_GLSL_PAIR_H

#include "compiler/glsl/stages.h"

#define GLSL_DRAW_BUFFERS 8

typedef struct glsl_pair {
    kiln_arena *arena;
    const char *const *texts;
    const glsl_stages *stages;
    glsl_message_list *messages;
    uint32_t error_count, warning_count;
} glsl_pair;

#define EACH_SYMBOL(symbol, stage)                                                                 \
    for (const glsl_symbol *symbol = (stage).symbols.items;                                        \
         symbol && symbol < (stage).symbols.items + (stage).symbols.count; symbol++)

glsl_declared glsl_pair_declared(const glsl_pair *pair, glsl_stage stage,
                                 const glsl_symbol *symbol);

/* At the symbol's first use or, if it has none, where it is declared. */
KILN_PRINTF(5)
void glsl_pair_report(glsl_pair *pair, report_code code, glsl_stage stage,
                      const glsl_symbol *symbol, const char *format, ...);

/* Reports any difference in `what` a fragment stage's symbol and its partner are. */
bool glsl_pair_agree(glsl_pair *pair, report_code code, const glsl_symbol *symbol,
                     const char *in_fragment, const char *in_vertex);
bool glsl_pair_agree_on_type(glsl_pair *pair, const glsl_symbol *fragment,
                             const glsl_symbol *vertex);

/* varyings.c. Returns the names that mean different varyings in the two stages, as keys from
 * kiln_hash_text: glslang pairs them all the same. */
kiln_table glsl_check_varyings(glsl_pair *pair);

/* budgets.c: locations, and how much of each resource the program takes. */
void glsl_check_budgets(glsl_pair *pair);
/* Of those resources that ES has less of. */
void glsl_check_es_budgets(glsl_pair *pair);

#endif
