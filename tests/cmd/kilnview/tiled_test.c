/* Seeded maps, against the pictures of Tiled's own tmxrasterizer. An argument multiplies their
 * number. */
#include "tests/compiler/maps/levels.h"

#define TILES_IN_A_SET 6

static uint32_t effort = 1;

typedef struct author {
    uint64_t seed;
    scratch tree;
    FILE *file;
    kiln_map_orientation orientation;
    bool infinite;
    int columns, rows, tile_width, tile_height;
    int first_row; /* of an infinite map's chunks */
    int next_id;
} author;

static int between(author *self, int least, int most) {
    return least + (int)random_below(&self->seed, most - least + 1);
}

static bool one_in(author *self, int count) {
    return between(self, 1, count) == 1;
}

#define pick(self, ...)                                                                            \
    WORDS(__VA_ARGS__)[between(self, 0, sizeof WORDS(__VA_ARGS__) / sizeof(char *) - 2)]

/* Noise, with holes and with magenta for a colour key. */
static void write_image(author *self, const char *name, int width, int height) {
    uint8_t *pixels = scratch_allocate((size_t)width * height * 4);
    for (uint8_t *at = pixels; at < pixels + width * height * 4; at += 4) {
        bool magenta = one_in(self, 8);
        for (int i = 0; i < 3; i++) {
            at[i] = magenta ? 255 * (i != 1) : between(self, 0, 255);
        }
        at[3] = magenta || !one_in(self, 4) ? 255 : 0;
    }
    scratch_write_png(self->tree, scratch_format("graphics/%s", name), width, height, pixels);
    fprintf(self->file, "<image source='%s' width='%d' height='%d'", name, width, height);
}

static void write_tile_offset(author *self) {
    int x = between(self, -3, 3);
    fprintf(self->file, "<tileoffset x='%d' y='%d'/>", x, between(self, -3, 3));
}

/* Sides are even, since Tiled turns a tile about its centre. */
static void write_tilesets(author *self) {
    int width = 2 * between(self, 2, 8);
    int height = 2 * between(self, 2, 8);
    int margin = between(self, 0, 2);
    int spacing = between(self, 0, 2);
    fprintf(self->file,
            "<tileset firstgid='1' name='grid' tilewidth='%d' tileheight='%d' margin='%d' "
            "spacing='%d' objectalignment='%s'>",
            width, height, margin, spacing, pick(self, "unspecified", "center", "topright"));
    write_tile_offset(self);
    write_image(self, "grid.png", 2 * margin + 3 * width + 2 * spacing,
                2 * margin + 2 * height + spacing);
    fprintf(self->file,
            "%s/></tileset>\n<tileset firstgid='%d' name='loose' tilewidth='16' "
            "tileheight='16'>",
            pick(self, "", " trans='ff00ff'"), 1 + TILES_IN_A_SET);
    write_tile_offset(self);
    for (int id = 0; id < TILES_IN_A_SET; id++) {
        fprintf(self->file, "<tile id='%d'>", 2 * id);
        width = 2 * between(self, 1, 8);
        write_image(self, scratch_format("%d.png", id), width, 2 * between(self, 1, 8));
        fputs("/></tile>", self->file);
    }
    fputs("</tileset>\n", self->file);
}

/* A hexagon's turns are no right angles, so no two renderers pick the same pixels for them. */
static kiln_tile random_tile(author *self, bool may_turn) {
    kiln_tile id = between(self, 0, TILES_IN_A_SET - 1);
    kiln_tile flags = (kiln_tile)between(self, 0, 7) << 29;
    may_turn = may_turn && self->orientation != KILN_MAP_HEXAGONAL;
    return (one_in(self, 2) ? 1 + id : 1 + TILES_IN_A_SET + 2 * id) |
           (may_turn ? flags : flags & ~KILN_TILE_FLIP_DIAGONAL);
}

