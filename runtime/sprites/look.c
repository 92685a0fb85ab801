/* Quads that lie over each other cannot fade as one shape. So the text is cut into a grid of
 * squares, each of which lists the glyphs that reach into it, and every pixel is blended once. The
 * squares are the instances of a run, so pieces of text with one look merge as sprites do. */
#include "runtime/sprites/look.h"

#include "runtime/base/checked.h"
#include "runtime/base/sort.h"
#include "runtime/gpu/texture.h"
#include "runtime/sprites/look_pages.h"

#define FARTHEST_GLYPH 0x1p22f /* beyond it floats hold no fractions, and nothing is drawn */
#define LONGEST_SHADOW 1024
#define LARGEST_GLYPH 2048
#define LARGEST_SQUARE 256
/* Added to a square's column and row, so that most keys differ in few bytes, and sort quickly. */
#define ORIGIN 0x80808080u

/* A glyph that reaches into a square. */
typedef struct reach {
    uint64_t key; /* the square's row, then its column */
    uint32_t glyph;
} reach;

typedef struct look_writer {
    kiln_pass *pass;
    const kiln_text_glyph *glyphs;
    const kiln_placement *placement;
    const kiln_paint *paint;
    kiln_text_look look;
    float side; /* of a square */

    /* The pass's `in_sight` holds every reach, and after those the
     * squares of the next draw. */
    size_t entry_count;
    kiln_look_pages pages;
    kiln_pose pose;
} look_writer;

static bool check_look(const look_writer *self, kiln_error *error) {
    const kiln_paint *paint = self->paint;
    if (paint->material || paint->sampler || paint->argument_count > 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "text with a look takes no material, sampler or arguments");
    }
    return (fabsf(self->look.shadow_x) <= LONGEST_SHADOW &&
            fabsf(self->look.shadow_y) <= LONGEST_SHADOW) ||
           kiln_fail(error, KILN_ERROR_LIMIT, "a shadow lies at most %d pixels from its text",
                     LONGEST_SHADOW);
}

static bool check_glyph(const look_writer *self, const kiln_text_glyph *at, kiln_error *error) {
    uint32_t spread = at->font->info->spread;
    uint32_t widest = spread > 0 ? spread - 1 : KILN_MAX_OUTLINE;
    if (!(self->look.outline >= 0 && self->look.outline <= (float)widest)) {
        kiln_fail(error, KILN_ERROR_LIMIT,
                  "its outline is from 0 to %u pixels wide, not %g; a wider one needs a distance "
                  "field with more spread",
                  widest, (double)self->look.outline);
    } else if (at->glyph->width > LARGEST_GLYPH || at->glyph->height > LARGEST_GLYPH) {
        kiln_fail(error, KILN_ERROR_LIMIT, "a glyph with a look is at most %d pixels a side",
                  LARGEST_GLYPH);
    } else {
        return true;
    }
    return kiln_blame(error, "font", at->font->resource.name);
}

/* About a letter's width, so that few glyphs share a square and few squares a glyph. */
static float choose_side(const kiln_text_glyph *glyphs, uint32_t count) {
    float smallest = INFINITY;
    float largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        float size = glyphs[i].font->info->size;
        float extent = (float)(glyphs[i].glyph->width + glyphs[i].glyph->height) / 2;
        smallest = size < smallest ? size : smallest;
        largest = extent > largest ? extent : largest;
    }
    return floorf(fminf(fmaxf(fmaxf(smallest / 2, largest / 16), 4), LARGEST_SQUARE));
}

/* ---- Which glyphs reach which squares ---- */

typedef struct squares {
    int32_t left, bottom, right, top; /* inclusive */
} squares;

/* Filtering and snapping reach a pixel farther than the outline. */
static squares squares_under(const look_writer *self, const kiln_text_glyph *at, float x, float y) {
    const kiln_glyph *glyph = at->glyph;
    float margin = ceilf(self->look.outline) + 1 - kiln_spread_of(at);
    x += at->x + glyph->offset_x;
    y += at->y + glyph->offset_y;
    return (squares){(int32_t)floorf((x - margin) / self->side),
                     (int32_t)floorf((y - margin) / self->side),
                     (int32_t)floorf((x + (float)glyph->width + margin) / self->side),
                     (int32_t)floorf((y + (float)glyph->height + margin) / self->side)};
}

