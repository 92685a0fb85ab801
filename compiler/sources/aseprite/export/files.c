/* Which frames an export's tags mean. Aseprite lists the frames of one file after another, and then
 * their tags, but each tag counts the frames of its own file and does not say which that is. What
 * tells is the frames' names, by default "TITLE (LAYER) #TAG NUMBER.aseprite", and that a file's
 * tags are in order of their first frames. */
#include "compiler/sources/aseprite/export/export.h"

#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <ctype.h>
#include <string.h>

/* ---- Runs of frames ---- */

static bool starts_anew(const export_frame *before, const export_frame *frame) {
    return strcmp(before->stem, frame->stem) != 0 || frame->number < before->number;
}

/* The layer in "hero (hat)", with the title left in `*title`; or NULL. "hero (2)" is a title. */
static const char *cut_layer(kiln_arena *arena, const char **title) {
    const char *open = strstr(*title, " (");
    if (!open || !text_ends_with(open, ")") || open[2 + strspn(open + 2, "0123456789")] == ')') {
        return NULL;
    }
    *title = arena_slice(arena, *title, (size_t)(open - *title));
    return arena_slice(arena, open + 2, strlen(open) - 3);
}

static void add_run(export *self, uint32_t first, uint32_t length) {
    kiln_arena *arena = &self->source.art->arena;
    export_file *last = self->files.count ? &self->files.items[self->files.count - 1] : NULL;
    const char *title = export_frame_at(self, first)->stem;
    const char *layer = cut_layer(arena, &title);
    if (!(last && layer && *last->layers.items[0] && strcmp(last->title, title) == 0 &&
          last->length == length)) {
        last = list_add(arena, &self->files);
        *last = (export_file){.title = title, .first = first, .length = length};
    }
    *list_add(arena, &last->layers) = layer ? layer : "";
}

static void find_runs(export *self) {
    for (uint32_t first = 0, end = 0; first < export_frame_count(self); first = end) {
        do {
            end++;
        } while (end < export_frame_count(self) &&
                 !starts_anew(export_frame_at(self, end - 1), export_frame_at(self, end)));
        add_run(self, first, end - first);
    }
}

static bool has_default_names(const export *self) {
    const char *name = self->frames->name;
    return (text_ends_with(name, ".aseprite") || text_ends_with(name, ".ase")) && !self->split_tags;
}

/* ---- Runs that are files ---- */

static bool fits(const export *self, uint32_t tag, uint32_t file) {
    return self->tags.items[tag].tag.last < self->files.items[file].length;
}

/* The file whose title is the longest start of the name that ends a word, or NULL. */
static const export_file *file_named_in(const kiln_table *titles, const char *name) {
    const export_file *found = NULL;
    for (size_t end = 1; end <= EXPORT_LONGEST_NAME && name[end - 1]; end++) {
        const export_file *file = isalnum((unsigned char)name[end])
                                      ? NULL
                                      : kiln_table_get(titles, kiln_hash(name, end, 0));
        found = file ? file : found;
    }
    return found;
}

/* `--tagname-format '{title}-{tag}'` leaves no doubt. */
static bool assign_by_title(export *self) {
    kiln_table titles = {0};
    for (uint32_t i = 0; i < self->files.count; i++) {
        const export_file *file = &self->files.items[i];
        map_put(&self->source.art->arena, &titles, kiln_hash(file->title, strlen(file->title), 0),
                file);
    }
    for (uint32_t i = 0; i < self->tags.count; i++) {
        export_tag *tag = &self->tags.items[i];
        const export_file *file = file_named_in(&titles, tag->tag.name);
        tag->file = file ? (uint32_t)(file - self->files.items) : 0;
        if (!file || !fits(self, i, tag->file) || (i > 0 && tag->file < tag[-1].file)) {
            return false;
        }
    }
    return titles.count == self->files.count;
}

/* Gives each tag the first file that it can have, or with a `step` of -1 the last. */
static bool assign_in_order(const export *self, int step, bool twins, uint32_t *files) {
    uint32_t count = self->tags.count;
    uint32_t file = step > 0 ? 0 : self->files.count - 1;
    for (uint32_t n = 0; n < count; n++) {
        uint32_t i = step > 0 ? n : count - 1 - n;
        if (n > 0 && !export_follows(self, step > 0 ? i : i + 1, twins)) {
            file += (uint32_t)step;
        }
        while (file < self->files.count && !fits(self, i, file)) {
            file += (uint32_t)step;
        }
        if (file >= self->files.count) {
            return false;
        }
        files[i] = file;
    }
    return true;
}

/* The usual files: each has tags that do not overlap, and the last of them ends with it. Since tags
 * overlap wherever they start again, there is at most one such reading. */
static bool assign_as_usual(export *self) {
    uint32_t file = 0;
    for (uint32_t i = 0; i < self->tags.count; i++) {
        export_tag *tag = &self->tags.items[i];
        bool is_last = i + 1 == self->tags.count || tag[1].tag.first <= tag->tag.last;
        if (file == self->files.count ||
            (is_last && tag->tag.last + 1 != self->files.items[file].length)) {
            return false;
        }
        tag->file = file;
        file += is_last;
    }
    return file == self->files.count;
}

