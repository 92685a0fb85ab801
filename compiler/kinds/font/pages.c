#include "compiler/kinds/font/pages.h"

#include "compiler/image/packing.h"
#include "compiler/kinds/font/glyph.h"
#include "compiler/kinds/image/job.h"
#include "compiler/os/jobs.h"
#include "runtime/base/hash.h"

#include <string.h>

#define PAGE_SIDE 2048
/* Between glyphs and around the page, so that filtering reaches no neighbour. */
#define GAP 1
/* Fewer would not repay opening the faces again. */
#define GLYPHS_PER_THREAD 32

static uint32_t pack(kiln_glyph *glyphs, uint32_t count, bool colored, uint32_t first_page) {
    kiln_arena scratch = {0};
    packing_item *items = arena_new(&scratch, packing_item, count);
    for (uint32_t i = 0; i < count; i++) {
        if (glyphs[i].colored == colored) {
            items[i] = (packing_item){.width = glyphs[i].width, .height = glyphs[i].height};
        }
    }
    packing_pages pages = pack_rectangles(&scratch, items, count,
                                          (packing_options){.side = PAGE_SIDE, .padding = GAP});
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].width > 0) {
            glyphs[i].page = first_page + items[i].page;
            glyphs[i].x = items[i].x;
            glyphs[i].y = items[i].y;
        }
    }
    kiln_arena_free(&scratch);
    return first_page + pages.count;
}

bool pages_pack(const asset *font, kiln_glyph *glyphs) {
    kiln_font_info *info = font->font;
    for (const kiln_glyph *glyph = glyphs; glyph < glyphs + info->glyph_count; glyph++) {
        if (glyph->width > PAGE_SIDE - 2 * GAP || glyph->height > PAGE_SIDE - 2 * GAP) {
            json_report(json_get(font->node, "size"), CODE_LIMIT,
                        "at this size glyph %u is %u x %u pixels; the limit is %u a side",
                        glyph->index, glyph->width, glyph->height, PAGE_SIDE - 2 * GAP);
            return false;
        }
    }
    uint32_t white_count = pack(glyphs, info->glyph_count, false, 0);
    info->page_count = pack(glyphs, info->glyph_count, true, white_count);
    return true;
}

typedef struct glyph_page {
    const asset *font;
    const font_file *files;
    uint32_t jobs;
    LIST(const kiln_glyph *) glyphs;
} glyph_page;

typedef struct painter {
    const glyph_page *page;
    const bitmap *image;
    font_file *files; /* with their bytes, for the faces on the page */
    font_face *faces; /* each worker's own, opened as it needs them */
    atomic_bool failed;
} painter;

static void draw_glyph(void *user, uint32_t index, uint32_t worker) {
    painter *self = user;
    const glyph_page *page = self->page;
    const kiln_glyph *glyph = page->glyphs.items[index];
    font_face *face = &self->faces[worker * page->font->font->face_count + glyph->face];
    if (self->failed ||
        (!face->library &&
         !face_open(face, page->font, glyph->face, self->files[glyph->face].data)) ||
        !glyph_draw(face, glyph, self->image)) {
        self->failed = true;
    }
}

static bool draw_page(const image_job *job, uint32_t side, file_data *file, bitmap *image) {
    (void)side;
    (void)file;
    const glyph_page *page = job->subject;
    /* White even where it is transparent, so that filtering adds no dark edge. */
    *image = bitmap_create(job->info->width, job->info->height);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        memset(image->pixels + 4 * i, 255, 3);
    }
    uint32_t threads = 1 + page->glyphs.count / GLYPHS_PER_THREAD;
    threads = threads < page->jobs ? threads : page->jobs;
    size_t face_count = (size_t)threads * page->font->font->face_count;
    kiln_arena scratch = {0};
    painter self = {page, image, .faces = arena_new(&scratch, font_face, face_count)};
    self.files = must(kiln_arena_copy(&scratch, page->files, page->font->font->face_count,
                                      sizeof *self.files, NULL));
    for (uint32_t i = 0; !self.failed && i < page->glyphs.count; i++) {
        self.failed = !files_read_late(&scratch, &self.files[page->glyphs.items[i]->face]);
    }
    jobs_run(threads, page->glyphs.count, draw_glyph, &self);
    for (size_t i = 0; i < face_count; i++) {
        face_close(&self.faces[i]);
    }
    kiln_arena_free(&scratch);
    if (self.failed) {
        bitmap_free(image);
    }
    return !self.failed;
}

/* It is just large enough for its glyphs. Colour is premultiplied, so that it filters cleanly. */
static void add_page(project *project, baker *baker, const glyph_page *page, kiln_id id,
                     uint32_t number) {
    uint32_t width = 0;
    uint32_t height = 0;
    bool colored = false;
    for (uint32_t i = 0; i < page->glyphs.count; i++) {
        const kiln_glyph *glyph = page->glyphs.items[i];
        width = glyph->x + glyph->width > width ? glyph->x + glyph->width : width;
        height = glyph->y + glyph->height > height ? glyph->y + glyph->height : height;
        colored = glyph->colored;
    }
    kiln_image_info *shape = project_add(project, KILN_KIND_IMAGE, id, NULL)->image;
    shape->width = width + GAP;
    shape->height = height + GAP;
    image_job *image = image_job_add(
        project, baker, shape, (kiln_image_options){.premultiply = colored, .no_mipmaps = true});
    shape->source.white = !colored;
    shape->source_hash = kiln_hash(&number, sizeof number, page->font->font->source_hash);
    image->job.origin = ((const font_request *)page->font->details)->faces.items[0].file.path;
    image->draw = draw_page;
    image->subject = page;
}

void pages_add(project *project, baker *baker, const asset *font, const font_file *files) {
    kiln_arena *arena = &project->arena;
    kiln_font_info *info = font->font;
    glyph_page *pages = arena_new(arena, glyph_page, info->page_count);
    kiln_id *ids = arena_new(arena, kiln_id, info->page_count);
    for (uint32_t i = 0; i < info->page_count; i++) {
        pages[i] = (glyph_page){font, files, .jobs = project->jobs};
    }
    for (const kiln_glyph *at = info->glyphs; at < info->glyphs + info->glyph_count; at++) {
        if (at->width > 0) {
            *list_add(arena, &pages[at->page].glyphs) = at;
        }
    }
    for (uint32_t i = 0; i < info->page_count; i++) {
        ids[i] = kiln_id_of(arena_format(arena, "%s#%u", kiln_id_text(info->id), i));
        add_page(project, baker, &pages[i], ids[i], i);
    }
    info->pages = ids;
}
