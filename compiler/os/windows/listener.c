#include "compiler/os/windows/listener.h"

#include "compiler/support/path.h"

#include <stdlib.h>
#include <string.h>

#define EVENTS                                                                                     \
    (FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |        \
     FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_ATTRIBUTES)

struct listener {
    OVERLAPPED request; /* first, so that a completion can find the rest */
    HANDLE handle;      /* NULL once no request is pending */
    bool deep, closed;
    char *path;
    listener_callback *hear;
    void *user;
    DWORD news[16 << 10]; /* 64 KiB is the most that a network share takes */
};

static void tell(const listener *self) {
    kiln_arena arena = {0};
    const FILE_NOTIFY_INFORMATION *item = (const void *)self->news;
    for (DWORD step = 1; step; item = (const void *)((const char *)item + step)) {
        char *name = narrow(&arena, item->FileName, item->FileNameLength / sizeof(wchar_t));
        path_adopt(name);
        self->hear(self->user, item->Action, path_join(&arena, self->path, name));
        step = item->NextEntryOffset;
    }
    kiln_arena_free(&arena);
}

static void WINAPI complete(DWORD cause, DWORD size, OVERLAPPED *request);

static bool ask(listener *self) {
    return ReadDirectoryChangesW(self->handle, self->news, sizeof self->news, self->deep, EVENTS,
                                 NULL, &self->request, complete);
}

/* A folder that was deleted keeps its name for as long as it is open. */
static void let_go(listener *self) {
    CloseHandle(self->handle);
    self->handle = NULL;
}

static void free_listener(listener *self) {
    free(self->path);
    free(self);
}

static void WINAPI complete(DWORD cause, DWORD size, OVERLAPPED *request) {
    listener *self = (listener *)request;
    if (self->closed) {
        free_listener(self);
        return;
    }
    if (cause == ERROR_SUCCESS && size > 0) {
        tell(self);
    } else {
        self->hear(self->user, 0, NULL);
    }
    bool overflowed = cause == ERROR_NOTIFY_ENUM_DIR;
    if ((cause != ERROR_SUCCESS && !overflowed) || !ask(self)) {
        let_go(self);
    }
}

listener *listener_open(const char *path, bool deep, listener_callback *hear, void *user,
                        kiln_error *error) {
    HANDLE handle = open_existing(path, FILE_LIST_DIRECTORY, FILE_FLAG_OVERLAPPED);
    if (handle == INVALID_HANDLE_VALUE) {
        fail_with_last_error(error);
        return NULL;
    }
    listener *self = must(calloc(1, sizeof *self));
    self->handle = handle;
    self->deep = deep;
    self->path = must(strdup(path));
    self->hear = hear;
    self->user = user;
    if (!ask(self)) {
        fail_with_last_error(error);
        let_go(self);
        free_listener(self);
        return NULL;
    }
    return self;
}

/* The system has the buffer until the pending request completes, which closing brings about. */
void listener_close(listener *self) {
    if (self && self->handle) {
        self->closed = true;
        let_go(self);
    } else if (self) {
        free_listener(self);
    }
}

bool listener_is_alive(const listener *self) {
    return self && self->handle;
}
