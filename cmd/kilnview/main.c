#include "cmd/kilnview/viewer.h"

#include <kiln/gl.h>

#include <ctype.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>

static const char help[] =
    "Browses Kiln catalogues in a window, or draws one cell with no display.\n"
    "\n"
    "Usage: kilnview FILE... [--watch] [--scale N]\n"
    "       kilnview FILE... --headless --asset ID [--cell N] [--material ID]\n"
    "                --screenshot OUT.png [--watch]\n"
    "\n"
    "Later files are layered over earlier ones. The window lists its own keys.\n"
    "\n"
    "Options:\n"
    "  --watch               reload when a file changes; headless, redraw the screenshot and\n"
    "                        print \"generation N\" or \"rejected: REASON\" until interrupted\n"
    "  --scale N             enlarge the window 1 to 4 times; by default as the display asks\n"
    "  --headless            draw one cell, unscaled and unblended, with no display\n"
    "  --asset ID            a sprite, a tileset, or an image's path such as graphics/hero.png\n"
    "  --cell N              which of its cells; 0 by default\n"
    "  --material ID         in place of the asset's own, or of the built-in one\n"
    "  --screenshot OUT.png  where the picture goes\n"
    "  -h, --help\n"
    "  --version\n"
    "\n"
    "Examples:\n"
    "  # Browse a game with a mod over it, and follow what manifestc watch builds.\n"
    "  kilnview game.kcat mod.kcat --watch\n"
    "\n"
    "  # Save the hero's fourth cell, as the material fx:flash draws it.\n"
    "  kilnview game.kcat --headless --asset world:hero --cell 3 --material fx:flash \\\n"
    "      --screenshot hero.png\n";

static _Noreturn void refuse(const char *cause, const char *word) {
    fputs("kilnview: error: ", stderr);
    viewer_print(stderr, cause, word);
    fputs("Try 'kilnview --help'.\n", stderr);
    exit(2);
}

static _Noreturn void answer(const char *text) {
    exit(fputs(text, stdout) < 0 || fflush(stdout) != 0);
}

static uint32_t parse_cell(const char *text) {
    char *end;
    unsigned long long cell = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || cell > UINT32_MAX) {
        refuse("--cell takes a whole number from 0, and found ", text);
    }
    return (uint32_t)cell;
}

static uint32_t parse_scale(const char *text) {
    if (text[0] < '1' || text[0] > '4' || text[1]) {
        refuse("--scale takes 1, 2, 3 or 4, and found ", text);
    }
    return (uint32_t)(text[0] - '0');
}

/* `headless_only` names a given option that needs --headless, or is NULL. */
static void check_mode(const viewer *given, const char *headless_only) {
    if (headless_only && !given->headless) {
        refuse("--headless is needed for --", headless_only);
    }
    if (given->headless && given->scale) {
        refuse("--scale is for the window; --headless draws one texel to a pixel", "");
    }
    if (given->headless && !(given->asset.hash && given->screenshot)) {
        refuse("--headless needs ", given->asset.hash ? "--screenshot OUT.png" : "--asset ID");
    }
}

/* Leaves optind at the first file. */
static viewer parse_options(int count, char **words) {
    enum {
        WATCH = 256,
        HEADLESS,
        VERSION,
        SCALE,
        ASSET,
        CELL,
        MATERIAL,
        SCREENSHOT
    };
    static const struct option known[] = {
        {"watch", no_argument, NULL, WATCH},
        {"scale", required_argument, NULL, SCALE},
        {"headless", no_argument, NULL, HEADLESS},
        {"asset", required_argument, NULL, ASSET},
        {"cell", required_argument, NULL, CELL},
        {"material", required_argument, NULL, MATERIAL},
        {"screenshot", required_argument, NULL, SCREENSHOT},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, VERSION},
        {0},
    };
    viewer given = {0};
    const char *headless_only = NULL;
    for (int option, row; (option = getopt_long(count, words, ":h", known, &row)) != -1;) {
        if (option >= ASSET) {
            headless_only = known[row].name;
            if (!*optarg) {
                refuse("an empty value was given for --", known[row].name);
            }
        }
        switch (option) {
        case WATCH:
            given.watch = true;
            break;
        case SCALE:
            given.scale = parse_scale(optarg);
            break;
        case HEADLESS:
            given.headless = true;
            break;
        case ASSET:
            given.asset = kiln_id_of(optarg);
            break;
        case CELL:
            given.cell = parse_cell(optarg);
            break;
        case MATERIAL:
            given.material = kiln_id_of(optarg);
            break;
        case SCREENSHOT:
            given.screenshot = optarg;
            break;
        case 'h':
            answer(help);
        case VERSION:
            answer("kilnview " KILN_VERSION "\n");
        case ':':
            refuse("a value is missing after ", words[optind - 1]);
        default:
            refuse("unknown option ", optopt > 0 && optopt < WATCH ? (char[]){'-', (char)optopt, 0}
                                                                   : words[optind - 1]);
        }
    }
    check_mode(&given, headless_only);
    if (optind == count) {
        refuse("give at least one catalogue FILE", "");
    }
    return given;
}

static bool run(viewer *self, char **files, uint32_t count, kiln_error *error) {
    self->layers = calloc(count, sizeof *self->layers);
    if (!self->layers) {
        return host_fail(error, KILN_ERROR_MEMORY, "out of memory");
    }
    for (; self->layer_count < count; self->layer_count++) {
        self->layers[self->layer_count].path = files[self->layer_count];
    }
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

int main(int count, char **words) {
    viewer self = parse_options(count, words);
    if (self.watch || !self.headless) {
        host_stop_on_signals();
    }
    /* A reader that has gone is a failed write like any other. */
    signal(SIGPIPE, SIG_IGN);
    kiln_error error;
    bool done = run(&self, words + optind, (uint32_t)(count - optind), &error);
    if (!done) {
        viewer_print(stderr, "kilnview: error: ", error.message);
    }
    kiln_frame_destroy(self.frame);
    kiln_device_destroy(self.device);
    host_close(self.host);
    free(self.layers);
    return done ? 0 : 1;
}
