#include "tests/support/scratch.h"

#include "compiler/image/png.h"
#include "compiler/support/memory.h"
#include "tests/support/test.h"

#include <errno.h>
#include <ftw.h>
#include <stb_image.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define require_call(succeeded, path) require(succeeded, "%s: %s", path, strerror(errno))

static kiln_arena memory;
static char *top; /* holds every scratch folder of this process */
static pid_t owner;

void *scratch_allocate(size_t size) {
    return arena_allocate(&memory, size, 1);
}

static char *format_list(const char *format, va_list arguments) {
    char *text;
    require(vasprintf(&text, format, arguments) >= 0, "out of memory");
    char *kept = arena_text(&memory, text);
    free(text);
    return kept;
}

char *scratch_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *json_quotes(const char *text) {
    char *copy = arena_text(&memory, text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static bool remove_tree(const char *path) {
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}

static void remove_top(void) {
    if (getpid() == owner) {
        remove_tree(top);
    }
}

scratch scratch_new(void) {
    if (!top) {
        top = scratch_format("%s/kiln-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        require_call(mkdtemp(top), top);
        owner = getpid();
        atexit(remove_top);
    }
    char *path = scratch_format("%s/XXXXXX", top);
    require_call(mkdtemp(path), path);
    return (scratch){path};
}

const char *scratch_path(scratch folder, const char *name) {
    return scratch_format("%s/%s", folder.path, name);
}

static const char *path_with_parents(scratch folder, const char *name) {
    char *path = scratch_format("%s/%s", folder.path, name);
    for (char *slash = path + strlen(folder.path); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        require_call(mkdir(path, 0777) == 0 || errno == EEXIST, path);
        *slash = '/';
    }
    return path;
}

bool scratch_exists(scratch folder, const char *name) {
    return access(scratch_path(folder, name), F_OK) == 0;
}

void scratch_make_folder(scratch folder, const char *name) {
    path_with_parents(folder, scratch_format("%s/", name));
}

void scratch_remove(scratch folder, const char *name) {
    require_call(remove_tree(scratch_path(folder, name)), name);
}

void scratch_rename(scratch folder, const char *from, const char *to) {
    require_call(rename(scratch_path(folder, from), path_with_parents(folder, to)) == 0, from);
}

void scratch_write_bytes(scratch folder, const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(path_with_parents(folder, name), "wbe");
    require_call(file, name);
    require_call(size == 0 || fwrite(bytes, size, 1, file) == 1, name);
    require_call(fclose(file) == 0, name);
}

void scratch_write(scratch folder, const char *name, const char *text) {
    scratch_write_bytes(folder, name, text, strlen(text));
}

void scratch_write_json(scratch folder, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    scratch_write(folder, name, json_quotes(text));
}

void scratch_write_png(scratch folder, const char *name, int width, int height,
                       const void *pixels) {
    kiln_buffer png = {0};
    png_encode(pixels, (uint32_t)width, (uint32_t)height, &png);
    scratch_write_bytes(folder, name, png.data, png.size);
    kiln_buffer_free(&png, &(kiln_allocator){0});
}

void scratch_write_solid_png(scratch folder, const char *name, int width, int height,
                             uint32_t color) {
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = must(malloc(size));
    for (size_t i = 0; i < size; i++) {
        pixels[i] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    }
    scratch_write_png(folder, name, width, height, pixels);
    free(pixels);
}

char *scratch_read(scratch folder, const char *name, size_t *size) {
    FILE *file = fopen(scratch_path(folder, name), "rbe");
    struct stat status;
    require_call(file && fstat(fileno(file), &status) == 0, name);
    char *bytes = scratch_allocate((size_t)status.st_size + 1);
    size_t count = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    if (size) {
        *size = count;
    }
    return bytes;
}

uint8_t *scratch_read_png(scratch folder, const char *name, int *width, int *height) {
    uint8_t *pixels = stbi_load(scratch_path(folder, name), width, height, NULL, 4);
    require(pixels, "%s: %s", name, stbi_failure_reason());
    size_t size = (size_t)*width * (size_t)*height * 4;
    uint8_t *kept = memcpy(scratch_allocate(size), pixels, size);
    stbi_image_free(pixels);
    return kept;
}