static const char *random_tiles(author *self, data_form form, int count) {
    kiln_tile *tiles = scratch_allocate(count * sizeof *tiles);
    for (int i = 0; i < count; i++) {
        tiles[i] = i > 0 && one_in(self, 3) ? 0 : random_tile(self, true);
    }
    return data_content(form, tiles, count);
}

static void write_tiles(author *self) {
    data_form form = between(self, 0, DATA_FORM_COUNT - 1);
    fprintf(self->file, " width='%d' height='%d'><data %s>", self->columns, self->rows,
            data_attributes(form));
    for (int i = 0; self->infinite && i < 2; i++) {
        fprintf(self->file, "<chunk x='%d' y='%d' width='16' height='16'>",
                16 * between(self, -1, 0), self->first_row + 16 * i);
        fprintf(self->file, "%s</chunk>", random_tiles(self, form, 256));
    }
    fprintf(self->file, "%s</data>",
            self->infinite ? "" : random_tiles(self, form, self->columns * self->rows));
}

/* On whole pixels. tmxrasterizer sorts an isometric map's objects otherwise than Tiled shows them.
 */
static void write_objects(author *self) {
    bool isometric = self->orientation == KILN_MAP_ISOMETRIC;
    fprintf(self->file, " draworder='%s'>", isometric ? "index" : pick(self, "index", "topdown"));
    for (int count = between(self, 1, 6); count > 0; count--) {
        int x = self->tile_height * between(self, 0, self->columns);
        int y = self->tile_height * between(self, 0, self->rows);
        kiln_tile tile = random_tile(self, false);
        fprintf(self->file, "<object id='%d' gid='%u' x='%d' y='%d' %s/>", self->next_id++, tile, x,
                y, pick(self, "", "", "rotation='90'", "rotation='-180'", "visible='0'"));
    }
}

static void write_layers(author *self, int depth) {
    for (int count = between(self, 1, 3), i = 0; i < count; i++) {
        const char *element = depth == 0 && i == 0 ? "layer"
                              : depth == 2
                                  ? pick(self, "layer", "objectgroup")
                                  : pick(self, "layer", "objectgroup", "imagelayer", "group");
        int x = between(self, -4, 4);
        int y = between(self, -4, 4);
        fprintf(self->file, "<%s id='%d' offsetx='%d' offsety='%d' %s", element, self->next_id++, x,
                y, pick(self, "", "", "", "opacity='0.5'", "tintcolor='#ff80c0'", "visible='0'"));
        if (*element == 'l') {
            write_tiles(self);
        } else if (*element == 'o') {
            write_objects(self);
        } else if (*element == 'i') {
            fputs(">", self->file);
            write_image(self, scratch_format("layer%d.png", self->next_id), 13, 9);
            fputs("/>", self->file);
        } else {
            fputs(">", self->file);
            write_layers(self, depth + 1);
        }
        fprintf(self->file, "</%s>\n", element);
    }
}

static scratch write_map(uint32_t number) {
    author self = {.seed = number,
                   .tree = art_tree("'filter': 'nearest', 'sources': [{'file': 'level.tm?'}]"),
                   .orientation = number % 4,
                   .infinite = number / 4 % 3 == 2,
                   .next_id = 1};
    self.columns = between(&self, 2, 20);
    self.rows = between(&self, 2, 20);
    self.tile_width = 2 * between(&self, 3, 7);
    self.tile_height = 2 * between(&self, 3, 7);
    self.first_row = -16;
    if (self.infinite && self.orientation == KILN_MAP_ISOMETRIC) {
        /* Tiled 1.8 frames such a map rightly only if its chunks span exactly its rows. */
        self.first_row = 0;
        self.rows = 32;
    }
    self.file = fopen(scratch_path(self.tree, "graphics/level.tmx"), "w");
    fprintf(self.file,
            "<map orientation='%s' infinite='%d' width='%d' height='%d' tilewidth='%d' "
            "tileheight='%d' hexsidelength='%d'",
            WORDS("orthogonal", "isometric", "staggered", "hexagonal")[self.orientation],
            self.infinite, self.columns, self.rows, self.tile_width, self.tile_height,
            self.orientation == KILN_MAP_HEXAGONAL ? 2 * between(&self, 0, 2) : 0);
    fprintf(self.file, " staggeraxis='%s'", pick(&self, "x", "y"));
    fprintf(self.file, " staggerindex='%s'", pick(&self, "odd", "even"));
    fprintf(self.file, " renderorder='%s'>\n",
            pick(&self, "right-down", "right-up", "left-down", "left-up"));
    write_tilesets(&self);
    write_layers(&self, 0);
    fputs("</map>\n", self.file);
    assert_int_equal(fclose(self.file), 0);
    return self.tree;
}

