#include "tests/fuzz/fuzz.h"

#include <glob.h>

const char *const *sample_trees(void) {
    static glob_t found;
    if (found.gl_pathc == 0) {
        require(glob("{fixtures/*,examples/*,styles}/graphics", GLOB_BRACE, NULL, &found) == 0,
                "this must run from the project's root");
    }
    return (const char *const *)found.gl_pathv;
}

bool sample_is_fixture(const char *graphics) {
    return graphics && strncmp(graphics, "fixtures/", 9) == 0;
}

static bool any_file(const char *name) {
    (void)name;
    return true;
}

tree_file_list sample_files(const char *graphics) {
    report *report = report_create(NULL);
    tree *tree = tree_create(graphics, report);
    tree_file_list files = tree_search(tree, any_file);
    tree_file *kept = scratch_allocate(files.count * sizeof *kept);
    for (uint32_t i = 0; i < files.count; i++) {
        kept[i].name = scratch_format("%s", files.items[i].name);
        kept[i].path = scratch_format("%s", files.items[i].path);
    }
    tree_destroy(tree);
    report_destroy(report);
    files.items = kept;
    return files;
}

void sample_copy(tree_file file, scratch folder, const char *name) {
    size_t size;
    const char *bytes = scratch_read((scratch){"."}, file.path, &size);
    scratch_write_bytes(folder, name, bytes, size);
}

const char *sample_bake(const char *graphics, scratch folder, const char *name) {
    compile_options options = {graphics, .jobs = 1, .output = scratch_path(folder, name)};
    compile_result result = compile(&options);
    require(result.ok, "%s does not bake", graphics);
    compile_free(&result);
    return options.output;
}
