/* Aseprite's tags as clips. */
#include "compiler/sources/aseprite/export.h"

#include <stdlib.h>
#include <string.h>

/* The bits of a direction's position in direction_names. */
enum {
    BACKWARD = 1,
    PING_PONG = 2,
};

static const char *const direction_words[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
static const kiln_names direction_names = {"direction", direction_words, 4};

typedef struct tag {
    uint32_t first, last;
    uint32_t direction;
    uint32_t passes; /* 0 for ever */
} tag;

/* What the tags say of one frame. */
typedef struct tag_marks {
    uint32_t starts, ends;
} tag_marks;

/* A ping-pong turns on its end frames, so each pass after the first is one frame shorter. */
static kiln_clip *add_clip(const sprite *sprite, const char *name, tag tag) {
    uint32_t length = tag.last - tag.first + 1;
    bool turns = tag.direction & PING_PONG && length > 1;
    uint32_t period = turns ? 2 * (length - 1) : length;
    uint64_t count = tag.passes == 0 ? period
                     : turns         ? (uint64_t)tag.passes * (length - 1) + 1
                                     : (uint64_t)tag.passes * length;
    kiln_clip_frame *frames;
    kiln_clip *clip = draft_add_clip(sprite->source.draft, sprite->sheet, name, count, &frames);
    if (!clip) {
        return NULL;
    }
    clip->loop = tag.passes == 0;
    for (uint32_t i = 0, phase = 0; i < count; i++, phase = phase + 1 < period ? phase + 1 : 0) {
        uint32_t step = phase < length ? phase : period - phase;
        uint32_t cell = tag.direction & BACKWARD ? tag.last - step : tag.first + step;
        frames[i] = (kiln_clip_frame){cell, sprite->frames[cell].duration_ms};
    }
    return clip;
}

/* Aseprite writes this number as a string. */
static uint32_t read_passes(const json *node) {
    const char *text = node ? cJSON_GetStringValue(node->value) : NULL;
    if (!text) {
        return json_uint(node, 0, UINT16_MAX);
    }
    unsigned long passes = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || passes > UINT16_MAX) {
        json_report(node, CODE_INVALID_VALUE, "found \"%s\"; a tag repeats 0 to %d times", text,
                    UINT16_MAX);
    }
    return (uint32_t)passes;
}

static void read_tag(sprite *sprite, const json *node, tag_marks *marks) {
    source_object(&sprite->source, node, "name from to direction repeat data color");
    const char *name = source_name(&sprite->source, source_need(node, "name"), "tag");
    const char *data = source_text(json_get(node, "data"));
    tag tag = {.first = json_uint(source_need(node, "from"), 0, INT32_MAX)};
    tag.last = json_uint(source_need(node, "to"), tag.first, INT32_MAX);
    tag.direction = json_enum(json_get(node, "direction"), &direction_names);
    tag.passes = read_passes(json_get(node, "repeat"));
    if (!json_valid(node)) {
        return;
    }
    if (tag.last >= sprite->frame_count) {
        json_report(json_get(node, "to"), CODE_OUTSIDE_GRID,
                    "the tag \"%s\" ends at frame %u, but the sheet's last frame is %u\n"
                    "export all frames, without \"Ignore Empty\"",
                    source_text(json_get(node, "name")), tag.last, sprite->frame_count - 1);
        return;
    }
    marks[tag.first].starts++;
    marks[tag.last].ends++;
    kiln_clip *clip = add_clip(sprite, name, tag);
    if (clip && *data) {
        clip->description = data;
    }
}

/* Tags count the sprite's frames, and the export does not adjust them when it skips or repeats
 * some. Only the frames' names show that. Numbers may start again where a tag does. */
static void check_numbering(const sprite *sprite, const tag_marks *marks) {
    for (uint32_t i = 1; i < sprite->frame_count; i++) {
        long before = sprite->frames[i - 1].number;
        long number = sprite->frames[i].number;
        bool restarts = number <= before && (marks[i].starts || number == before);
        if (before >= 0 && number >= 0 && number != before + 1 && !restarts) {
            json_report(sprite->frames[i].node, CODE_SOURCE_MISMATCH,
                        "frame %ld follows frame %ld, so the tags may point at the wrong frames\n"
                        "export all frames, without \"Ignore Empty\" or \"Split Layers\"",
                        number, before);
            return;
        }
    }
}

static void check_coverage(const sprite *sprite, const tag_marks *marks) {
    uint32_t open = 0;
    uint32_t untagged = 0;
    uint32_t first = 0;
    for (uint32_t i = 0; i < sprite->frame_count; i++) {
        open += marks[i].starts;
        if (open == 0 && untagged++ == 0) {
            first = i;
        }
        open -= marks[i].ends;
    }
    if (untagged) {
        json_report(sprite->frames[first].node, CODE_NOT_CARRIED,
                    "frames that are in no tag become cells without their durations: frame %u is "
                    "the first of %u",
                    first, untagged);
    }
}

void tags_read(sprite *sprite, const json *tags) {
    if (json_count(tags) == 0) {
        if (sprite->frame_count > 1) {
            add_clip(sprite, IMPORT_DEFAULT_CLIP, (tag){.last = sprite->frame_count - 1});
        }
        return;
    }
    tag_marks *marks = arena_new(&sprite->source.draft->arena, tag_marks, sprite->frame_count);
    JSON_EACH(node, tags) {
        read_tag(sprite, node, marks);
    }
    if (json_valid(tags)) {
        check_numbering(sprite, marks);
        check_coverage(sprite, marks);
    }
}
