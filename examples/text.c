/* Baked fonts: UTF-8, measuring and aligning, tabs, the fallback glyph, and glyphs placed one by
 * one as a shaper would. */
#include "examples/support/example.h"

#include <math.h>
#include <string.h>

static const float cream[] = {0.98f, 0.94f, 0.84f, 1};
static const float ember[] = {0.96f, 0.60f, 0.32f, 1};
static const float ash[] = {0.60f, 0.58f, 0.68f, 1};
static const float slate[] = {0.19f, 0.17f, 0.25f, 1};

typedef struct page {
    kiln_pass *pass;
    const kiln_texture *white;
    const kiln_font *title, *body;
    kiln_error *error;
} page;

static kiln_text_size measure(const kiln_font *font, const char *text) {
    return kiln_text_measure(kiln_font_get_info(font), text, strlen(text));
}

/* `align` is 0 for text that starts at x, 0.5 for centred, and 1 for text that ends there. */
static bool write_line(const page *page, float x, float y, float align, const float *color,
                       const char *text) {
    /* On whole pixels, text is as sharp as it was baked. */
    x -= measure(page->body, text).width * align;
    const kiln_placement start = {.x = roundf(x), .y = roundf(y), .tint = color};
    return kiln_pass_add_text(page->pass, page->body, text, &start, NULL, page->error);
}

/* A heading, and text on a panel that is measured to fit it. */
static bool write_card(const page *page, float x, float y, const char *heading, const char *text) {
    const float margin = 16, width = 272;
    const kiln_font_info *font = kiln_font_get_info(page->body);
    float height = ceilf(measure(page->body, text).height) + 2 * margin;
    const kiln_placement panel = {
        .x = x, .y = y - height, .stretch_x = width, .stretch_y = height, .tint = slate};
    return write_line(page, x, y + 10, 0, ember, heading) &&
           kiln_pass_add_image(page->pass, page->white, &panel, NULL, page->error) &&
           write_line(page, x + margin, y - margin - font->ascent, 0, cream, text);
}

/* Lays the text out, and then moves each glyph. */
static bool write_wave(const page *page, float center, float y, double time_ms, const char *text) {
    kiln_shaped_glyph glyphs[64];
    uint32_t count = 0;
    kiln_text_layout layout = {
        .font = kiln_font_get_info(page->title), .text = text, .length = strlen(text)};
    for (kiln_placed_glyph next; count < 64 && kiln_text_next(&layout, &next); count++) {
        float lift = 7 * (float)sin(next.x / 45 - time_ms / 300);
        glyphs[count] = (kiln_shaped_glyph){next.glyph->index, next.x, next.y + lift};
    }
    const kiln_placement start = {.x = center - layout.x / 2, .y = y, .tint = ember};
    const kiln_placement shadow = {.x = start.x + 3, .y = y - 4, .tint = slate};
    return kiln_pass_add_glyphs(page->pass, page->title, glyphs, count, &shadow, NULL,
                                page->error) &&
           kiln_pass_add_glyphs(page->pass, page->title, glyphs, count, &start, NULL, page->error);
}

/* Text turns about its start, so the start moves to keep the middle still. */
static bool write_turned(const page *page, float x, float y, double time_ms, const char *text) {
    const float angle = 0.15f * (float)sin(time_ms / 900), scale = 0.7f;
    float half = measure(page->title, text).width * scale / 2;
    const kiln_placement start = {.x = x - half * cosf(angle),
                                  .y = y - half * sinf(angle),
                                  .rotation = angle,
                                  .scale = scale,
                                  .tint = cream};
    return kiln_pass_add_text(page->pass, page->title, text, &start, NULL, page->error);
}

static bool write_page(const page *page, float center, float top, double time_ms) {
    const float left = center - 432, right = center + 432;
    return write_wave(page, center, top - 90, time_ms, "Words, well fired") &&
           write_line(page, center, top - 136, 0.5f, ash,
                      "Baked once with FreeType, then laid out with no allocation") &&
           write_card(page, left, top - 200, "UTF-8",
                      "The potter’s wheel turns.\nDie Töpferscheibe dreht sich.\n"
                      "Koło garncarskie się kręci.\nΟ τροχός γυρίζει.\nГончарный круг вертится.") &&
           write_card(page, left + 296, top - 200, "Tabs",
                      "Jug\t\t\t€12\t\t950 °C\nBowl\t\t\t€18\t\t1060 °C\nVase\t\t\t€35\t\t1220 °C\n"
                      "Teapot\t\t€48\t\t1280 °C\nTile\t\t\t€3\t\t1100 °C") &&
           write_card(page, left + 592, top - 200, "Kerning and fallback",
                      "AVATAR, WAVY, To You\n\nNot baked: 窯\nNot UTF-8: \xFF\n← ↑ → ↓ • … “ ”") &&
           write_line(page, left, top - 360, 0, ash, "← from the left") &&
           write_line(page, center, top - 360, 0.5f, ash, "centred") &&
           write_line(page, right, top - 360, 1, ash, "to the right →") &&
           write_turned(page, center, top - 460, time_ms, "Turned and scaled");
}

static bool draw(example *app) {
    const kiln_pass_options screen = {.camera = &app->camera,
                                      .clear = {KILN_CLEAR_COLOR, {0.11f, 0.10f, 0.15f, 1}}};
    const page page = {
        .pass = kiln_frame_begin_pass(app->frame, &screen, &app->error),
        .white = kiln_device_get_white(app->device),
        .title = kiln_generation_find_font(app->assets, kiln_id_of("ui:title"), &app->error),
        .body = kiln_generation_find_font(app->assets, kiln_id_of("ui:body"), &app->error),
        .error = &app->error,
    };
    return page.pass && page.title && page.body &&
           write_page(&page, floorf((float)app->camera.width / 2), (float)app->camera.height,
                      app->time_ms);
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "Text from baked fonts: measured, aligned, tinted and placed glyph by glyph.\n",
        .still_ms = 1000,
    };
    example app;
    bool running = example_start(&app, count, words, &options);
    while (running && example_next_frame(&app)) {
        running = draw(&app) || example_carry_on(&app);
    }
    return example_finish(&app);
}
