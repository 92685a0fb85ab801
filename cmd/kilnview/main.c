#include "cmd/common/writing.h"
#include "cmd/kilnview/viewer.h"
#include "compiler/os/process.h"

#include <kiln/gl.h>

static const option_spec watch_option = {
    .name = "watch",
    .help = "reload when a file changes",
};
static const option_spec scale_option = {
    .name = "scale",
    .value = "N",
    .least = 1,
    .most = 4,
    .help = "enlarge the window 1 to 4 times; by default as the display asks",
};
static const option_spec headless_option = {
    .name = "headless",
    .help = "draw one cell, a whole map or some text, unscaled, with no display",
};
static const option_spec asset_option = {
    .name = "asset",
    .value = "ID",
    .help = "a sprite, tileset, map or font, or an image's path such as graphics/hero.png",
};
static const option_spec cell_option = {
    .name = "cell",
    .value = "N",
    .most = UINT32_MAX,
    .help = "which of its cells; 0 by default",
};
static const option_spec material_option = {
    .name = "material",
    .value = "ID",
    .help = "in place of the asset's own, or of the built-in one",
};
static const option_spec text_option = {
    .name = "text",
    .value = "TEXT",
    .help = "what a font writes, in place of its specimen",
};
static const option_spec width_option = {
    .name = "width",
    .value = "N",
    .least = 1,
    .most = 1 << 20,
    .help = "wrap that text to so many pixels",
};
static const option_spec screenshot_option = {
    .name = "screenshot",
    .value = "OUT.png",
    .is_path = true,
    .help = "where the picture goes",
};

#define HEADLESS_OPTIONS                                                                           \
    &asset_option, &cell_option, &material_option, &text_option, &width_option,                    \
        &screenshot_option, &force_option

static exit_status check_mode(const invocation *call, const viewer *self) {
    static const option_spec *const headless_only[] = {HEADLESS_OPTIONS, NULL};
    for (const option_spec *const *option = headless_only; *option && !self->headless; option++) {
        if (option_given(call, *option)) {
            return fail_usage(call, "--headless is needed for --%s", (*option)->name);
        }
    }
    if (self->headless && self->scale) {
        return fail_usage(call, "--scale is for the window; --headless draws one texel to a pixel");
    }
    if (self->headless && !(self->asset.hash && self->screenshot)) {
        return fail_usage(call, "--headless needs %s",
                          self->asset.hash ? "--screenshot OUT.png" : "--asset ID");
    }
    return STATUS_DONE;
}

static bool open_and_run(viewer *self, kiln_error *error) {
    /* Headless drawing goes to a target, so the screen's size is of no account. */
    uint32_t scale = self->scale ? self->scale : 1;
    const host_options options = {
        .headless = self->headless,
        .size = self->headless ? (host_size){1, 1} : (host_size){1200 * scale, 720 * scale},
        .scaled = !self->scale,
        .title = "kilnview",
    };
    self->host = host_open(&options, error);
    if (!self->host) {
        return false;
    }
    self->device =
        kiln_gl_device_create(&(kiln_gl_options){.get_proc_address = host_get_proc_address}, error);
    self->frame = self->device ? kiln_frame_create(self->device, error) : NULL;
    return self->frame && (self->headless ? run_headless : run_window)(self, error);
}

static exit_status run_viewer(invocation *call) {
    viewer self = {
        .call = call,
        .watch = option_given(call, &watch_option),
        .headless = option_given(call, &headless_option),
        .scale = option_number(call, &scale_option),
        .asset = kiln_id_of(option_text(call, &asset_option)),
        .cell = option_number(call, &cell_option),
        .material = kiln_id_of(option_text(call, &material_option)),
        .text = option_text(call, &text_option),
        .width = option_number(call, &width_option),
        .screenshot = option_text(call, &screenshot_option),
    };
    if (check_mode(call, &self) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    if (self.headless && !may_write_picture(call, self.screenshot, call->operand_count)) {
        return STATUS_FAILED;
    }
    if (self.watch || !self.headless) {
        host_stop_on_signals();
    }
    process_survive_closed_pipe();
    kiln_error error;
    bool done = open_and_run(&self, &error);
    kiln_frame_destroy(self.frame);
    kiln_device_destroy(self.device);
    host_close(self.host);
    return done ? STATUS_DONE : fail(call, "%s", error.message);
}

static const command_spec command = {
    .operands = "FILE...",
    .details =
        "Later files are layered over earlier ones. The window lists its own keys.\n"
        "--headless needs --asset and --screenshot. With --watch it then redraws the\n"
        "screenshot, and prints \"generation N\" or \"rejected: REASON\", until interrupted.\n",
    .options = {&watch_option, &scale_option, &headless_option, HEADLESS_OPTIONS},
    .examples = {{"Browse a game with a mod over it, and follow what manifestc watch builds",
                  "game.kcat mod.kcat --watch"},
                 {"Save the hero's fourth cell",
                  "game.kcat --headless --asset world:hero --cell 3 --screenshot hero.png"}},
    .run = run_viewer,
};

static const program_spec program = {
    .name = "kilnview",
    .summary = "Browses Kiln catalogues in a window, or draws one asset with no display.",
    .commands = (const command_spec *const[]){&command, NULL},
};

int main(int argc, char **argv) {
    return program_main(&program, argc, argv);
}
