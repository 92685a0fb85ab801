/* One dialogue in four languages: shaped, wrapped in a nine-slice box, and typed out. */
#include "examples/support/example.h"

#include <kiln/shaping.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CLUSTERS_PER_MS 0.05
#define REREAD_MS 250.0
#define BOX_WIDTH 432.0f
#define MARGIN 24.0f

enum {
    LANGUAGE_COUNT = 4,
    MOST_BYTES = 2048,
    MOST_SPANS = 16,
};

static const float cream[] = {0.98f, 0.94f, 0.84f, 1};
static const float ember[] = {1, 0.64f, 0.38f, 1};
static const float sky[] = {0.56f, 0.82f, 1, 1};

typedef struct dialogue {
    const char *language;
    char words[MOST_BYTES]; /* as translated: the speaker, and on the next line the speech */
    kiln_paragraph *paragraph;
    double started_ms;
} dialogue;

typedef struct scene {
    kiln_shaper *shaper;
    dialogue dialogues[LANGUAGE_COUNT];
    double next_reading_ms;
} scene;

/* Text with its coloured parts. What does not fit is left out. */
typedef struct speech {
    char text[MOST_BYTES];
    size_t length;
    kiln_text_span spans[MOST_SPANS];
    uint32_t span_count;
} speech;

static void say(speech *self, const char *words, size_t length, const float *color) {
    if (length >= MOST_BYTES - self->length) {
        return;
    }
    if (color && self->span_count < MOST_SPANS) {
        self->spans[self->span_count++] =
            (kiln_text_span){self->length, self->length + length, .color = color};
    }
    memcpy(self->text + self->length, words, length);
    self->length += length;
}

/* Fills in what only the running game knows. */
static void compose(speech *self, const char *words) {
    /* The name is isolated, so that its direction cannot disturb the sentence's. */
    static const char *const values[][2] = {{"{name}", "\u2068Mira\u2069"}, {"{count}", "12"}};
    size_t speaker = strcspn(words, "\r\n");
    say(self, words, speaker, ember);
    for (words += speaker; *words;) {
        size_t used = 0;
        for (size_t i = 0; !used && i < sizeof values / sizeof *values; i++) {
            if (strncmp(words, values[i][0], strlen(values[i][0])) == 0) {
                say(self, values[i][1], strlen(values[i][1]), sky);
                used = strlen(values[i][0]);
            }
        }
        if (!used) {
            say(self, words, used = 1, NULL);
        }
        words += used;
    }
    while (self->length > 0 && strchr("\r\n", self->text[self->length - 1])) {
        self->text[--self->length] = '\0';
    }
}

/* From words/LANGUAGE.txt beside the catalogue. `words` is zeroed. */
static void read_words(const example *app, const char *language, char *words) {
    const char *catalogue = app->command.catalogue, *slash = strrchr(catalogue, '/');
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%.*swords/%.8s.txt", slash ? (int)(slash - catalogue) + 1 : 0,
             catalogue, language);
    FILE *file = fopen(path, "rb");
    if (file) {
        words[fread(words, 1, MOST_BYTES - 1, file)] = '\0';
        fclose(file);
    } else {
        snprintf(words, MOST_BYTES, "No translation\n%.1024s", path);
    }
}

/* Lays the dialogue out when it is new, and when its translation has been saved. */
static bool translate(example *app, kiln_shaper *shaper, dialogue *self) {
    char words[MOST_BYTES] = {0};
    read_words(app, self->language, words);
    if (self->paragraph && strcmp(words, self->words) == 0) {
        return true;
    }
    speech said = {0};
    compose(&said, words);
    const kiln_paragraph_options options = {
        .text = said.text,
        .spans = said.spans,
        .span_count = said.span_count,
        .font = kiln_generation_find_font(app->assets, kiln_id_of("talk:speech"), &app->error),
        .shaper = shaper,
        .language = self->language,
        .width = BOX_WIDTH - 2 * MARGIN,
        .line_spacing = 1.3f,
        .max_lines = 6,
    };
    kiln_paragraph *paragraph = kiln_paragraph_create(&options, &app->error);
    if (paragraph) {
        kiln_paragraph_destroy(self->paragraph);
        self->paragraph = paragraph;
        memcpy(self->words, words, sizeof words);
        self->started_ms = app->time_ms;
    }
    return paragraph != NULL;
}

static bool draw_dialogue(example *app, kiln_pass *pass, dialogue *self, float x, float top) {
    /* The glyphs that a new translation needs come with the next generation. */
    if (!kiln_paragraph_follow(self->paragraph, app->assets, &app->error)) {
        return false;
    }
    const kiln_paragraph_info *info = kiln_paragraph_get_info(self->paragraph);
    const kiln_texture *art =
        kiln_generation_find_texture(app->assets, kiln_id_of("graphics/box.png"), &app->error);
    const kiln_panel box = {BOX_WIDTH, ceilf(info->height) + 2 * MARGIN,
                            .borders = {16, 16, 16, 16}};
    const kiln_placement corner = {.x = x, .y = top - box.height};
    const kiln_placement inside = {.x = x + MARGIN, .y = top - MARGIN, .tint = cream};
    double typed = fmin((app->time_ms - self->started_ms) * CLUSTERS_PER_MS, info->cluster_count);
    return kiln_pass_add_image_panel(pass, art, &box, &corner, NULL, &app->error) &&
           kiln_pass_add_paragraph_part(pass, self->paragraph, (uint32_t)typed, &inside, NULL,
                                        &app->error);
}

static bool draw(example *app, scene *self) {
    const kiln_pass_options screen = {
        .camera = &app->camera, .clear = {KILN_CLEAR_COLOR, .color = {0.11f, 0.10f, 0.15f, 1}}};
    kiln_pass *pass = kiln_frame_begin_pass(app->frame, &screen, &app->error);
    bool reread = app->time_ms >= self->next_reading_ms, drawn = true;
    self->next_reading_ms = reread ? app->time_ms + REREAD_MS : self->next_reading_ms;
    for (int i = 0; drawn && i < LANGUAGE_COUNT; i++) {
        dialogue *each = &self->dialogues[i];
        each->started_ms = example_was_pressed(app, ' ') ? app->time_ms : each->started_ms;
        float x = floorf((float)app->camera.width / 2) + (i % 2 ? 16 : -16 - BOX_WIDTH);
        float top = i < 2 ? (float)app->camera.height - 32 : floorf((float)app->camera.height / 2);
        drawn = ((each->paragraph && !reread) || translate(app, self->shaper, each)) &&
                draw_dialogue(app, pass, each, x, top);
    }
    return drawn;
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "One dialogue in English, Arabic, Hindi and Japanese. Space types it again.\n"
                   "Edit examples/text/graphics/words while this runs beside\n"
                   "  manifestc watch examples/text -o build/examples/text.kcat\n",
        .catalogue = "text",
        .still_ms = 60000,
    };
    static scene self = {
        .dialogues = {
            {.language = "en"}, {.language = "ar"}, {.language = "hi"}, {.language = "ja"}}};
    example app;
    bool running = example_start(&app, count, words, &options);
    self.shaper = running ? kiln_shaper_create(NULL, &app.error) : NULL;
    while (running && self.shaper && example_next_frame(&app)) {
        running = draw(&app, &self) || example_carry_on(&app);
    }
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        kiln_paragraph_destroy(self.dialogues[i].paragraph);
    }
    kiln_shaper_destroy(self.shaper);
    return example_finish(&app);
}
