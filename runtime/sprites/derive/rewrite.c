#include "runtime/sprites/derive/rewrite.h"

#include "runtime/base/hash.h"
#include "runtime/base/table.h"
#include "runtime/sprites/derive/reads.h"

enum {
    MOST_SAMPLERS = 4 /* of a function that gets overloads; each doubles their number */
};

typedef struct rewriter {
    kiln_glsl_writer *writer;
    const char *glsl;
    const char *const *names;
    bool vertex;
    const kiln_token *tokens, *end;
    kiln_table functions; /* the author's, so far */
    kiln_needs needs;
} rewriter;

/* Tokens from `first` up to `end`. */
typedef struct range {
    const kiln_token *first, *end;
} range;

/* The function that is being written, or zeroed. */
typedef struct scope {
    range samplers[MOST_SAMPLERS]; /* its sampler2D parameters */
    uint32_t sampler_count;
    uint32_t sheets;  /* which of those are a kiln_sheet in this overload */
    bool hides_image; /* a parameter has the global's name */
} scope;

static bool is_variable(const rewriter *self, const kiln_token *token, int variable) {
    return self->names[variable] && kiln_token_is(token, self->names[variable]);
}

static bool is_before(const rewriter *self, const kiln_token *token, const char *text) {
    return token + 1 < self->end && kiln_token_is(token + 1, text);
}

static uint64_t hash_of(const kiln_token *token) {
    return kiln_hash(token->text, token->length, 0);
}

/* ---- Tokens ---- */

static void write_space_before(const rewriter *self, const kiln_token *token) {
    const char *from = token == self->tokens ? self->glsl : token[-1].text + token[-1].length;
    kiln_emit(self->writer, from, (size_t)(token->text - from));
}

static bool is_sheet(const rewriter *self, const scope *within, const kiln_token *token) {
    for (uint32_t i = 0; i < within->sampler_count; i++) {
        const kiln_token *name = within->samplers[i].end - 1;
        if (name->length == token->length && memcmp(name->text, token->text, name->length) == 0) {
            return within->sheets >> i & 1;
        }
    }
    return !within->hides_image && is_variable(self, token, KILN_VARIABLE_IMAGE);
}

/* Whether `word` is called with a sheet first, in any number of a macro's parentheses. */
static bool takes_sheet(const rewriter *self, const scope *within, const kiln_token *word) {
    const kiln_token *last = word;
    while (is_before(self, last, "(")) {
        last++;
    }
    return last > word && last + 1 < self->end && is_sheet(self, within, last + 1);
}

static void write_token(rewriter *self, const scope *within, const kiln_token *token) {
    uint32_t read = kiln_read_bit(token);
    read = read && takes_sheet(self, within, token) ? read : 0;
    self->needs.reads |= read;
    write_space_before(self, token);
    if (read || kiln_token_is(token, "main")) {
        kiln_say(self->writer, "kiln_");
    }
    /* Each sprite counts its vertices and triangles from 0, as if it were drawn alone. */
    if (kiln_token_is(token, "gl_VertexID")) {
        kiln_say(self->writer, "(gl_VertexID & 3)");
    } else if (kiln_token_is(token, "gl_PrimitiveID")) {
        kiln_say(self->writer, "(gl_PrimitiveID & 1)");
    } else {
        kiln_emit(self->writer, token->text, token->length);
    }
}

/* ---- Functions ---- */

static void add_parameter(const rewriter *self, scope *function, range parameter) {
    bool sampler = false;
    bool array = false;
    for (const kiln_token *token = parameter.first; token < parameter.end; token++) {
        sampler |= kiln_token_is(token, "sampler2D");
        array |= kiln_token_is(token, "[");
        function->hides_image |= is_variable(self, token, KILN_VARIABLE_IMAGE);
    }
    if (sampler && !array && function->sampler_count < MOST_SAMPLERS) {
        function->samplers[function->sampler_count++] = parameter;
    }
}

static scope read_parameters(const rewriter *self, const kiln_token *open, const kiln_token *end) {
    scope function = {0};
    const kiln_token *first = open + 1;
    unsigned depth = 1;
    for (const kiln_token *token = first; token < end && depth > 0; token++) {
        depth = token->directive ? depth : kiln_token_nest(token, depth);
        if (!token->directive && (depth == 0 || (depth == 1 && kiln_token_is(token, ",")))) {
            add_parameter(self, &function, (range){first, token});
            first = token + 1;
        }
    }
    return function;
}

static bool declares_sheet(const scope *function, const kiln_token *token) {
    for (uint32_t i = 0; i < function->sampler_count; i++) {
        if (token >= function->samplers[i].first && token < function->samplers[i].end) {
            return function->sheets >> i & 1;
        }
    }
    return false;
}

