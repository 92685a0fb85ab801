#include "runtime/draw/batch.h"

/* Choosing among pages takes another program, and makes each fragment dearer. So it must save many
 * draws, all of them short. Glyphs are small, and so for text it is enough that a page comes back.
 */
enum {
    MANY_CHANGES = 32,
    LONG_STRETCH = 64,
    LONG_TEXT = 1024,
};

static const kiln_setup *setup_at(kiln_playlist list, uint32_t position) {
    return kiln_pass_setup(list.pass, kiln_run_at(list, position)->setup);
}

static const kiln_binding *image_of(const kiln_pass *pass, const kiln_setup *setup) {
    return kiln_image_binding(setup->material->pipeline,
                              (const char *)pass->bytes.data + setup->values, &setup->image);
}

/* Whether they match but for their image's texture. `a` has an image. */
static bool are_pages(const kiln_pass *pass, const kiln_setup *a, const kiln_setup *b) {
    kiln_setup like_a = *b;
    like_a.image.width = a->image.width;
    like_a.image.height = a->image.height;
    like_a.image.straightened = a->image.straightened;
    like_a.values = a->values;
    if (!kiln_setups_match(pass, a, &like_a)) {
        return false;
    }
    const char *ours = (const char *)pass->bytes.data + a->values;
    const char *theirs = (const char *)pass->bytes.data + b->values;
    size_t before = (size_t)((const char *)&image_of(pass, a)->texture - ours);
    size_t after = before + sizeof(void *);
    return memcmp(ours, theirs, before) == 0 &&
           memcmp(ours + after, theirs + after, a->material->pipeline->values_size - after) == 0;
}

/* The batch's page count, if it has no such page. */
static uint32_t find_page(const kiln_pass *pass, const kiln_batch *batch, const kiln_setup *setup) {
    const kiln_texture *texture = image_of(pass, setup)->texture;
    uint32_t page = 0;
    while (page < batch->page_count && image_of(pass, batch->pages[page])->texture != texture) {
        page++;
    }
    return page;
}

static bool may_add(kiln_playlist list, const kiln_batch *batch) {
    if (batch->end == kiln_pass_run_count(list.pass)) {
        return false;
    }
    const kiln_run *next = kiln_run_at(list, batch->end);
    return next->full_matrix == kiln_run_at(list, batch->first)->full_matrix &&
           next->count <= UINT32_MAX - batch->instance_count;
}

static void add(kiln_playlist list, kiln_batch *batch) {
    batch->instance_count += kiln_run_at(list, batch->end++)->count;
}

/* Gives how often the page changes. */
static uint32_t add_pages(kiln_playlist list, kiln_batch *batch, uint32_t long_stretch) {
    uint32_t changes = 0;
    uint32_t last = 0;
    uint32_t stretch = batch->instance_count;
    while (may_add(list, batch) &&
           are_pages(list.pass, batch->pages[0], setup_at(list, batch->end))) {
        const kiln_setup *setup = setup_at(list, batch->end);
        uint32_t page = find_page(list.pass, batch, setup);
        stretch = (page == last ? stretch : 0) + kiln_run_at(list, batch->end)->count;
        if (page == KILN_MAX_PAGES || stretch >= long_stretch) {
            break;
        }
        if (page == batch->page_count) {
            batch->pages[batch->page_count++] = setup;
        }
        changes += page != last;
        last = page;
        add(list, batch);
    }
    return changes;
}

static bool has_flat_image(const kiln_setup *setup) {
    const kiln_quad_image *image = &setup->image;
    return image->width > 0 && image->parameter != KILN_NO_IMAGE &&
           setup->material->pipeline->contract->parameters[image->parameter].type ==
               KILN_TYPE_SAMPLER2D;
}

kiln_batch kiln_batch_at(kiln_playlist list, uint32_t position) {
    const kiln_setup *setup = setup_at(list, position);
    kiln_batch batch = {position, position, .pages = {setup}, .page_count = 1};
    add(list, &batch);
    if (!setup->material) {
        return batch;
    }
    while (list.ranks && may_add(list, &batch) &&
           (setup == setup_at(list, batch.end) ||
            kiln_setups_match(list.pass, setup, setup_at(list, batch.end)))) {
        add(list, &batch);
    }
    bool text = setup->image.cells == KILN_CELL_GLYPH;
    uint32_t long_stretch = text ? LONG_TEXT : LONG_STRETCH;
    if (batch.instance_count >= long_stretch || !has_flat_image(setup)) {
        return batch;
    }
    kiln_batch paged = batch;
    uint32_t changes = add_pages(list, &paged, long_stretch);
    return changes >= (text ? paged.page_count : MANY_CHANGES) ? paged : batch;
}

const void *kiln_batch_gather(kiln_playlist list, const kiln_batch *batch, kiln_buffer *gathered) {
    const kiln_run *first = kiln_run_at(list, batch->first);
    const char *instances = list.pass->instances.data;
    if (!list.ranks || batch->end == batch->first + 1) {
        return instances + first->instances;
    }
    size_t size = kiln_setup_instance_size(batch->pages[0], first->full_matrix);
    const char *start = (char *)gathered->data + gathered->size;
    for (uint32_t i = batch->first; i < batch->end; i++) {
        const kiln_run *run = kiln_run_at(list, i);
        memcpy((char *)gathered->data + gathered->size, instances + run->instances,
               run->count * size);
        gathered->size += run->count * size;
    }
    return start;
}

void kiln_batch_list_pages(kiln_playlist list, const kiln_batch *batch, uint8_t *page_of) {
    for (uint32_t i = batch->first; i < batch->end; i++) {
        uint32_t count = kiln_run_at(list, i)->count;
        memset(page_of, (int)find_page(list.pass, batch, setup_at(list, i)), count);
        page_of += count;
    }
}
