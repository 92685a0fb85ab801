#include "tests/docs/page.h"

#include <ctype.h>
#include <stdio.h>

char *next_line(const char **text) {
    if (!**text) {
        return NULL;
    }
    const char *start = *text;
    const char *end = strchrnul(start, '\n');
    *text = end + (*end == '\n');
    return scratch_format("%.*s", (int)(end - start), start);
}

bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *anchor_of(const char *heading) {
    char *anchor = scratch_allocate(strlen(heading) + 1);
    for (char *end = anchor; *heading; heading++) {
        if (isalnum((unsigned char)*heading) || strchr(" -_", *heading)) {
            *end++ = (char)(*heading == ' ' ? '-' : tolower(*heading));
        }
    }
    return anchor;
}

page page_read(const char *path) {
    page result = {.prose = "", .anchors = ""};
    const block **link = &result.blocks;
    const char *heading = "";
    size_t prose_start = 0;
    block *open = NULL;
    const char *rest = scratch_read((scratch){"."}, path, NULL);
    int number = 1;
    for (const char *line; (line = next_line(&rest)); number++) {
        if (open && begins(line, "```")) {
            open = NULL;
        } else if (open) {
            open->text = scratch_format("%s%s\n", open->text, line);
        } else if (begins(line, "```")) {
            *link = open = scratch_allocate(sizeof *open);
            *open = (block){scratch_format("%s:%d", path, number), heading,
                            result.prose + prose_start, .text = ""};
            sscanf(line, "```%15s %127s above:%63s", open->language, open->file, open->above);
            link = &open->next;
            prose_start = strlen(result.prose);
        } else {
            result.prose = scratch_format("%s%s\n", result.prose, line);
            if (*line == '#') {
                heading = line + strspn(line, "# ");
                result.anchors = scratch_format("%s#%s\n", result.anchors, anchor_of(heading));
            }
        }
    }
    require(!open, "%s: the block never ends", open->place);
    return result;
}

const char *const *page_paths(void) {
    const char *listing = run_program("sh", "-c", "ls README.md docs/*.md")->out;
    const char **paths = scratch_allocate(strlen(listing) * sizeof *paths);
    for (const char **path = paths; *listing; path++) {
        *path = next_line(&listing);
    }
    return paths;
}

const char *documented_block(const char *name, const char *language) {
    const block *found = page_read(scratch_format("docs/%s", name)).blocks;
    while (found && strcmp(found->language, language) != 0) {
        found = found->next;
    }
    require(found, "docs/%s has no %s block", name, language);
    return found->text;
}