static bool list_squares(const look_writer *self, uint32_t glyph, squares wanted, squares done,
                         kiln_error *error) {
    kiln_pass *pass = self->pass;
    for (int32_t y = wanted.bottom; y <= wanted.top; y++) {
        for (int32_t x = wanted.left; x <= wanted.right; x++) {
            if (x >= done.left && x <= done.right && y >= done.bottom && y <= done.top) {
                continue;
            }
            reach *entry =
                kiln_buffer_extend(&pass->in_sight, &pass->device->allocator, sizeof *entry, error);
            if (!entry) {
                return false;
            }
            entry->key = (uint64_t)((uint32_t)y + ORIGIN) << 32 | ((uint32_t)x + ORIGIN);
            entry->glyph = glyph;
        }
    }
    return true;
}

static bool list_glyph(const look_writer *self, uint32_t glyph, kiln_error *error) {
    const kiln_text_glyph *at = &self->glyphs[glyph];
    if (!kiln_page_of(at) || !(fabsf(at->x) < FARTHEST_GLYPH && fabsf(at->y) < FARTHEST_GLYPH)) {
        return true;
    }
    if (!check_glyph(self, at, error)) {
        return false;
    }
    squares own = squares_under(self, at, 0, 0);
    squares shaded = squares_under(self, at, self->look.shadow_x, self->look.shadow_y);
    return list_squares(self, glyph, own, (squares){.right = -1}, error) &&
           list_squares(self, glyph, shaded, own, error);
}

static bool list_glyphs(look_writer *self, uint32_t count, kiln_error *error) {
    kiln_buffer *entries = &self->pass->in_sight;
    entries->size = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!list_glyph(self, i, error)) {
            return false;
        }
    }
    self->entry_count = entries->size / sizeof(reach);
    if (!kiln_buffer_reserve(entries, &self->pass->device->allocator, entries->size + 1, error)) {
        return false;
    }
    reach *sorted = entries->data;
    kiln_sort(sorted, self->entry_count, sizeof *sorted, sorted + self->entry_count);
    return true;
}

static reach entry_at(const look_writer *self, size_t position) {
    return ((const reach *)self->pass->in_sight.data)[position];
}

/* ---- Drawing the squares ---- */

static kiln_value color_value(const float color[4]) {
    return kiln_vec4(color[0], color[1], color[2], color[3]);
}

static bool flush(look_writer *self, kiln_error *error) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    kiln_pass *pass = self->pass;
    const kiln_text_look *look = &self->look;
    kiln_argument arguments[4 + KILN_LOOK_PAGE_ARGUMENTS] = {
        {kiln_id_of("whole_model"),
         kiln_mat4(self->pose.full_matrix ? self->pose.model : identity)},
        {kiln_id_of("lengths"), kiln_vec3(look->shadow_x, look->shadow_y, look->outline)},
        {kiln_id_of("outline_color"), color_value(look->outline_color)},
        {kiln_id_of("shadow_color"), color_value(look->shadow_color)},
    };
    kiln_look_pages_give(&self->pages, arguments + 4);
    kiln_paint paint = *self->paint;
    paint.arguments = arguments;
    paint.argument_count = KILN_COUNT(arguments);
    kiln_setup draft = {pass->device->look_material,
                        .shape = {pass->device->look_square, .count = 4},
                        .attributes_size = sizeof(kiln_look_square)};

    size_t start = self->entry_count * sizeof(reach);
    uint32_t count = (uint32_t)((pass->in_sight.size - start) / sizeof(kiln_look_square));
    pass->in_sight.size = start;
    self->pages = (kiln_look_pages){0};
    return kiln_pass_set_up(pass, &draft, &paint, NULL, error) &&
           kiln_pass_push_attributes(pass, (char *)pass->in_sight.data + start, count,
                                     self->pose.ground, &paint, error);
}

/* Takes over the pages of the text before, if this one's fit beside them. */
static void choose_pages(look_writer *self, uint32_t count) {
    self->pages = kiln_look_pages_of(self->pass);
    for (const kiln_text_glyph *at = self->glyphs; at < self->glyphs + count; at++) {
        if (kiln_page_of(at) && kiln_look_pages_bind(&self->pages, at) == KILN_LOOK_PAGES) {
            self->pages = (kiln_look_pages){0};
            return;
        }
    }
}

static uint32_t pack_tint(float channel) {
    return (uint32_t)fminf(fmaxf(channel, 0) * KILN_LOOK_FULL_TINT + 0.5f, UINT16_MAX);
}

