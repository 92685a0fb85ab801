/* The commands that read catalogues. */
#include "cmd/manifestc/commands.h"

#include "cmd/common/writing.h"
#include "compiler/image/png.h"
#include "compiler/inspect/describe.h"
#include "compiler/inspect/diff.h"
#include "compiler/inspect/overview.h"
#include "compiler/kinds/atlas/extract.h"
#include "compiler/support/amount.h"
#include "compiler/support/text.h"

static const option_spec json_option = {
    .name = "json",
    .help = "print everything, as JSON",
};
static const option_spec picture_option = {
    .name = "output",
    .letter = 'o',
    .value = "OUT.png",
    .is_path = true,
    .required = true,
    .help = "the PNG file to write",
};

/* Prints why it fails. */
static kiln_catalogue *open_operand(const invocation *call, int position) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = call->operands[position]}, &error);
    if (!catalogue) {
        fail(call, "%s", error.message);
    }
    return catalogue;
}

static exit_status run_verify(invocation *call) {
    kiln_catalogue *catalogue = open_operand(call, 0);
    if (!catalogue) {
        return STATUS_FAILED;
    }
    kiln_error error;
    bool whole = kiln_catalogue_verify(catalogue, &error);
    if (whole) {
        printf("%s is whole: %s\n", text_printable(&call->arena, call->operands[0]),
               overview_of_assets(&call->arena, kiln_catalogue_get_contents(catalogue)));
    }
    kiln_release(catalogue);
    return whole ? STATUS_DONE : fail(call, "%s", error.message);
}

static exit_status run_inspect(invocation *call) {
    kiln_catalogue *catalogue = open_operand(call, 0);
    if (!catalogue) {
        return STATUS_FAILED;
    }
    if (option_given(call, &json_option)) {
        describe_catalogue(catalogue, stdout);
    } else {
        overview_print(catalogue, stdout);
    }
    kiln_release(catalogue);
    return STATUS_DONE;
}

static exit_status run_extract(invocation *call) {
    const char *output = option_text(call, &picture_option);
    if (!may_write_picture(call, output, 1)) {
        return STATUS_FAILED;
    }
    kiln_catalogue *catalogue = open_operand(call, 0);
    if (!catalogue) {
        return STATUS_FAILED;
    }
    kiln_error error;
    bitmap picture = {0};
    exit_status status = STATUS_DONE;
    if (!extract_named(catalogue, call->operands[1], &picture, &error) ||
        !png_save(output, picture.pixels, picture.width, picture.height, &error)) {
        status = fail(call, "%s", error.message);
    }
    bitmap_free(&picture);
    kiln_release(catalogue);
    return status;
}

static exit_status print_diff(invocation *call, const kiln_catalogue *before,
                              const kiln_catalogue *after) {
    kiln_error error;
    bool equal = false;
    if (!diff_print(before, after, option_given(call, &json_option), stdout, &equal, &error)) {
        return fail(call, "%s", error.message);
    }
    return equal ? STATUS_DONE : STATUS_FAILED;
}

static exit_status run_diff(invocation *call) {
    kiln_catalogue *before = open_operand(call, 0);
    kiln_catalogue *after = open_operand(call, 1);
    exit_status status = before && after ? print_diff(call, before, after) : STATUS_FAILED;
    kiln_release(before);
    kiln_release(after);
    return status;
}

const command_spec verify_command = {
    .name = "verify",
    .operands = "FILE",
    .summary = "check every byte of a catalogue",
    .details = "Checks every byte of a catalogue, and decodes each image. The status is 1 if a\n"
               "byte is changed or missing.\n",
    .examples = {{"Check a download", "game.kcat"}},
    .run = run_verify,
};

const command_spec inspect_command = {
    .name = "inspect",
    .operands = "FILE",
    .summary = "list a catalogue's assets, and where its bytes go",
    .details = "Lists a catalogue's assets, the materials whose draws do not merge, and where the\n"
               "bytes go.\n",
    .options = {&json_option},
    .examples = {{"See what makes it large", "game.kcat"},
                 {"List the sprites' IDs", "game.kcat --json | jq -r '.sprites[].id'"}},
    .run = run_inspect,
};

const command_spec extract_command = {
    .name = "extract",
    .operands = "FILE IMAGE",
    .summary = "write one of a catalogue's images as a PNG",
    .details = "Writes one of a catalogue's images as a PNG. IMAGE is its path from the ROOT that\n"
               "was baked, as `inspect` lists it, or a sprite's or tileset's ID.\n",
    .options = {&picture_option, &force_option},
    .examples = {{"Get an image back", "game.kcat graphics/textures/hero.png -o hero.png"},
                 {"See a sprite's frames", "game.kcat game:hero -o frames.png"}},
    .run = run_extract,
};

const command_spec diff_command = {
    .name = "diff",
    .operands = "FILE FILE",
    .summary = "say which assets were added, removed or changed, and how",
    .details = "Says which assets the second catalogue adds, removes or changes, and how. The\n"
               "status is 0 if the assets are equal, however they are compressed, and 1 if not.\n",
    .options = {&json_option},
    .examples = {{"See what a branch changes", "main.kcat branch.kcat"}},
    .run = run_diff,
};
