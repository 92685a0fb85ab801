/* Text to lay out. Its first two bytes give the options. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/typeset.h"

enum {
    MOST_BYTES = 512 /* since checking every caret takes quadratic time */
};

static const char graphics[] = "examples/text/graphics";
static kiln_catalogue *catalogue;
static kiln_shaper *shaper;

static bool run(char *bytes, size_t size) {
    kiln_error error;
    if (!catalogue) {
        const kiln_catalogue_options file = {.path =
                                                 sample_bake(graphics, scratch_new(), "a.kcat")};
        assert_ok(catalogue = kiln_catalogue_open(&file, &error), error);
        assert_ok(shaper = kiln_shaper_create(NULL, &error), error);
    }
    if (size < 2 || size > MOST_BYTES) {
        return false;
    }
    unsigned choices = (uint8_t)bytes[1];
    const kiln_paragraph_options options = {
        .text = bytes + 2,
        .catalogue = catalogue,
        .font_id = kiln_id_of("talk:speech"),
        .width = (uint8_t)bytes[0],
        .shaper = choices % 4 ? shaper : NULL,
        .direction = (kiln_text_direction)(choices / 4 % 3),
        .align = (kiln_text_align)(choices / 12 % 3),
        .max_lines = choices / 36,
    };
    kiln_paragraph *paragraph = kiln_paragraph_create(&options, &error);
    assert_ok(paragraph, error);
    typeset_check(paragraph, &options);
    kiln_paragraph_destroy(paragraph);
    return true;
}

static void write_seeds(scratch folder) {
    static const char *const names[] = {"en.txt", "ar.txt", "hi.txt", "ja.txt"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *words =
            scratch_read((scratch){graphics}, scratch_format("words/%s", names[i]), NULL);
        scratch_write(folder, names[i], scratch_format("z\x01%s", words));
    }
}

const fuzz_target fuzz_text = {"text", run, write_seeds, NULL};
