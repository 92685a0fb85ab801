#include "compiler/image/packing.h"

#include <math.h>
#include <stb_rect_pack.h>

/* With more items than this, one width packs about as well as another. */
#define MOST_TO_SEARCH 16384

/* An item with its padding. Here every length counts steps of the alignment. */
typedef struct slot {
    packing_item *item;
    uint32_t width, height;
    bool placed;
    uint32_t x, y;
} slot;

typedef struct packer {
    uint32_t step;   /* in pixels */
    uint32_t margin; /* at a page's top and left; the slots bring the rest */
    uint32_t side;   /* of the room for slots */
    stbrp_node *nodes;
    slot *waiting;
    uint32_t waiting_count;
} packer;

static uint32_t steps_for(uint32_t pixels, uint32_t step) {
    return (pixels + step - 1) / step;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static int tallest_first(const void *left, const void *right) {
    const slot *a = left;
    const slot *b = right;
    int order = compare_numbers(b->height, a->height);
    order = order ? order : compare_numbers(b->width, a->width);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

/* Places the waiting slots that fit in `width`, and says whether that was all of them. They go to
 * stb_rect_pack singly, since it would leave the order of equal ones to the C library's qsort. */
static bool fill(const packer *self, uint32_t width, packing_page *used) {
    stbrp_context context;
    stbrp_init_target(&context, (int)width, (int)self->side, self->nodes, (int)width + 1);
    *used = (packing_page){0};
    bool all = true;
    for (slot *at = self->waiting; at < self->waiting + self->waiting_count; at++) {
        stbrp_rect place = {.w = (int)at->width, .h = (int)at->height};
        at->placed = stbrp_pack_rects(&context, &place, 1);
        all &= at->placed;
        if (at->placed) {
            at->x = (uint32_t)place.x;
            at->y = (uint32_t)place.y;
            used->width = larger(used->width, at->x + at->width);
            used->height = larger(used->height, at->y + at->height);
        }
    }
    return all;
}

/* The whole side, unless one page will hold all that waits. Then it is whichever of a few widths,
 * from a square's to twice that, wastes least. */
static uint32_t choose_width(const packer *self) {
    uint64_t area = 0;
    uint32_t widest = 0;
    for (const slot *at = self->waiting; at < self->waiting + self->waiting_count; at++) {
        area += (uint64_t)at->width * at->height;
        widest = larger(widest, at->width);
    }
    uint32_t square = larger(widest, (uint32_t)ceil(sqrt((double)area)));
    if (self->waiting_count > MOST_TO_SEARCH) {
        return square * 9 / 8 < self->side ? square * 9 / 8 : self->side;
    }
    uint32_t best = self->side;
    uint32_t least = UINT32_MAX;
    for (uint32_t eighths = 8; eighths <= 16 && square * eighths / 8 <= self->side; eighths++) {
        uint32_t width = square * eighths / 8;
        packing_page used;
        if (fill(self, width, &used) && used.width * used.height < least) {
            least = used.width * used.height;
            best = width;
        }
    }
    return best;
}

static void settle(const packer *self, const slot *placed, uint32_t page) {
    placed->item->page = page;
    placed->item->x = (self->margin + placed->x) * self->step;
    placed->item->y = (self->margin + placed->y) * self->step;
}

static packing_page page_around(const packer *self, uint32_t width, uint32_t height) {
    return (packing_page){(self->margin + width) * self->step,
                          (self->margin + height) * self->step};
}

static packing_page fill_page(packer *self, uint32_t page) {
    packing_page used;
    fill(self, choose_width(self), &used);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->waiting_count; i++) {
        if (self->waiting[i].placed) {
            settle(self, &self->waiting[i], page);
        } else {
            self->waiting[kept++] = self->waiting[i];
        }
    }
    self->waiting_count = kept;
    return page_around(self, used.width, used.height);
}

packing_pages pack_rectangles(kiln_arena *arena, packing_item *items, uint32_t count,
                              packing_options options) {
    kiln_arena scratch = {0};
    packer self = {.step = larger(options.alignment, 1)};
    self.margin = steps_for(options.padding, self.step);
    self.side = larger(options.side / self.step, self.margin) - self.margin;
    self.nodes = arena_new(&scratch, stbrp_node, self.side + 1);
    self.waiting = arena_new(&scratch, slot, count);
    packing_pages pages = {0};
    for (packing_item *item = items; item < items + count; item++) {
        slot next = {.item = item,
                     .width = steps_for(item->width + options.padding, self.step),
                     .height = steps_for(item->height + options.padding, self.step)};
        if (item->width == 0 || item->height == 0) {
            continue;
        }
        if (next.width <= self.side && next.height <= self.side) {
            self.waiting[self.waiting_count++] = next;
        } else {
            settle(&self, &next, pages.count);
            *list_add(arena, &pages) = page_around(&self, next.width, next.height);
        }
    }
    sort_items(self.waiting, self.waiting_count, sizeof *self.waiting, tallest_first);
    while (self.waiting_count > 0) {
        packing_page page = fill_page(&self, pages.count);
        *list_add(arena, &pages) = page;
    }
    kiln_arena_free(&scratch);
    return pages;
}
