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
static const uint32_t *read_screen(void) {
    static uint32_t pixels[WIDTH * HEIGHT];
    FILE *file = fopen(scratch_path(folder, "Xvfb_screen0"), "rb");
    require(file, "Xvfb has no screen file");
    bool whole = fseek(file, -(long)sizeof pixels, SEEK_END) == 0 &&
                 fread(pixels, sizeof pixels, 1, file) == 1;
    fclose(file);
    require(whole, "Xvfb's screen file is too short");
    return pixels;
}

static int count_color(uint32_t color) {
    const uint32_t *pixels = read_screen();
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += (pixels[i] & 0xFFFFFF) == color;
    }
    return count;
}

/* False once patience has run out. */
static bool wait_a_moment(process *program, int *waited_ms) {
    /* No line matches: this only waits, and notices an exit. */
    process_wait_for_line(program, "\n\n", POLL_MS);
    require(!program->ended, "the program ended with status %d:\n%s", program->status,
            program->err);
    return (*waited_ms += POLL_MS) < PATIENCE_MS;
}

int display_expect_color(process *program, uint32_t color, int least, int most) {
    for (int waited_ms = 0;;) {
        int count = count_color(color);
        if (count >= least && count <= most) {
            return count;
        }
        require(wait_a_moment(program, &waited_ms), "%d pixels are #%06X; expected %d to %d", count,
                color, least, most);
    }
}

static int count_differences(const uint8_t *picture, int width, int height) {
    const uint32_t *pixels = read_screen();
    int count = 0;
    for (int i = 0; i < width * height; i++) {
        uint32_t shown = pixels[i / width * WIDTH + i % width];
        bool differs = false;
        for (int channel = 0; channel < 3; channel++) {
            differs |= abs((uint8_t)(shown >> (16 - 8 * channel)) - picture[i * 4 + channel]) > 1;
        }
        count += differs;
    }
    return count;
}

void display_expect_picture(process *program, const char *path, int most) {
    int width;
    int height;
    const uint8_t *picture =
        scratch_read_png((scratch){path[0] == '/' ? "" : "."}, path, &width, &height);
    require(width <= WIDTH && height <= HEIGHT, "%s is larger than the screen", path);
    for (int count, waited_ms = 0; (count = count_differences(picture, width, height)) > most;) {
        require(wait_a_moment(program, &waited_ms), "%d pixels differ from %s", count, path);
    }
}

void display_expect_window(process *program) {
    display_expect_color(program, 0, 0, WIDTH * HEIGHT - 1);
}

void display_expect_no_window(void) {
    display_expect_color(server, 0, WIDTH * HEIGHT, WIDTH * HEIGHT);
}