/* Where the order leaves a choice, a guess would often show another file's frames. */
static bool assign_by_order(export *self, bool twins) {
    uint32_t *earliest = arena_new(&self->source.art->arena, uint32_t, self->tags.count);
    uint32_t *latest = arena_new(&self->source.art->arena, uint32_t, self->tags.count);
    if (!assign_in_order(self, 1, twins, earliest) || !assign_in_order(self, -1, twins, latest)) {
        return false;
    }
    for (uint32_t i = 0; i < self->tags.count; i++) {
        export_tag *tag = &self->tags.items[i];
        tag->file = earliest[i];
        if (earliest[i] != latest[i]) {
            json_report_cause(
                tag->node, "whose", CODE_UNSUPPORTED_SOURCE,
                "the export does not say whether the tag \"%s\" is of \"%.99s\" or of "
                "\"%.99s\"\nexport with --tagname-format '{title}-{tag}'",
                tag->tag.name, self->files.items[earliest[i]].title,
                self->files.items[latest[i]].title);
        }
    }
    return true;
}

/* A file's numbers do not carry on from those of the one before. */
static bool counts_on(const export *self) {
    for (uint32_t i = 1; i < self->files.count; i++) {
        const export_file *file = &self->files.items[i];
        long before = export_frame_at(self, file->first - 1)->number;
        if (before >= 0 && export_frame_at(self, file->first)->number == before + 1 &&
            file->length > 1) {
            return true;
        }
    }
    return false;
}

static bool assign_to_files(export *self) {
    if (counts_on(self)) {
        return false;
    }
    return assign_by_title(self) || assign_as_usual(self) || assign_by_order(self, false) ||
           assign_by_order(self, true);
}

/* ---- Deciding ---- */

static void make_one_file(export *self) {
    export_file *file = self->files.items;
    self->files.count = file->layers.count = 1;
    file->length = export_frame_count(self);
    for (uint32_t i = 0; i < self->tags.count; i++) {
        self->tags.items[i].file = 0;
    }
}

/* "Ignore Empty" skips frames and leaves the tags as they were. Only the numbers show that. They
 * may start again with a file, a layer or a tag. */
static void check_numbering(const export *self) {
    bool *starts = arena_new(&self->source.art->arena, bool, export_frame_count(self));
    for (uint32_t i = 0; i < self->files.count; i++) {
        const export_file *file = &self->files.items[i];
        for (uint32_t layer = 0; layer < file->layers.count; layer++) {
            starts[file->first + layer * file->length] = true;
        }
    }
    for (uint32_t i = 0; i < self->tags.count; i++) {
        const export_tag *tag = &self->tags.items[i];
        const export_file *file = &self->files.items[tag->file];
        if (tag->tag.last < file->length) {
            starts[file->first + tag->tag.first] = true;
        }
    }
    for (uint32_t i = 1; i < export_frame_count(self); i++) {
        long before = export_frame_at(self, i - 1)->number;
        long number = export_frame_at(self, i)->number;
        bool restarts = number <= before && (starts[i] || number == before);
        if (before >= 0 && number >= 0 && number != before + 1 && !restarts) {
            json_report(export_frame_at(self, i)->node, CODE_SOURCE_MISMATCH,
                        "frame %ld follows frame %ld, so the tags may point at the wrong frames\n"
                        "export all frames, without \"Ignore Empty\"",
                        number, before);
            return;
        }
    }
}

/* Tags that start again, or that are named in frames elsewhere, are a sign of several files. */
static void check_order(const export *self) {
    uint32_t i = 1;
    while (i < self->tags.count && export_follows(self, i, true)) {
        i++;
    }
    if (i < self->tags.count || self->regrouped) {
        json_report(self->tags.items->node->parent, CODE_SOURCE_MISMATCH,
                    "these tags may be of several files, but the frames' names do not show where "
                    "each starts, so they all count from the first frame\n"
                    "export with the default --filename-format");
    }
}

/* The runs may be files, or tags, or only the whim of a format. Returns whether they are tags. */
static bool interpret_runs(export *self) {
    if (has_default_names(self) && assign_to_files(self)) {
        return false;
    }
    uint32_t named = export_move_to_runs(self);
    if (named < self->tags.count) {
        if (named == 0 && !self->split_tags && assign_to_files(self)) {
            return false;
        }
        check_order(self);
    }
    make_one_file(self);
    return named == self->tags.count;
}

void export_find_files(export *self) {
    if (self->pieces == 0) {
        return;
    }
    self->split_tags = strstr(self->frames->name, " #") != NULL;
    find_runs(self);
    bool by_name = (self->files.count > 1 || self->split_tags) && interpret_runs(self);
    if (self->tags.count > 0 && !by_name) {
        check_numbering(self);
    }
}
