#include "compiler/os/thread.h"

#include "compiler/os/windows/private.h"

#include <process.h>
#include <stdlib.h>

struct thread {
    HANDLE handle;
    void *(*run)(void *user);
    void *user;
};

static unsigned __stdcall begin(void *user) {
    const thread *self = user;
    self->run(self->user);
    return 0;
}

thread *thread_start(size_t stack_size, void *(*run)(void *user), void *user) {
    thread *made = must(malloc(sizeof *made));
    *made = (thread){.run = run, .user = user};
    made->handle = (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, begin, made,
                                          STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!made->handle) {
        free(made);
        return NULL;
    }
    return made;
}

void thread_join(thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}
