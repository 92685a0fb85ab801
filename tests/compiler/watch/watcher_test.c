/* Changes between a build's reading and the placing of its watches, which a test of the whole
 * program cannot time. tests/cmd/manifestc/watch_test.c has the rest. */
#include "compiler/watch/watcher.h"

#include "compiler/os/process.h"
#include "tests/support/bake.h"

#include <signal.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* With this set, every folder is on NFS, and each change is one that another machine makes. */
static bool on_network;

int statfs(const char *file, struct statfs *buf) {
    (void)file;
    *buf = (struct statfs){.f_type = on_network ? 0x6969 : 0xEF53};
    return 0;
}

int inotify_add_watch(int fd, const char *name, uint32_t mask) {
    return (int)syscall(SYS_inotify_add_watch, fd, name,
                        on_network ? IN_ONLYDIR | IN_DELETE_SELF : mask);
}

/* Whether a build falls due in half a second. A process that was asked to stop stays so, and so the
 * waiting is left to a child. */
static bool falls_due(watcher *watch) {
    pid_t child = fork();
    if (child == 0) {
        timer_t timer;
        process_catch_stop(0, NULL);
        timer_create(CLOCK_MONOTONIC,
                     &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM},
                     &timer);
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 500000000}, NULL);
        _exit(watcher_wait(watch));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

typedef enum moment {
    IN_FIRST_BUILD,
    BETWEEN_BUILDS,
    IN_LATER_BUILD
} moment;

/* Whether a build is due after `change`. */
static bool is_noticed_at(moment when, void (*change)(scratch tree)) {
    scratch tree = tree_sample();
    scratch_write(tree, "graphics/.aside/new.png", "");
    input items[] = {
        {scratch_path(tree, "graphics"), .kind = INPUT_FOLDER},
        {scratch_path(tree, "graphics/fx.frag"), .kind = INPUT_FILE},
        {scratch_path(tree, "graphics/.lib/new.png"), .kind = INPUT_MISSING},
    };
    /* Longer than a tick of the clock that dates files. */
    sleep_ms(25);
    kiln_error error;
    watcher *watch = watcher_create(tree.path, &error);
    assert_ok(watch, error);
    assert_true(watcher_wait(watch));

    const input_list inputs = {items, 3, 3};
    /* On a network a second build follows the first at once. */
    if (when != IN_FIRST_BUILD) {
        assert_ok(watcher_follow(watch, inputs, &error), error);
        assert_true(watcher_wait(watch));
    }
    if (when == BETWEEN_BUILDS) {
        assert_ok(watcher_follow(watch, inputs, &error), error);
    }
    change(tree);
    if (when != BETWEEN_BUILDS) {
        assert_ok(watcher_follow(watch, inputs, &error), error);
    }
    bool due = falls_due(watch);
    watcher_destroy(watch);
    return due;
}

static bool is_noticed(void (*change)(scratch tree)) {
    return is_noticed_at(IN_FIRST_BUILD, change);
}

static void write_an_output(scratch tree) {
    scratch_write(tree, "graphics/game.kcat", "");
}

static void edit_an_input(scratch tree) {
    scratch_write(tree, "graphics/fx.frag", "");
}

static void remove_an_input(scratch tree) {
    scratch_remove(tree, "graphics/fx.frag");
}

static void add_an_image(scratch tree) {
    scratch_write(tree, "graphics/new.PNG", "");
}

static void add_a_folder(scratch tree) {
    scratch_make_folder(tree, "graphics/new");
}

static void move_a_missing_input_in(scratch tree) {
    scratch_rename(tree, "graphics/.aside", "graphics/.lib");
}

TEST(a_change_before_the_watches_are_placed_is_noticed) {
    assert_true(is_noticed(edit_an_input));
    assert_true(is_noticed(remove_an_input));
    assert_true(is_noticed(add_an_image));
    assert_true(is_noticed(add_a_folder));
    assert_true(is_noticed(move_a_missing_input_in));
}

TEST(the_builds_own_output_is_not) {
    assert_false(is_noticed(write_an_output));
}

TEST(what_another_machine_does_to_a_shared_folder_is_noticed) {
    on_network = true;
    for (moment when = BETWEEN_BUILDS; when <= IN_LATER_BUILD; when++) {
        assert_true(is_noticed_at(when, edit_an_input));
        assert_true(is_noticed_at(when, remove_an_input));
        assert_true(is_noticed_at(when, add_an_image));
        assert_true(is_noticed_at(when, add_a_folder));
        assert_true(is_noticed_at(when, move_a_missing_input_in));
        assert_false(is_noticed_at(when, write_an_output));
    }
    on_network = false;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_before_the_watches_are_placed_is_noticed),
        cmocka_unit_test(the_builds_own_output_is_not),
        cmocka_unit_test(what_another_machine_does_to_a_shared_folder_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
