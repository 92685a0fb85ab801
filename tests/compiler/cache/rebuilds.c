#include "tests/compiler/cache/rebuilds.h"

#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

#define FONT_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"

scratch varied_tree(void) {
    scratch tree = tree_sample();
    tree_write_index(tree, "fx.json", "world.json", "lit.json", "art.json", "fonts.json");
    write_document(tree, "lit.json", "shader",
                   "'programs': [{'name': 'lit', 'stages': {'vertex': 'fx.vert',"
                   " 'fragment': 'lit.frag'}}], 'materials': []");
    scratch_write(tree, "graphics/lit.frag",
                  "#version 330 core\n#include \"common.glsl\"\nout vec4 color;\n"
                  "void main() { color = vec4(GAIN); }\n");
    scratch_write(tree, "graphics/common.glsl", "#define GAIN 0.1\n");
    write_art(tree, "'sources': [{'file': 'run.ase'}, {'folder': 'frames'},"
                    " {'file': 'level.tmx'}]");
    write_frames(tree, "run.ase", WORDS("r.", ".g"));
    write_picture(tree, "frames/walk-0.png", "rb");
    write_picture(tree, "frames/walk-1.png", "gb");
    write_picture(tree, "ground.png", "rrgg/rrgg/bbww/bbww");
    write_ground(tree, "ground.tsx", "");
    write_level(tree, SMALL, GROUND CSV("1,2,3,4,1,2"));
    size_t size;
    const char *font = scratch_read((scratch){"/"}, &FONT_FILE[1], &size);
    scratch_write_bytes(tree, "graphics/sans.ttf", font, size);
    scratch_write(tree, "graphics/words.txt", "abc");
    write_document(
        tree, "fonts.json", "font",
        "'fonts': {'f': {'file': 'sans.ttf', 'size': 9, 'characters_from': ['words.txt']}}");
    return tree;
}

void settle(void) {
    sleep_ms(35);
}

static const char *describe(scratch tree, diagnostics list) {
    const char *said = scratch_format("%u and %u\n", list.error_count, list.warning_count);
    for (const diagnostic *at = list.items; at < list.items + list.count; at++) {
        said =
            scratch_format("%s%s %s:%u:%u %s: %s; %s\n", said, code_table[at->code].name,
                           at->file + strlen(tree.path), at->line, at->column,
                           at->excerpt ? at->excerpt : "", at->message, at->hint ? at->hint : "");
    }
    return said;
}

rebuilt rebuild(scratch tree, compile_options options) {
    options.root = tree.path;
    options.output = scratch_path(tree, options.output ? options.output : OUTPUT);
    bool resident = options.cache != NULL;
    options.cache = resident ? options.cache : build_open_cache(&options, false);
    compile_result result = build(&(build_options){.compile = options});
    diagnostics list = report_finish(result.report);
    rebuilt outcome = {{.ok = result.ok, .said = describe(tree, list), .said_count = list.count},
                       result.output,
                       .by_receipt = result.ok && !result.project};
    build_free(&result, options.cache);
    if (!resident) {
        build_save_cache(options.cache);
        cache_close(options.cache);
    }
    if (file_exists(options.output)) {
        outcome.baked.bytes = scratch_read((scratch){"/"}, options.output + 1, &outcome.baked.size);
    }
    return outcome;
}

int begin_noting_opens(scratch tree) {
    int notes = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(notes, scratch_path(tree, "graphics"), IN_OPEN) >= 0);
    assert_true(inotify_add_watch(notes, scratch_path(tree, "graphics/frames"), IN_OPEN) >= 0);
    return notes;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *end_noting_opens(int notes) {
    static alignas(struct inotify_event) char events[1 << 16];
    ssize_t size = read(notes, events, sizeof events);
    close(notes);
    const char *names[sizeof events / sizeof(struct inotify_event)];
    size_t count = 0;
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const void *)(events + offset);
        if (!(event->mask & IN_ISDIR)) {
            names[count++] = event->name;
        }
        offset += (ssize_t)(sizeof *event + event->len);
    }
    sort_items(names, count, sizeof *names, compare_names);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(names[i - 1], names[i]) != 0) {
            text = scratch_format("%s%s ", text, names[i]);
        }
    }
    return text;
}
