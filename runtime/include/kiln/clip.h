/* Animation clips and their playback. Times are in milliseconds. None of this needs GL. */
#ifndef KILN_CLIP_H
#define KILN_CLIP_H

#include <kiln/property.h>

typedef struct kiln_clip_frame {
    uint32_t cell;
    uint32_t duration_ms;
} kiln_clip_frame;

typedef struct kiln_clip {
    kiln_id name;
    kiln_id facing;          /* zeroed unless it comes from a profile */
    const char *description; /* or NULL */
    uint32_t target;         /* the cell that a tile clip animates; 0 for a sprite's */
    bool loop;
    /* At least one, in the order of play: a source's direction and repeats are written out. */
    const kiln_clip_frame *frames;
    uint32_t frame_count;
    kiln_properties properties;
} kiln_clip;

/* The time that all of its frames take, once through. */
KILN_API double kiln_clip_length(const kiln_clip *clip);

/* The cell shown `time_ms` after the start. A frame owns the half-open interval from its start; a
 * looping clip wraps, and any other holds its last frame. Negative or non-finite time fails. */
KILN_API bool kiln_clip_cell_at(const kiln_clip *clip, double time_ms, uint32_t *cell,
                                kiln_error *error);

/* One step reports at most this many frames, or as many as its clip has if that is more. */
#define KILN_MAX_ENTERED_FRAMES 4096

/* A place in a clip; zeroed, its start. It holds no pointer, so it outlives a reload, and a frame
 * past the end of a clip that has shrunk is wrapped or clamped. */
typedef struct kiln_cursor {
    uint32_t frame;
    double elapsed_ms; /* from that frame's start, whichever way it plays */
    bool finished;     /* a clip that does not loop has played to its end, or back to its start */
    bool backwards;    /* it last moved that way */
    bool started;      /* a step has reported the frame that it is in */
    uint32_t laps;     /* how often a looping clip has wrapped */
    uint32_t entered;  /* how many frames the last step entered; see kiln_cursor_entered */
    uint64_t clip;     /* stands for the name of the clip that it is in */
} kiln_cursor;

/* A step of `time_ms` times `speed`, which is 0 to pause and negative to play backwards. A clip of
 * another name than the last starts afresh, from its end if it plays backwards; another facing
 * keeps the place. Negative time fails, as does a time or speed that is not finite. */
KILN_API bool kiln_cursor_play(kiln_cursor *cursor, const kiln_clip *clip, double time_ms,
                               double speed, kiln_error *error);

/* A step at speed 1 that keeps the place in any clip, so that a walk breaks into a run in stride.
 */
KILN_API bool kiln_cursor_advance(kiln_cursor *cursor, const kiln_clip *clip, double time_ms,
                                  kiln_error *error);

/* Wraps `frame` if the clip loops, else clamps it, and starts afresh there. */
KILN_API void kiln_cursor_set_frame(kiln_cursor *cursor, const kiln_clip *clip, uint32_t frame);

/* The cell of the frame that the cursor is in. */
KILN_API uint32_t kiln_cursor_cell(const kiln_cursor *cursor, const kiln_clip *clip);

/* The `n`th frame that the last step entered, for `n` below `entered`, as a position in the clip's
 * `frames`. The first step enters the frame that it starts in. The last one entered is `frame`. */
KILN_API uint32_t kiln_cursor_entered(const kiln_cursor *cursor, const kiln_clip *clip, uint32_t n);

#endif