/* What all the squares of the text have alike. */
static kiln_look_square blank_square(const look_writer *self) {
    const kiln_pose *pose = &self->pose;
    kiln_look_square square = {
        .tint = {kiln_pair(pack_tint(pose->tint[0]), pack_tint(pose->tint[1])),
                 kiln_pair(pack_tint(pose->tint[2]), pack_tint(pose->tint[3]))},
        .linear = {1, 0, 0, 1},
        .form = self->side * 64 + (float)(self->placement->flip_x + 2 * self->placement->flip_y),
    };
    if (!pose->full_matrix) {
        memcpy(square.linear, pose->instance.linear, sizeof square.linear);
        memcpy(square.origin, pose->instance.origin, sizeof square.origin);
    }
    return square;
}

static uint32_t pack_place(float place, int32_t square, uint32_t texel) {
    int64_t steps = llround(((double)place - (double)square) * KILN_LOOK_STEPS);
    return (uint32_t)(steps + KILN_LOOK_MIDDLE) << 14 | texel;
}

static uint32_t pack_color(const float *color) {
    uint32_t packed = color ? 0 : UINT32_MAX;
    for (uint32_t i = 0; color && i < 4; i++) {
        packed |= (uint32_t)(fminf(fmaxf(color[i], 0), 1) * 255 + 0.5f) << 8 * i;
    }
    return packed;
}

static kiln_look_glyph pack_glyph(const kiln_look_square *square, const kiln_text_glyph *at,
                                  uint32_t page) {
    const kiln_glyph *glyph = at->glyph;
    uint32_t bottom = kiln_page_of(at)->info.height - glyph->y - glyph->height;
    return (kiln_look_glyph){
        pack_place(at->x + glyph->offset_x, square->left, glyph->x),
        pack_place(at->y + glyph->offset_y, square->bottom, bottom),
        glyph->width | glyph->height << 12 | page << 24 | (uint32_t)glyph->colored << 26,
        pack_color(at->color),
    };
}

/* Takes entries from `*position` on, for as long as they are of one square and fit it. False if the
 * next one's page must wait for another draw. */
static bool fill_square(look_writer *self, size_t *position, kiln_look_square *square) {
    uint64_t key = entry_at(self, *position).key;
    square->left = (int32_t)((int64_t)(key & UINT32_MAX) - ORIGIN) * (int32_t)self->side;
    square->bottom = (int32_t)((int64_t)(key >> 32) - ORIGIN) * (int32_t)self->side;
    for (uint32_t i = 0; i < KILN_LOOK_GLYPHS && *position < self->entry_count; i++, ++*position) {
        reach entry = entry_at(self, *position);
        if (entry.key != key) {
            break;
        }
        uint32_t page = kiln_look_pages_bind(&self->pages, &self->glyphs[entry.glyph]);
        if (page == KILN_LOOK_PAGES) {
            return false;
        }
        square->glyphs[i] = pack_glyph(square, &self->glyphs[entry.glyph], page);
        square->form += 4;
    }
    return true;
}

/* A square with more glyphs or pages than one can hold is drawn in parts, one over the other. */
static bool add_squares(look_writer *self, kiln_error *error) {
    kiln_pass *pass = self->pass;
    const kiln_look_square blank = blank_square(self);
    bool added = true;
    for (size_t position = 0; added && position < self->entry_count;) {
        size_t start = position;
        bool alone = self->pages.count == 0;
        kiln_look_square square = blank;
        if (fill_square(self, &position, &square) || alone) {
            added = kiln_buffer_append(&pass->in_sight, &pass->device->allocator, &square,
                                       sizeof square, error);
        } else {
            position = start;
            added = flush(self, error);
        }
    }
    return added && flush(self, error);
}

bool kiln_look_add(kiln_pass *pass, const kiln_text_glyph *glyphs, uint32_t count,
                   const kiln_placement *placement, const kiln_paint *paint, kiln_error *error) {
    look_writer self = {pass,  glyphs,       placement,
                        paint, *paint->look, .side = choose_side(glyphs, count)};
    if (!kiln_look_has_outline(&self.look)) {
        self.look.outline = self.look.outline_color[3] = 0;
    }
    if (!(self.look.shadow_color[3] > 0)) {
        self.look.shadow_x = self.look.shadow_y = self.look.shadow_color[3] = 0;
    }
    if (!check_look(&self, error) || !list_glyphs(&self, count, error)) {
        return false;
    }
    if (self.entry_count == 0) {
        return true;
    }
    kiln_pose_set(&self.pose, pass->device->look_material->pipeline, placement);
    choose_pages(&self, count);
    return add_squares(&self, error);
}
