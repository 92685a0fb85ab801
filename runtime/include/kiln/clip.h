/* Animation clips and their playback. Times are in milliseconds. None of this needs GL. */
#ifndef KILN_CLIP_H
#define KILN_CLIP_H

#include <kiln/core.h>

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
    const kiln_clip_frame *frames; /* at least one */
    uint32_t frame_count;
} kiln_clip;

/* The cell shown `time_ms` after the start. A frame owns the half-open interval from its start; a
 * looping clip wraps, and any other holds its last frame. Negative or non-finite time fails. */
KILN_API bool kiln_clip_cell_at(const kiln_clip *clip, double time_ms, uint32_t *cell,
                                kiln_error *error);

/* A place in a clip; zeroed, its start. It holds no pointer, so it outlives a reload, and a frame
 * past the end of a clip that has shrunk is wrapped or clamped. */
typedef struct kiln_cursor {
    uint32_t frame;
    double elapsed_ms; /* within that frame */
    bool finished;     /* a clip that does not loop has played to its end */
} kiln_cursor;

/* Plays `time_ms` more of the clip. Negative or non-finite time fails. */
KILN_API bool kiln_cursor_advance(kiln_cursor *cursor, const kiln_clip *clip, double time_ms,
                                  kiln_error *error);

/* Wraps `frame` if the clip loops, else clamps it, and restarts that frame's time. */
KILN_API void kiln_cursor_set_frame(kiln_cursor *cursor, const kiln_clip *clip, uint32_t frame);

/* The cell of the frame that the cursor is in. */
KILN_API uint32_t kiln_cursor_cell(const kiln_cursor *cursor, const kiln_clip *clip);

#endif
