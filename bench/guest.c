/* `guest`: what it costs to leave the host's GL state as it was. The frame is of one sprite, so
 * that little else is timed. */
#include "bench/support/swarm.h"
#include "runtime/base/checked.h"

#include <kiln/kiln.h>

enum {
    PLAYBACKS = 1000
};

static swarm *scene;

static kiln_frame *record(bool clobber_state) {
    kiln_error error;
    const kiln_gl_options options = {host_get_proc_address, .clobber_state = clobber_state};
    kiln_device *device = kiln_gl_device_create(&options, &error);
    kiln_frame *frame = kiln_frame_create(device, &error);
    kiln_pass *pass =
        kiln_frame_begin_pass(frame, &(kiln_pass_options){.camera = &scene->camera}, &error);
    if (!kiln_pass_add_image(pass, kiln_device_get_white(device), NULL, NULL, &error)) {
        bench_fail("%s", error.message);
    }
    return frame;
}

static void play(void *frame) {
    kiln_error error;
    for (int i = 0; i < PLAYBACKS; i++) {
        if (!kiln_frame_play(frame, SWARM_WIDTH, SWARM_HEIGHT, &error)) {
            bench_fail("%s", error.message);
        }
    }
    scene->gl.Finish();
}

int main(void) {
    scene = swarm_open();
    contender runners[] = {{play, .user = record(false)}, {play, .user = record(true)}};
    bench_race(runners, KILN_COUNT(runners), 21);
    bench_report("guest", &runners[0], &runners[1]);
    bench_figure("keeping the host's GL state, for each playback",
                 (runners[0].cpu_ms - runners[1].cpu_ms) * 1000 / PLAYBACKS, "µs");
    return 0;
}
