/* The commands, documents and links of README.md and the look-up pages. */
#include "tests/cmd/manifestc/helpers.h"
#include "tests/docs/reader.h"
#include "tests/support/display.h"
#include "tests/support/shell.h"

#include <cJSON.h>
#include <libgen.h>
#include <unistd.h>

#define INDEX "assets/graphics/listed/graphics-manifests.json"

/* The blocks that this test leaves alone, by their language and how they start. */
static const struct {
    const char *language, *start;
} left_alone[] = {
    {"c", ""},    /* the build compiles them */
    {"make", ""}, /* build_systems_test runs these three */
    {"ninja", ""},       {"cmake", ""}, {"sh", "cc game.c $"}, /* install_test links with them */
    {"sh", "make "},     /* they install packages, or run the tests themselves */
    {"sh", "aseprite "}, /* another maker's program */
    {"yaml", "- uses"},  /* only GitHub can run a workflow */
    {"text", ""},        /* diagrams, synopses and messages */
};

static bool is_left_alone(const block *item) {
    for (size_t i = 0; i < sizeof left_alone / sizeof *left_alone; i++) {
        if (strcmp(item->language, left_alone[i].language) == 0 &&
            begins(item->text, left_alone[i].start)) {
            return true;
        }
    }
    return false;
}

/* All that the pages take for granted: a built checkout, some art, and documents for fragments. */
static scratch new_desk(void) {
    scratch desk = scratch_new();
    shell(desk, "cp -r \"$ROOT\"/fixtures/docs/* .; ln -s \"$ROOT/examples\" .\n"
                "mkdir -p build/examples art/items; ln -s \"$BUILT/bin\" build\n"
                "cp \"$BUILT\"/examples/*.kcat build/examples\n"
                "cp build/examples/assets.kcat game.kcat\n"
                "cp \"$ROOT\"/compiler/output/starter/textures/* art; cp art/*.png art/items\n"
                "cd assets/graphics; mkdir fonts locale sky textures tiles ui\n"
                "echo 'msgstr \"Γεια\"' > locale/el.po\n"
                "cp -r \"$ROOT\"/{fixtures/orchard/graphics/{art,shaders},styles/graphics/kiln} .\n"
                "cp \"$ROOT/examples/assets/graphics/fonts/DejaVuSans.ttf\" fonts\n"
                "cp ../../art/ground.png tiles\n"
                "cp -rn \"$ROOT\"/examples/platformer/graphics/{cast,level} .\n"
                "for name in sky/{p,n}{x,y,z} textures/clay ui/logo; do\n"
                "    cp \"$ROOT/fixtures/forward/graphics/grey.png\" $name.png\n"
                "done");
    return desk;
}

/* Lists each document that the page has written so far. */
static void write_index(scratch desk, const block *first, const block *last) {
    const char *list = "";
    for (const block *item = first; item != last->next; item = item->next) {
        if (begins(item->file, "assets/graphics/") && strcmp(item->language, "json") == 0 &&
            !strstr(item->file, "graphics-manifests")) {
            list = scratch_format("%s%s'%s'", list, *list ? ", " : "",
                                  item->file + strlen("assets/graphics/"));
        }
    }
    scratch_write_json(desk, INDEX, "{'version': '2.0', 'manifests': [%s]}", list);
}

static void assert_files_bake(scratch desk, const block *first) {
    assert_status(run_manifestc(desk, "build", "assets", "-o", "all.kcat", "--depfile", "all.d"),
                  0);
    const char *read = scratch_read(desk, "all.d", NULL);
    for (const block *item = first; item; item = item->next) {
        require(!begins(item->file, "assets/") || strstr(read, item->file),
                "%s: the build did not read %s", item->place, item->file);
    }
}

static void follow(const char *path) {
    const block *first = page_read(path).blocks;
    reader me = {.environment = WORDS(path_setting())};
    for (const block *item = first; item; item = item->next) {
        if (strcmp(item->file, "output") == 0) {
            cJSON *parsed = cJSON_ParseWithOpts(item->text, NULL, true);
            require(parsed, "%s: this is not JSON", item->place);
            cJSON_Delete(parsed);
        } else if (*item->file || !is_left_alone(item)) {
            me.folder = me.folder.path ? me.folder : new_desk();
            if (*item->file) {
                reader_edit(&me, item);
                write_index(me.folder, first, item);
            } else {
                require(strcmp(item->language, "sh") == 0,
                        "%s: nothing checks this block; see docs/testing.md", item->place);
                reader_run(&me, item);
                reader_stop(&me);
            }
        }
    }
    if (me.folder.path && scratch_exists(me.folder, INDEX)) {
        assert_files_bake(me.folder, first);
    }
}

TEST(every_command_runs_and_every_document_and_shader_bakes) {
    for (const char *const *path = page_paths(); *path; path++) {
        if (strcmp(*path, "docs/tutorial.md") != 0) { /* it has a test of its own */
            follow(*path);
        }
    }
}

static bool leads_somewhere(const char *path, const char *link) {
    const char *anchor = strchrnul(link, '#');
    const char *file = anchor == link
                           ? path
                           : scratch_format("%s/%.*s", dirname(scratch_format("%s", path)),
                                            (int)(anchor - link), link);
    return access(file, F_OK) == 0 &&
           (!*anchor || strstr(page_read(file).anchors, scratch_format("%s\n", anchor)));
}

TEST(every_link_into_the_project_leads_to_a_file_and_its_heading) {
    const char *broken = "";
    int count = 0;
    for (const char *const *path = page_paths(); *path; path++) {
        for (const char *at = page_read(*path).prose; (at = strstr(at, "](")); count++) {
            at += 2;
            const char *link = scratch_format("%.*s", (int)strcspn(at, ")"), at);
            if (!begins(link, "https://") && !leads_somewhere(*path, link)) {
                broken = scratch_format("%s\n%s: %s", broken, *path, link);
            }
        }
    }
    require(!*broken, "these links are broken:%s", broken);
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_runs_and_every_document_and_shader_bakes),
        cmocka_unit_test(every_link_into_the_project_leads_to_a_file_and_its_heading),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
