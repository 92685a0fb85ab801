#include "compiler/support/pattern.h"

#include "compiler/support/text.h"

#include <string.h>

bool pattern_has_wildcard(const char *pattern) {
    return strpbrk(pattern, "*?") != NULL;
}

size_t pattern_fixed_length(const char *pattern) {
    size_t length = strcspn(pattern, "*?");
    while (length > 0 && pattern[length - 1] != '/') {
        length--;
    }
    return length;
}

static bool ends_part(char letter) {
    return letter == '/' || letter == '\0';
}

static const char *next_part(const char *path) {
    path += strcspn(path, "/");
    return path + (*path == '/');
}

static const char *next_character(const char *text) {
    do {
        text++;
    } while (utf8_continues(*text));
    return text;
}

static bool is_any_parts(const char *pattern) {
    return pattern[0] == '*' && pattern[1] == '*' && ends_part(pattern[2]);
}

/* Here and below, only the last wildcard is ever tried again, so the time is at most quadratic. */
static bool part_matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *resume = NULL;
    while (!ends_part(*name)) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = resume = next_character(resume);
        } else {
            return false;
        }
    }
    return ends_part(pattern[strspn(pattern, "*")]);
}

bool pattern_matches(const char *pattern, const char *path) {
    const char *after_stars = NULL;
    const char *resume = NULL;
    while (*path) {
        if (is_any_parts(pattern)) {
            after_stars = pattern = next_part(pattern);
            resume = path;
        } else if (*pattern && part_matches(pattern, path)) {
            pattern = next_part(pattern);
            path = next_part(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = resume = next_part(resume);
        } else {
            return false;
        }
    }
    while (is_any_parts(pattern)) {
        pattern = next_part(pattern);
    }
    return *pattern == '\0';
}

bool pattern_reaches_into(const char *pattern, const char *folder) {
    while (*folder && *pattern && !is_any_parts(pattern)) {
        if (!part_matches(pattern, folder)) {
            return false;
        }
        pattern = next_part(pattern);
        folder = next_part(folder);
    }
    return *pattern != '\0';
}
