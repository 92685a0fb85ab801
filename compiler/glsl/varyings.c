/* Pairing a fragment stage's inputs with the vertex stage's outputs: by location where both have
 * one, and otherwise by name. */
#include "compiler/glsl/pair.h"

#include "compiler/support/text.h"
#include "runtime/base/hash.h"

typedef struct matcher {
    glsl_pair *pair;
    uint32_t version; /* the higher, whose rules hold for both stages */
    bool es;
    kiln_table by_name, by_location;
} matcher;

/* The members of a struct or a block share its location. */
static uint64_t location_key(const glsl_symbol *symbol) {
    return kiln_hash_text(symbol->name + kiln_word_length(symbol->name),
                          (uint64_t)symbol->location);
}

static void refuse_unwritten(matcher *work, const glsl_symbol *input) {
    glsl_pair *pair = work->pair;
    suggestion search = {.word = input->name};
    EACH_SYMBOL(output, pair->stages->reflections[GLSL_VERTEX]) {
        if (output->storage == GLSL_OUTPUT) {
            suggestion_offer(&search, output->name);
        }
    }
    glsl_pair_report(
        pair, CODE_GLSL_LINK, GLSL_FRAGMENT, input,
        "the fragment stage reads the input \"%s\", but the vertex stage has no "
        "output %s",
        input->name,
        input->location >= 0
            ? arena_format(pair->arena, "at its location, %d", input->location)
            : arena_format(pair->arena, "of that name%s", suggestion_text(pair->arena, &search)));
}

static void check_qualifiers(matcher *work, const glsl_symbol *input, const glsl_symbol *output) {
    glsl_pair *pair = work->pair;
    glsl_declared in = glsl_pair_declared(pair, GLSL_FRAGMENT, input);
    glsl_declared out = glsl_pair_declared(pair, GLSL_VERTEX, output);
    /* The format only asks this of inputs that are read, but some drivers ask it of all. */
    if (work->version < 440) {
        glsl_pair_agree(pair, input->use_line ? CODE_GLSL_LINK : CODE_GLSL_WARNING, input,
                        input->interpolation, output->interpolation);
    }
    if (in.member && !work->es) {
        glsl_pair_agree(pair, CODE_GLSL_LINK, input, in.centroid ? "centroid" : "not centroid",
                        out.centroid ? "centroid" : "not centroid");
    } else if (!in.member && work->version < (work->es ? 300 : 420)) {
        const glsl_rules *rules = pair->stages->rules;
        in.invariant |= rules[GLSL_FRAGMENT].all_invariant;
        out.invariant |= rules[GLSL_VERTEX].all_invariant;
        glsl_pair_agree(pair, CODE_GLSL_LINK, input, in.invariant ? "invariant" : "not invariant",
                        out.invariant ? "invariant" : "not invariant");
    }
}

static void check_partners(matcher *work, const glsl_symbol *input, const glsl_symbol *output) {
    glsl_pair *pair = work->pair;
    if (!glsl_pair_agree_on_type(pair, input, output)) {
        return;
    }
    check_qualifiers(work, input, output);
    if (input->use_line && !output->use_line && work->version <= 120) {
        glsl_pair_report(
            pair, CODE_GLSL_WARNING, GLSL_FRAGMENT, input,
            "the fragment stage reads the varying \"%s\", which the vertex stage never "
            "writes",
            input->name);
    }
    /* Mesa leaves such an input unconnected, and from GLSL 4.30 refuses it. */
    if (input->use_line && (input->location < 0) != (output->location < 0) &&
        !glsl_pair_declared(pair, GLSL_FRAGMENT, input).member) {
        glsl_pair_report(
            pair, work->version >= 430 ? CODE_GLSL_LINK : CODE_GLSL_WARNING, GLSL_FRAGMENT, input,
            "the input \"%s\" has a location in only one stage; give it in both", input->name);
    }
}

static const glsl_symbol *find_partner(const matcher *work, const glsl_symbol *input,
                                       const glsl_symbol *namesake) {
    if (input->location < 0 || (namesake && namesake->location == input->location)) {
        return namesake;
    }
    const glsl_symbol *found = kiln_table_get(&work->by_location, location_key(input));
    return found ? found : namesake && namesake->location < 0 ? namesake : NULL;
}

kiln_table glsl_check_varyings(glsl_pair *pair) {
    const glsl_reflection *vertex = &pair->stages->reflections[GLSL_VERTEX];
    const glsl_reflection *fragment = &pair->stages->reflections[GLSL_FRAGMENT];
    matcher work = {pair, vertex->version > fragment->version ? vertex->version : fragment->version,
                    .es = fragment->es};
    EACH_SYMBOL(output, *vertex) {
        if (output->storage == GLSL_OUTPUT) {
            map_put(pair->arena, &work.by_name, kiln_hash_text(output->name, 0), output);
            map_put(pair->arena, &work.by_location, location_key(output), output);
        }
    }
    kiln_table unrelated = {0};
    EACH_SYMBOL(input, *fragment) {
        if (input->storage != GLSL_INPUT || pair->error_count >= GLSL_MAX_MESSAGES) {
            continue;
        }
        const glsl_symbol *namesake = kiln_table_get(&work.by_name, kiln_hash_text(input->name, 0));
        const glsl_symbol *output = find_partner(&work, input, namesake);
        if (namesake && namesake != output) {
            map_put(pair->arena, &unrelated,
                    kiln_hash(input->name, kiln_word_length(input->name), 0), input);
        }
        if (output) {
            check_partners(&work, input, output);
        } else if (input->use_line) {
            refuse_unwritten(&work, input);
        }
    }
    return unrelated;
}
