#include "runtime/assets/glsl/expression.h"
#include "runtime/assets/glsl/preprocessor.h"

/* A name that is still there after expansion is 0. */
static bool look_up(const void *user, const kiln_token *name, bool defined, int64_t *number) {
    const kiln_macro *macro = kiln_macro_find(user, name);
    bool built_in = kiln_token_is_one_of(name, "__LINE__ __FILE__ __VERSION__");
    *number = defined && (built_in || (macro && macro->current));
    return (defined && built_in) ||
           (!kiln_is_driver_macro(user, name) && !kiln_macro_is_uncertain(macro));
}

static bool evaluate_expression(kiln_preprocessor *self, kiln_token word, int64_t *number) {
    kiln_buffer tokens = {0};
    bool verbatim = self->verbatim;
    self->unsure = self->verbatim = false;
    kiln_expand_rest(self, word, &tokens);
    bool known = !self->unsure && !self->verbatim &&
                 kiln_expression_evaluate(tokens.data, kiln_token_count(&tokens),
                                          &(kiln_expression_names){look_up, self}, number);
    self->verbatim = verbatim;
    kiln_buffer_free(&tokens, &self->arena.allocator);
    return known;
}

kiln_truth kiln_condition_evaluate(kiln_preprocessor *self, kiln_token word) {
    bool known = false;
    int64_t number = 0;
    kiln_token name = word;
    if (kiln_token_is_one_of(&word, "if elif")) {
        known = evaluate_expression(self, word, &number);
    } else if (kiln_token_next_on_line(&name) && name.word && !kiln_token_next_on_line(&name)) {
        known = look_up(self, &name, true, &number);
        number ^= kiln_token_is(&word, "ifndef");
    }
    return !known ? KILN_UP_TO_DRIVER : number ? KILN_ALWAYS : KILN_NEVER;
}