static void write_overload(rewriter *self, const scope *function, range text) {
    for (const kiln_token *token = text.first; token < text.end; token++) {
        if (declares_sheet(function, token) &&
            kiln_token_is_one_of(token, "sampler2D lowp mediump highp")) {
            write_space_before(self, token);
            kiln_say(self->writer, token->text[0] == 's' ? "kiln_sheet" : "");
        } else {
            write_token(self, function, token);
        }
    }
}

/* A prototype or a definition, whose parameters follow `open`. */
static void write_function(rewriter *self, range text, const kiln_token *open) {
    kiln_glsl_writer *writer = self->writer;
    scope function = read_parameters(self, open, text.end);
    uint32_t overloads = self->names[KILN_VARIABLE_IMAGE] ? 1u << function.sampler_count : 1;
    for (; function.sheets < overloads && !writer->failed; function.sheets++) {
        write_overload(self, &function, text);
    }
    writer->failed = writer->failed || !kiln_table_put(&self->functions, writer->allocator,
                                                       hash_of(open - 1), open, writer->error);
}

/* ---- Globals ---- */

/* The variable that `token` names, from `first` up to `end`; or `end`. */
static int find_variable(const rewriter *self, const kiln_token *token, int first, int end) {
    while (first < end && !is_variable(self, token, first)) {
        first++;
    }
    return first;
}

static bool may_read_variable(const rewriter *self, const kiln_token *token) {
    return find_variable(self, token, 0, KILN_VARIABLE_COUNT) < KILN_VARIABLE_COUNT ||
           kiln_table_get(&self->functions, hash_of(token));
}

static void write_global(rewriter *self, range text) {
    static const scope outside = {0};
    int first = 0; /* the variables that it may declare */
    int end = 0;
    bool initialised = false;
    unsigned depth = 0;
    for (const kiln_token *token = text.first; token < text.end; token++) {
        bool outermost = depth == 0 && !token->directive;
        depth = token->directive ? depth : kiln_token_nest(token, depth);
        if (outermost && kiln_token_is(token, "uniform")) {
            end = KILN_VARIABLE_INPUTS;
        } else if (outermost && self->vertex && kiln_token_is_one_of(token, "in attribute")) {
            first = KILN_VARIABLE_INPUTS;
            end = KILN_VARIABLE_COUNT;
        }
        initialised |= outermost && end == 0 && kiln_token_is(token, "=");
        self->needs.before_main |= initialised && may_read_variable(self, token);

        int variable = outermost ? find_variable(self, token, first, end) : end;
        if (variable < end) {
            write_space_before(self, token);
            kiln_say(self->writer, "kiln_unused_", (char[]){(char)('a' + variable), '\0'});
            self->needs.variables |= 1u << variable;
        } else {
            write_token(self, &outside, token);
        }
    }
}

/* Writes the statement or the directive's token at `first`, and gives the token after it. */
static const kiln_token *write_statement(rewriter *self, const kiln_token *first) {
    const kiln_token *open = NULL; /* a function's parenthesis */
    const kiln_token *token = first;
    bool variable = false;
    unsigned depth = 0;
    for (bool ended = false; !ended && token < self->end; token++) {
        if (token->directive) {
            ended = token == first;
            continue;
        }
        variable |= depth == 0 && kiln_token_is_one_of(token, "= uniform in out attribute");
        if (depth == 0 && !open && !variable && token->word && is_before(self, token, "(") &&
            !kiln_token_is(token, "layout")) {
            open = token + 1;
        }
        depth = kiln_token_nest(token, depth);
        ended = depth == 0 && (kiln_token_is(token, ";") || (open && kiln_token_is(token, "}")));
    }
    if (open && open < token && !variable) {
        write_function(self, (range){first, token}, open);
    } else {
        write_global(self, (range){first, token});
    }
    return token;
}

kiln_needs kiln_rewrite(kiln_glsl_writer *writer, const char *glsl, bool vertex,
                        const char *const names[KILN_VARIABLE_COUNT]) {
    kiln_buffer tokens = {0};
    for (kiln_token token = {.text = glsl}; !writer->failed && kiln_token_next(&token);) {
        writer->failed =
            !kiln_buffer_append(&tokens, writer->allocator, &token, sizeof token, writer->error);
    }
    rewriter self = {writer, glsl, names, vertex, .tokens = tokens.data};
    self.end = tokens.size ? self.tokens + tokens.size / sizeof(kiln_token) : self.tokens;
    for (const kiln_token *token = self.tokens; !writer->failed && token != self.end;) {
        token = write_statement(&self, token);
    }
    kiln_table_free(&self.functions, writer->allocator);
    kiln_buffer_free(&tokens, writer->allocator);
    return self.needs;
}
