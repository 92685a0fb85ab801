#include "tests/fuzz/fuzz.h"

#include "compiler/output/diagnostics.h"

#include <fcntl.h>
#include <unistd.h>

const fuzz_target *const fuzz_targets[] = {
    &fuzz_catalogue, &fuzz_small,    &fuzz_manifests, &fuzz_includes, &fuzz_conversion,
    &fuzz_importers, &fuzz_aseprite, &fuzz_maps,      &fuzz_text,     NULL};

bool fuzz_run(const fuzz_target *target, const void *bytes, size_t size) {
    char *copy = memcpy(must(malloc(size + 1)), bytes, size);
    copy[size] = '\0';
    bool accepted = target->run(copy, size);
    free(copy);
    return accepted;
}

const char *fuzz_next_part(char **rest, size_t *size, const char *end) {
    char *part = *rest;
    char *mark = memmem(part, end - part, FUZZ_SEPARATOR, strlen(FUZZ_SEPARATOR));
    *size = (mark ? mark : end) - part;
    part[*size] = '\0';
    *rest = mark ? mark + strlen(FUZZ_SEPARATOR) : part + *size;
    return part;
}

void fuzz_write(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    require(file >= 0 && write(file, bytes, size) == (ssize_t)size && !ftruncate(file, size),
            "cannot write %s", path);
    close(file);
}

FILE *fuzz_nowhere(void) {
    static FILE *stream;
    stream = stream ? stream : must(fopen("/dev/null", "w"));
    return stream;
}

void fuzz_check_report(report *report, size_t choice) {
    diagnostics list = report_finish(report);
    for (uint32_t i = 0; i < list.count; i++) {
        const diagnostic *item = &list.items[i];
        require(item->message[0] && item->file && item->code != CODE_WRITE_FAILED, "%s",
                item->message);
    }
    report_print(list, choice % report_format_names.count, "fuzz", fuzz_nowhere());
}
