#include "compiler/bake/writer.h"

#include "compiler/os/jobs.h"
#include "runtime/format/payload.h"
#include "tests/compiler/bake/baked.h"

#define COUNT 40

typedef struct batch {
    writer *output;
    kiln_image_info images[COUNT];
    uint32_t damaged; /* the position of an image whose bytes change on the way */
} batch;

/* Early turns take longest, so that later ones arrive first. */
static void add_image(void *user, uint32_t turn, uint32_t worker) {
    (void)worker;
    batch *work = user;
    sleep_ms(turn % 8 == 0 ? 5 : 0);
    uint8_t pixel[4] = {turn};
    uint8_t *stored = must(malloc(kiln_payload_bound(sizeof pixel)));
    kiln_payload *payload = &work->images[turn].payload;
    *payload = kiln_payload_encode(KILN_CODEC_NONE, pixel, sizeof pixel, stored);
    stored[1] = turn == work->damaged;
    writer_add(work->output, turn, payload, stored);
}

static bool write_batch(batch *work, size_t backlog, kiln_error *error) {
    work->output = writer_open(scratch_path(scratch_new(), OUTPUT), COUNT, backlog, false, error);
    assert_ok(work->output, *error);
    for (int i = 0; i < COUNT; i++) {
        work->images[i] = (kiln_image_info){
            .id = kiln_id_of(scratch_format("%02d", i)), .width = 1, .height = 1, .level_count = 1};
    }
    jobs_run(8, COUNT, add_image, work);
    uint64_t size, checksum;
    bool ok =
        writer_finish(work->output, &(kiln_contents){.images = work->images, .image_count = COUNT},
                      2, &size, &checksum, error);
    writer_discard(work->output);
    return ok;
}

TEST(payloads_lie_in_order_of_their_turns_whatever_the_backlog) {
    const size_t backlogs[] = {0, 8, 1000};
    for (size_t i = 0; i < sizeof backlogs / sizeof *backlogs; i++) {
        batch work = {.damaged = COUNT};
        kiln_error error;
        assert_ok(write_batch(&work, backlogs[i], &error), error);
        for (int turn = 1; turn < COUNT; turn++) {
            assert_true(work.images[turn].payload.offset > work.images[turn - 1].payload.offset);
        }
    }
}

TEST(the_writer_notices_bytes_that_are_not_what_was_meant) {
    kiln_error error;
    assert_fails(write_batch(&(batch){.damaged = 17}, 0, &error), error, KILN_ERROR_DAMAGED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(payloads_lie_in_order_of_their_turns_whatever_the_backlog),
        cmocka_unit_test(the_writer_notices_bytes_that_are_not_what_was_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
