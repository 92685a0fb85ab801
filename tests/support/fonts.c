#include "tests/support/fonts.h"

#include "tests/support/test.h"

#include <string.h>

static const char *const files[][2] = {
    {"sans.ttf", "dejavu/DejaVuSans.ttf"},
    {"mono.ttf", "dejavu/DejaVuSansMono.ttf"},
    {"cjk.ttf", "droid/DroidSansFallbackFull.ttf"},
    {"hindi.ttf", "lohit-devanagari/Lohit-Devanagari.ttf"},
    {"variable.ttf", "inter-vf/Inter-roman.var.ttf"},
    {"emoji.ttf", "noto/NotoColorEmoji.ttf"},
};

const char *system_font(const char *name) {
    size_t i = 0;
    while (strcmp(files[i][0], name) != 0) {
        i++;
        require(i < sizeof files / sizeof *files, "there is no font %s", name);
    }
    return scratch_format("/usr/share/fonts/truetype/%s", files[i][1]);
}

scratch tree_with_fonts(const char *fonts, const char *words) {
    scratch tree = scratch_new();
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (strstr(fonts, files[i][0])) {
            size_t size;
            const char *bytes = scratch_read((scratch){"/"}, system_font(files[i][0]) + 1, &size);
            scratch_write_bytes(tree, scratch_format("graphics/%s", files[i][0]), bytes, size);
        }
    }
    scratch_write(tree, "graphics/words.txt", words);
    tree_write_index(tree, "fonts.json");
    scratch_write_json(tree, "graphics/fonts.json",
                       "{'asset_class': 'font', 'version': '2.0+kiln',"
                       " 'namespace': 't', 'fonts': {%s}}",
                       fonts);
    return tree;
}
