#include <kiln/clip.h>

#include "runtime/base/error.h"

#include <float.h>
#include <math.h>

static uint32_t fit_frame(const kiln_clip *clip, uint32_t frame) {
    uint32_t last = clip->frame_count - 1;
    if (frame <= last) {
        return frame;
    }
    return clip->loop ? frame % (last + 1) : last;
}

double kiln_clip_length(const kiln_clip *clip) {
    uint64_t total = 0;
    for (uint32_t i = 0; clip && i < clip->frame_count; i++) {
        total += clip->frames[i].duration_ms;
    }
    return (double)total;
}

/* Never 0, which is a zeroed cursor's. */
static uint64_t identity(const kiln_clip *clip) {
    return clip->name.hash ? clip->name.hash : 1;
}

static uint32_t at_most(double number, uint32_t limit) {
    return number < limit ? (uint32_t)number : limit;
}

/* A step under way. Its time runs in the direction of play, so that one loop serves both. */
typedef struct stride {
    const kiln_clip *clip;
    bool backwards;
    uint32_t frame;
    double spent_ms; /* in that frame */
    double entered, laps;
} stride;

static double duration_of(const stride *step) {
    return step->clip->frames[step->frame].duration_ms;
}

static stride stride_from(const kiln_cursor *cursor, const kiln_clip *clip, bool backwards) {
    double elapsed = cursor->elapsed_ms;
    stride step = {.clip = clip,
                   .backwards = backwards,
                   .frame = fit_frame(clip, cursor->frame),
                   .spent_ms = isfinite(elapsed) && elapsed > 0 ? elapsed : 0,
                   .entered = !cursor->started};
    /* A frame that has not begun has all of its time, whichever way it is then played. */
    if (backwards && (cursor->started || step.spent_ms > 0)) {
        step.spent_ms = fmax(duration_of(&step) - step.spent_ms, 0);
    }
    return step;
}

/* Counts whole laps without walking them, and returns the time that is left. */
static double skip_laps(stride *step, double time_ms) {
    double length = kiln_clip_length(step->clip);
    double rest = fmod(time_ms, length);
    step->laps = round((time_ms - rest) / length);
    step->entered += step->laps * step->clip->frame_count;
    /* Apart, so that a huge step does not round away the time already spent. */
    step->spent_ms = step->spent_ms > length ? fmod(step->spent_ms, length) : step->spent_ms;
    return rest;
}

/* Returns whether it stopped at the end of a clip that does not loop. */
static bool walk(stride *step, double time_ms) {
    const kiln_clip *clip = step->clip;
    uint32_t first = step->backwards ? clip->frame_count - 1 : 0;
    uint32_t last = step->backwards ? 0 : clip->frame_count - 1;
    if (clip->loop && step->spent_ms + time_ms >= duration_of(step)) {
        time_ms = skip_laps(step, time_ms);
    }
    step->spent_ms += time_ms;
    while (step->spent_ms >= duration_of(step)) {
        bool wraps = step->frame == last;
        if (wraps && !clip->loop) {
            step->spent_ms = duration_of(step);
            return true;
        }
        step->spent_ms -= duration_of(step);
        step->frame = wraps ? first : step->backwards ? step->frame - 1 : step->frame + 1;
        step->laps += wraps;
        step->entered++;
    }
    return false;
}

/* `time_ms` is finite and not negative. */
static void move(kiln_cursor *cursor, const kiln_clip *clip, double time_ms, bool backwards) {
    stride step = stride_from(cursor, clip, backwards);
    bool finished = walk(&step, time_ms);
    uint32_t most =
        clip->frame_count > KILN_MAX_ENTERED_FRAMES ? clip->frame_count : KILN_MAX_ENTERED_FRAMES;
    *cursor = (kiln_cursor){
        .frame = step.frame,
        .elapsed_ms = backwards ? duration_of(&step) - step.spent_ms : step.spent_ms,
        .finished = finished,
        .backwards = backwards,
        .started = true,
        .laps = at_most(cursor->laps + step.laps, UINT32_MAX),
        .entered = at_most(step.entered, most),
        .clip = identity(clip),
    };
}

static bool check_step(const kiln_clip *clip, double time_ms, kiln_error *error) {
    return kiln_have(clip, "the clip", error) &&
           ((isfinite(time_ms) && time_ms >= 0) ||
            kiln_fail(error, KILN_ERROR_ARGUMENT,
                      "the time is %g ms; it must be finite and not negative", time_ms));
}

bool kiln_cursor_play(kiln_cursor *cursor, const kiln_clip *clip, double time_ms, double speed,
                      kiln_error *error) {
    if (!check_step(clip, time_ms, error)) {
        return false;
    }
    if (!isfinite(speed)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the speed is %g; it must be finite", speed);
    }
    if (cursor->clip != identity(clip)) {
        kiln_cursor_set_frame(cursor, clip, speed < 0 ? clip->frame_count - 1 : 0);
    }
    move(cursor, clip, fmin(time_ms * fabs(speed), DBL_MAX),
         speed == 0 ? cursor->backwards : speed < 0);
    return true;
}

bool kiln_cursor_advance(kiln_cursor *cursor, const kiln_clip *clip, double time_ms,
                         kiln_error *error) {
    if (!check_step(clip, time_ms, error)) {
        return false;
    }
    move(cursor, clip, time_ms, false);
    return true;
}

void kiln_cursor_set_frame(kiln_cursor *cursor, const kiln_clip *clip, uint32_t frame) {
    *cursor = (kiln_cursor){.frame = fit_frame(clip, frame), .clip = identity(clip)};
}

uint32_t kiln_cursor_cell(const kiln_cursor *cursor, const kiln_clip *clip) {
    return clip->frames[fit_frame(clip, cursor->frame)].cell;
}

uint32_t kiln_cursor_entered(const kiln_cursor *cursor, const kiln_clip *clip, uint32_t n) {
    uint64_t count = clip->frame_count;
    uint64_t before = (cursor->entered - 1 - n) % count;
    uint64_t now = fit_frame(clip, cursor->frame);
    return (uint32_t)((cursor->backwards ? now + before : now + count - before) % count);
}

bool kiln_clip_cell_at(const kiln_clip *clip, double time_ms, uint32_t *cell, kiln_error *error) {
    if (!check_step(clip, time_ms, error)) {
        return false;
    }
    stride step = {.clip = clip};
    walk(&step, time_ms);
    *cell = clip->frames[step.frame].cell;
    return true;
}
