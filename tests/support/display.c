#include "tests/support/display.h"

#include "tests/support/scratch.h"

#include <signal.h>
#include <stdio.h>

enum {
    WIDTH = 1280,
    HEIGHT = 800,
    PATIENCE_MS = 60000,
    POLL_MS = 20
};

static scratch folder;
static process *server;

int display_start(void **state) {
    (void)state;
    folder = scratch_new();
    server = process_start(
        (command){.arguments = WORDS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                     "-fbdir", folder.path, "-screen", "0",
                                     scratch_format("%dx%dx24", WIDTH, HEIGHT))});
    /* It prints its display's number once it is ready; warnings may come first. */
    do {
        process_expect_line(server, "");
    } while (!strchr(server->out, '\n'));
    return setenv("DISPLAY", scratch_format(":%ld", strtol(server->out, NULL, 10)), 1);
}

int display_stop(void **state) {
    (void)state;
    unsetenv("DISPLAY");
    return process_stop(server, SIGTERM);
}

/* The server keeps its screen in an XWD file, which ends with the pixels. */
static int count_color(uint32_t color) {
    static uint32_t pixels[WIDTH * HEIGHT];
    FILE *file = fopen(scratch_path(folder, "Xvfb_screen0"), "rb");
    require(file, "Xvfb has no screen file");
    bool whole = fseek(file, -(long)sizeof pixels, SEEK_END) == 0 &&
                 fread(pixels, sizeof pixels, 1, file) == 1;
    fclose(file);
    require(whole, "Xvfb's screen file is too short");
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += (pixels[i] & 0xFFFFFF) == color;
    }
    return count;
}

int display_expect_color(process *program, uint32_t color, int least, int most) {
    for (int waited_ms = 0;; waited_ms += POLL_MS) {
        int count = count_color(color);
        if (count >= least && count <= most) {
            return count;
        }
        /* No line matches: this only waits, and notices an exit. */
        process_wait_for_line(program, "\n\n", POLL_MS);
        require(!program->ended, "the program ended with status %d:\n%s", program->status,
                program->err);
        require(waited_ms < PATIENCE_MS, "%d pixels are #%06X; expected %d to %d", count, color,
                least, most);
    }
}
