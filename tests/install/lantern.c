#include "tests/install/lantern.h"

#include "tests/docs/reader.h"
#include "tests/support/display.h"

void lantern_write(scratch folder) {
    const reader me = {.folder = folder};
    for (const block *item = page_read("docs/tutorial.md").blocks; !begins(item->heading, "6. ");
         item = item->next) {
        if (*item->file) {
            reader_edit(&me, item);
        }
    }
}

void lantern_play(command game) {
    display_send("mousemove", "600", "420");
    process *running = process_start(game);
    /* Wine leaves room for a frame. */
    display_expect_window(running);
    display_send("search", "--sync", "--onlyvisible", "--name", "^Lantern$", "windowmove", "0",
                 "0");
    /* Some of it is animated. */
    display_expect_picture(running, "docs/images/tutorial.png", 624 * 432 / 50);
    display_send("keydown", "Escape");
    process_wait(running);
    display_send("keyup", "Escape");
    assert_status(running, 0);
}
