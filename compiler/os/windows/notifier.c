/* No folder can be renamed while one below it is open. So one listener on the root serves the whole
 * tree, and only the folders outside it have their own. */
#include "compiler/os/notifier.h"

#include "compiler/os/location.h"
#include "compiler/os/windows/listener.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/os.h"

#include <stdlib.h>
#include <string.h>

/* Windows does not say when a file is closed, so one that was written to, or renamed into place,
 * is tried this often. */
enum {
    TRY_INTERVAL_MS = 10
};

typedef struct folder {
    char *location; /* NULL for a number that is free */
    uint64_t identity;
    listener *own;
} folder;

typedef struct written_file {
    char *path;
    double next_try_ms;
} written_file;

struct notifier {
    kiln_arena arena;
    const char *root;
    LIST(folder) folders;   /* by number */
    kiln_table by_location; /* of one more than the number; it may be stale */
    LIST(written_file) written;
    /* During a wait. */
    bool (*take)(void *user, const change *);
    void *user;
};

static int find_folder(const notifier *self, const char *location) {
    int number =
        (int)(intptr_t)kiln_table_get(&self->by_location, text_caseless_hash(location)) - 1;
    const char *known = number < 0 ? NULL : self->folders.items[number].location;
    return known && text_caseless_hash(known) == text_caseless_hash(location) ? number : -1;
}

/* ---- News ---- */

static bool tell(const notifier *self, change_kind kind, const char *path, bool of_folder) {
    kiln_arena arena = {0};
    int number = find_folder(self, path_folder(&arena, path));
    kiln_arena_free(&arena);
    return number >= 0 &&
           self->take(self->user, &(change){kind, number, path_name(path), of_folder});
}

static void note_written(notifier *self, const char *path) {
    written_file *file = NULL;
    for (uint32_t i = 0; i < self->written.count && !file; i++) {
        file = strcmp(self->written.items[i].path, path) == 0 ? &self->written.items[i] : NULL;
    }
    if (!file) {
        file = list_add(&self->arena, &self->written);
        file->path = must(strdup(path));
    }
    file->next_try_ms = kiln_now_ms() + TRY_INTERVAL_MS;
}

static void hear(void *user, DWORD action, const char *path) {
    notifier *self = user;
    if (!path) {
        self->take(self->user, &(change){.kind = CHANGE_UNKNOWN});
    } else if (action == FILE_ACTION_REMOVED || action == FILE_ACTION_RENAMED_OLD_NAME) {
        tell(self, CHANGE_REMOVED, path, find_folder(self, path) >= 0);
    } else if (is_folder(path)) {
        /* A folder counts as modified whenever one of its entries is. */
        if (action != FILE_ACTION_MODIFIED) {
            tell(self, CHANGE_CREATED, path, true);
        }
    } else if (tell(self, CHANGE_WRITING, path, false)) {
        note_written(self, path);
    }
}

/* If it is still open for writing, it cannot be opened by one who shares only reading. */
static void try_written(notifier *self) {
    for (uint32_t i = self->written.count; i-- > 0;) {
        written_file *file = &self->written.items[i];
        if (kiln_now_ms() < file->next_try_ms) {
            continue;
        }
        HANDLE handle =
            CreateFileW(widen(file->path).units, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                        NULL, OPEN_EXISTING, 0, NULL);
        DWORD cause = handle == INVALID_HANDLE_VALUE ? GetLastError() : ERROR_SUCCESS;
        if (cause == ERROR_SHARING_VIOLATION) {
            file->next_try_ms = kiln_now_ms() + TRY_INTERVAL_MS;
            continue;
        }
        if (cause == ERROR_SUCCESS) {
            CloseHandle(handle);
        }
        tell(self, cause == ERROR_FILE_NOT_FOUND ? CHANGE_REMOVED : CHANGE_FINISHED, file->path,
             false);
        free(file->path);
        *file = self->written.items[--self->written.count];
    }
}

void notifier_wait(notifier *self, int timeout_ms, bool (*take)(void *user, const change *),
                   void *user) {
    self->take = take;
    self->user = user;
    DWORD wanted = timeout_ms < 0 ? INFINITE : (DWORD)timeout_ms;
    wait_for_news(self->written.count && wanted > TRY_INTERVAL_MS ? TRY_INTERVAL_MS : wanted);
    try_written(self);
}

/* ---- Folders ---- */

notifier *notifier_create(const char *root, kiln_error *error) {
    (void)error;
    notifier *self = must(calloc(1, sizeof *self));
    self->root = location_of(&self->arena, root);
    return self;
}

void notifier_destroy(notifier *self) {
    for (uint32_t i = 0; i < self->folders.count; i++) {
        notifier_remove(self, (int)i);
    }
    for (uint32_t i = 0; i < self->written.count; i++) {
        free(self->written.items[i].path);
    }
    kiln_arena_free(&self->arena);
    free(self);
}

/* Wine's deep listeners miss the folders that were there before them. */
static bool is_heard_from_root(const notifier *self, const char *location) {
    int root = find_folder(self, self->root);
    return root >= 0 && listener_is_alive(self->folders.items[root].own) &&
           path_below(location, self->root) &&
           !GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version");
}

static int add_folder(notifier *self, const char *location, uint64_t identity) {
    uint32_t number = 0;
    while (number < self->folders.count && self->folders.items[number].location) {
        number++;
    }
    if (number == self->folders.count) {
        list_add(&self->arena, &self->folders);
    }
    self->folders.items[number] = (folder){must(strdup(location)), identity, NULL};
    map_put(&self->arena, &self->by_location, text_caseless_hash(location),
            (void *)((intptr_t)number + 1));
    return (int)number;
}

/* A folder that was renamed, or made anew, gets another number. */
static bool add_located(notifier *self, const char *location, int *number, kiln_error *error) {
    file_status status;
    if (!file_examine(location, &status, error)) {
        return false;
    }
    if (status.type != FILE_FOLDER) {
        return kiln_fail(error, KILN_ERROR_NOT_FOUND, "Not a directory");
    }
    *number = find_folder(self, location);
    bool is_new = *number < 0 || self->folders.items[*number].identity != status.identity;
    *number = is_new ? add_folder(self, location, status.identity) : *number;
    folder *found = &self->folders.items[*number];
    if (listener_is_alive(found->own) || is_heard_from_root(self, location)) {
        return true;
    }
    listener_close(found->own);
    found->own = listener_open(location, strcmp(location, self->root) == 0, hear, self, error);
    if (!found->own && is_new) {
        notifier_remove(self, *number);
    }
    return found->own != NULL;
}

bool notifier_add(notifier *self, const char *path, int *number, kiln_error *error) {
    kiln_arena arena = {0};
    bool added = add_located(self, location_of(&arena, path), number, error);
    kiln_arena_free(&arena);
    return added;
}

void notifier_remove(notifier *self, int number) {
    folder *found = &self->folders.items[number];
    listener_close(found->own);
    free(found->location);
    *found = (folder){0};
}

bool folder_is_shared(const char *path) {
    wide_path volume;
    return GetVolumePathNameW(widen(path).units, volume.units, KILN_PATH_UNITS) &&
           GetDriveTypeW(volume.units) == DRIVE_REMOTE;
}
