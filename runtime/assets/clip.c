#include <kiln/clip.h>

#include "runtime/base/error.h"

#include <math.h>

static uint32_t fit_frame(const kiln_clip *clip, uint32_t frame) {
    uint32_t last = clip->frame_count - 1;
    if (frame <= last) {
        return frame;
    }
    return clip->loop ? frame % (last + 1) : last;
}

static double length_ms(const kiln_clip *clip) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        total += clip->frames[i].duration_ms;
    }
    return (double)total;
}

/* `time_ms` is finite and not negative. */
static kiln_cursor play(kiln_cursor from, const kiln_clip *clip, double time_ms) {
    uint32_t frame = fit_frame(clip, from.frame);
    double elapsed = isfinite(from.elapsed_ms) && from.elapsed_ms > 0 ? from.elapsed_ms : 0;
    if (clip->loop && elapsed + time_ms >= clip->frames[frame].duration_ms) {
        /* Apart, so that a huge step does not round away the time already spent. */
        double length = length_ms(clip);
        elapsed = fmod(elapsed, length);
        time_ms = fmod(time_ms, length);
    }
    elapsed += time_ms;
    while (elapsed >= clip->frames[frame].duration_ms) {
        if (!clip->loop && frame == clip->frame_count - 1) {
            return (kiln_cursor){frame, clip->frames[frame].duration_ms, true};
        }
        elapsed -= clip->frames[frame].duration_ms;
        frame = fit_frame(clip, frame + 1);
    }
    return (kiln_cursor){frame, elapsed, false};
}

bool kiln_cursor_advance(kiln_cursor *cursor, const kiln_clip *clip, double time_ms,
                         kiln_error *error) {
    if (!kiln_have(clip, "the clip", error)) {
        return false;
    }
    if (!isfinite(time_ms) || time_ms < 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "the time is %g ms; it must be finite and not negative", time_ms);
    }
    *cursor = play(*cursor, clip, time_ms);
    return true;
}

void kiln_cursor_set_frame(kiln_cursor *cursor, const kiln_clip *clip, uint32_t frame) {
    *cursor = (kiln_cursor){.frame = fit_frame(clip, frame)};
}

uint32_t kiln_cursor_cell(const kiln_cursor *cursor, const kiln_clip *clip) {
    return clip->frames[fit_frame(clip, cursor->frame)].cell;
}

bool kiln_clip_cell_at(const kiln_clip *clip, double time_ms, uint32_t *cell, kiln_error *error) {
    kiln_cursor cursor = {0};
    if (!kiln_cursor_advance(&cursor, clip, time_ms, error)) {
        return false;
    }
    *cell = kiln_cursor_cell(&cursor, clip);
    return true;
}
