/* A shader stage and the files that it may include, as the parts of one input. */
#include "tests/fuzz/fuzz.h"

#include "compiler/glsl/flatten.h"
#include "compiler/support/text.h"
#include "runtime/assets/glsl/tokens.h"
#include "runtime/base/checked.h"

static const char *const names[] = {"main.frag", "a.glsl", "lib/b.glsl", "lib/bands.glsl"};
static const char *paths[KILN_COUNT(names)];
static const char *root;

static void prepare(void) {
    scratch tree = scratch_new();
    scratch_make_folder(tree, "graphics/lib");
    root = scratch_path(tree, "graphics");
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        paths[i] = scratch_format("%s/%s", root, names[i]);
    }
}

/* No comment is left, and each line that has a token is in the map. Finding a line takes time, so
 * of a long text only some are checked. */
static void check_lines(const glsl_text *text) {
    const char *end = text->stage.glsl;
    for (kiln_token token = {.text = end}; kiln_token_next(&token);
         end = token.text + token.length) {
        require(end + strspn(end, " \n") == token.text, "a comment is left on line %u", token.line);
        if (token.starts_line && (token.line < 200 || token.line % 9973 == 0)) {
            require(glsl_place(text, token.line, NULL).text, "line %u is not in the map",
                    token.line);
        }
    }
}

static bool run(char *bytes, size_t size) {
    if (!root) {
        prepare();
    }
    char *rest = bytes;
    for (size_t i = 0, part_size; i < KILN_COUNT(names); i++) {
        const char *part = fuzz_next_part(&rest, &part_size, bytes + size);
        fuzz_write(paths[i], part, part_size);
    }
    kiln_arena arena = {0};
    report *report = report_create(NULL);
    glsl_input input = {tree_create(root, report),
                        "",
                        {names[0], paths[0]},
                        .defines = {&(glsl_macro){"FUZZ", "1"}, 1, 1}};
    glsl_text text = glsl_flatten(&arena, report, &input);
    assert_true(text.stage.glsl || report_failed(report));
    if (text.stage.glsl) {
        check_lines(&text);
    }
    fuzz_check_report(report, size);
    tree_destroy(input.tree);
    report_destroy(report);
    kiln_arena_free(&arena);
    return text.stage.glsl != NULL;
}

/* Each source of the samples, with small files to include. */
static void write_seeds(scratch folder) {
    for (int tree = 0; sample_trees()[tree]; tree++) {
        tree_file_list files = sample_files(sample_trees()[tree]);
        for (uint32_t i = 0; i < files.count; i++) {
            const char *path = files.items[i].path;
            if (text_ends_with(path, ".frag") || text_ends_with(path, ".glsl")) {
                const char *text = scratch_read((scratch){"."}, path, NULL);
                scratch_write(folder, scratch_format("%d-%u.glsl", tree, i),
                              scratch_format("%s" FUZZ_SEPARATOR
                                             "#include \"lib/b.glsl\"" FUZZ_SEPARATOR
                                             "#pragma once" FUZZ_SEPARATOR "float bands;",
                                             text));
            }
        }
    }
}

const fuzz_target fuzz_includes = {"includes", run, write_seeds, NULL};
