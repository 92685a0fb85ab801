/* Laying out ten pages of text as one paragraph, against ten times one page. Where time grows
 * linearly, the ratio is near 1. */
#include "bench/support/bench.h"
#include "compiler/support/memory.h"

#include <kiln/shaping.h>

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_CHARACTERS = 3000,
    PAGES = 10,
    ROUNDS = 15,
};

typedef struct job {
    kiln_paragraph_options options;
    kiln_paragraph *paragraph;
    int times;
} job;

static void lay_out(void *user) {
    job *self = user;
    kiln_error error;
    for (int i = 0; i < self->times; i++) {
        if (!kiln_paragraph_set(self->paragraph, &self->options, &error)) {
            bench_fail("%s", error.message);
        }
    }
}

static char *fill_pages(const char *phrase, size_t pages) {
    size_t length = strlen(phrase), characters = 1;
    for (size_t i = 1; i < length; i++) {
        characters += (phrase[i] & 0xC0) != 0x80;
    }
    size_t count = PAGE_CHARACTERS / characters * pages;
    char *text = must(calloc(count * length + 1, 1));
    for (size_t i = 0; i < count * length; i++) {
        text[i] = phrase[i % length];
    }
    return text;
}

static void race(const char *name, const char *phrase, kiln_paragraph_options options) {
    char *long_text = fill_pages(phrase, PAGES), *page = fill_pages(phrase, 1);
    options.text = page;
    kiln_error error;
    kiln_paragraph *paragraph = kiln_paragraph_create(&options, &error);
    if (!paragraph) {
        bench_fail("%s", error.message);
    }
    job whole = {options, paragraph, 1}, parts = {options, paragraph, PAGES};
    whole.options.text = long_text;
    contender contenders[] = {{lay_out, .user = &whole}, {lay_out, .user = &parts}};
    bench_race(contenders, 2, ROUNDS);
    bench_report(name, &contenders[0], &contenders[1]);
    kiln_paragraph_destroy(paragraph);
    free(long_text);
    free(page);
}

int main(void) {
    static const char *const phrases[][2] = {
        {"text_english", "The fire burned all night, and the kiln is finally cool. "},
        {"text_arabic", "اشتعلت النار طوال الليل، وقد برد الفرن أخيرًا. "},
        {"text_hindi", "आग रात भर जलती रही, और भट्ठी ठंडी हो गई है। "},
        {"text_japanese", "火は一晩中燃えて、窯がやっと冷めたよ。"},
        {"text_no_spaces", "office"},
        {"text_directions", "a \u0644 1 (b) [\u0644] "},
        {"text_isolates", "\u0644 \xE2\x81\xA8"
                          "a\xE2\x81\xA9 "},
        {"text_brackets", "()"},
        {"text_invisible", "\u200B"},
        {"text_marks", "\u064B"},
    };
    const char *path = BUILD_DIR "/bench/text.kcat";
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    bench_run((const char *[]){manifestc, "build", "examples/text", "-o", path, NULL});
    kiln_error error;
    kiln_paragraph_options options = {
        .catalogue = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error),
        .font_id = kiln_id_of("talk:speech"),
        .width = 600,
    };
    race("text_plain", phrases[0][1], options);
    options.shaper = must(kiln_shaper_create(NULL, &error));
    for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++) {
        options.direction =
            strcmp(phrases[i][1], "()") ? KILN_TEXT_AUTO_DIRECTION : KILN_TEXT_RIGHT_TO_LEFT;
        race(phrases[i][0], phrases[i][1], options);
    }
    kiln_shaper_destroy(options.shaper);
    kiln_release(options.catalogue);
}