static void run_tiled(scratch tree, const char *const *arguments) {
    const char *const *environment =
        WORDS("QT_QPA_PLATFORM=offscreen", scratch_format("HOME=%s", tree.path), "XDG_CONFIG_HOME",
              "XDG_DATA_HOME", "XDG_CACHE_HOME", scratch_format("XDG_RUNTIME_DIR=%s", tree.path));
    assert_status(process_run((command){arguments, environment, tree.path}), 0);
}

/* As they would show over black, so that rounding counts for no more where little is visible. */
static bool differ(const uint8_t *a, const uint8_t *b) {
    bool different = abs(a[3] - b[3]) > 4;
    for (int i = 0; i < 3; i++) {
        different |= abs(a[i] * a[3] - b[i] * b[3]) > 5 * 255;
    }
    return different;
}

static int count_wrong_pixels(scratch tree) {
    run_tiled(tree, WORDS("tmxrasterizer", "--no-smoothing", "graphics/level.tmx", "tiled.png"));
    assert_status(run_program_in(tree.path, built_program("kilnview"), tree_bake(tree, "a.kcat"),
                                 "--headless", "--asset", "t:level", "--screenshot", "kiln.png"),
                  0);
    int width, height, own_width, own_height;
    const uint8_t *wanted = scratch_read_png(tree, "tiled.png", &width, &height);
    const uint8_t *drawn = scratch_read_png(tree, "kiln.png", &own_width, &own_height);
    int wrong = 0;
    for (int i = 0; i < width * height; i++) {
        wrong +=
            width != own_width || height != own_height || differ(wanted + 4 * i, drawn + 4 * i);
    }
    return wrong;
}

TEST(random_maps_look_as_in_tiled) {
    int failed = 0;
    for (uint32_t number = 0; number < 24 * effort; number++) {
        int wrong = count_wrong_pixels(write_map(number));
        if (wrong) {
            print_error("map %u has %d wrong pixels\n", number, wrong);
            failed++;
        }
    }
    assert_int_equal(failed, 0);
}

TEST(tileds_own_json_of_a_map_gives_the_same_catalogue) {
    for (uint32_t number = 0; number < 12 * effort; number += 3) {
        scratch tree = write_map(number);
        baked xml = bake_cleanly(tree);
        run_tiled(tree, WORDS("tiled", "--export-map", "json", "graphics/level.tmx",
                              "graphics/level.tmj"));
        scratch_remove(tree, "graphics/level.tmx");
        assert_same_bytes(xml, bake_cleanly(tree));
    }
}

TEST(a_map_is_drawn_in_place_of_a_tileset_of_its_name) {
    scratch tree = level_tree();
    write_ground(tree, "level.tsx", "");
    write_level(tree, SMALL, "<tileset firstgid='1' source='level.tsx'/>" CSV("1,2,3,4,0,1"));
    assert_int_equal(count_wrong_pixels(tree), 0);
}

int main(int count, char **arguments) {
    effort = count > 1 ? strtoul(arguments[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_maps_look_as_in_tiled),
        cmocka_unit_test(tileds_own_json_of_a_map_gives_the_same_catalogue),
        cmocka_unit_test(a_map_is_drawn_in_place_of_a_tileset_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
