#include "compiler/cache/evidence.h"

#include "compiler/cache/stamp.h"
#include "compiler/os/location.h"
#include "runtime/base/hash.h"

typedef enum question {
    ASK_STATUS,
    ASK_LISTING,
    ASK_LOCATION,
    ASK_LINK,
    ASK_CONTENTS,
} question;

/* ---- Answers, as hashes ---- */

/* A folder's times move with entries that do not matter, such as the cache's own file. */
static uint64_t answer_of_status(const file_status *status, kiln_code failure) {
    const uint64_t facts[] = {status->type, status->identity, failure};
    return status->type == FILE_REGULAR ? stamp_of(status) : kiln_hash(facts, sizeof facts, 0);
}

static uint64_t answer_of_listing(const folder_entries *entries, kiln_code failure) {
    uint64_t sum = failure;
    for (uint32_t i = 0; i < entries->count; i++) {
        const folder_entry *item = &entries->items[i];
        bool own = item->name[0] == '.' && strstr(item->name, OWN_FILE_MARK);
        sum += own ? 0 : kiln_hash_text(item->name, item->regular);
    }
    return sum;
}

static uint64_t ask(kiln_arena *arena, question asked, const char *path) {
    kiln_error error;
    file_status status;
    folder_entries entries;
    file_data data;
    switch (asked) {
    case ASK_STATUS:
        return answer_of_status(&status,
                                file_examine(path, &status, &error) ? KILN_OK : error.code);
    case ASK_LISTING:
        return answer_of_listing(&entries,
                                 folder_list(arena, path, &entries, &error) ? KILN_OK : error.code);
    case ASK_LOCATION:
        return kiln_hash_text(location_of(arena, path), 0);
    case ASK_LINK:
        return file_examine_link(path, &status, NULL) && status.type == FILE_LINK;
    case ASK_CONTENTS:
        break;
    }
    return file_read(arena, path, INT32_MAX, &data, NULL) ? kiln_hash(data.bytes, data.size, 0) : 0;
}

/* ---- Noting ---- */

static void note(evidence *self, question asked, const char *path, uint64_t answer) {
    if (self) {
        parcel_put_number(&self->answers, asked);
        parcel_put_text(&self->answers, path);
        parcel_put_number(&self->answers, answer);
    }
}

bool evidence_examine(evidence *self, const char *path, file_status *status, kiln_error *error) {
    timestamp now = timestamp_last_tick();
    kiln_error ignored;
    error = error ? error : &ignored;
    bool found = file_examine(path, status, error);
    note(self, ASK_STATUS, path, answer_of_status(status, found ? KILN_OK : error->code));
    if (self && status->type == FILE_REGULAR && !stamp_if_settled(status, now)) {
        self->unsettled = true;
    }
    return found;
}

bool evidence_list(evidence *self, kiln_arena *arena, const char *path, folder_entries *entries,
                   kiln_error *error) {
    bool listed = folder_list(arena, path, entries, error);
    if (self) {
        note(self, ASK_LISTING, path, answer_of_listing(entries, listed ? KILN_OK : error->code));
    }
    return listed;
}

const char *evidence_location(evidence *self, kiln_arena *arena, const char *path) {
    const char *location = location_of(arena, path);
    note(self, ASK_LOCATION, path, kiln_hash_text(location, 0));
    return location;
}

bool evidence_is_link(evidence *self, const char *path) {
    uint64_t answer = ask(NULL, ASK_LINK, path);
    note(self, ASK_LINK, path, answer);
    return answer != 0;
}

void evidence_add_contents(evidence *self, const char *path) {
    kiln_arena arena = {0};
    note(self, ASK_CONTENTS, path, ask(&arena, ASK_CONTENTS, path));
    kiln_arena_free(&arena);
}

bool evidence_holds(parcel_reader *answers) {
    kiln_arena arena = {0};
    bool holds = true;
    while (holds && parcel_has_more(answers)) {
        question asked = (question)parcel_take_number(answers);
        const char *path = parcel_take_text(answers);
        holds = path && parcel_take_number(answers) == ask(&arena, asked, path);
    }
    kiln_arena_free(&arena);
    return holds && !answers->failed;
}
