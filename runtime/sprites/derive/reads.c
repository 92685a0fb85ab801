#include "runtime/sprites/derive/reads.h"

#include "runtime/base/checked.h"

/* The cell, and what is kept of it, are in the source's pixels; margins are in the texture's.
 * kiln_how is a kiln_reading's. */
static const char locating[] =
    "struct kiln_sheet { int unused; };\n"
    "int kiln_how;\n"
    "#define kiln_last_level (kiln_how & 255)\n"
    "#define kiln_most_taps float(kiln_how >> 8 & 255)\n"
    "#define kiln_mipmaps (kiln_how >> 16 & 3)\n"
    "#define kiln_flag(bit) ((kiln_how & 1 << bit) != 0)\n"
    "#define kiln_clamped vec2(kiln_flag(24), kiln_flag(25)).xyxy\n"
    "#define kiln_nearest(minified) ((minified) ? kiln_flag(26) : kiln_flag(27))\n"
    "#define kiln_straightened kiln_flag(28)\n"
    "#define kiln_premultiplied kiln_flag(29)\n"
    "vec4 kiln_cell, kiln_kept, kiln_margins;\n"
    "vec2 kiln_size, kiln_source_size, kiln_shift;\n"
    "vec4 kiln_unpack(uvec2 words) { return vec4(ivec4(words & 65535u, words >> 16)); }\n"
    "void kiln_locate(uvec4 cutout, uvec4 move) {\n"
    "    kiln_size = kiln_unpack(cutout.zz).xz;\n"
    "    kiln_how = int(cutout.w);\n"
    "    vec4 ends = kiln_unpack(cutout.xy);\n"
    "    kiln_cell = kiln_kept = vec4(min(ends.xy, ends.zw), max(ends.xy, ends.zw));\n"
    "    kiln_source_size = kiln_size;\n"
    "    kiln_shift = vec2(0.0);\n"
    "#if kiln_moved\n"
    "    kiln_kept = kiln_unpack(move.xy);\n"
    "    kiln_shift = kiln_unpack(move.zw).xz - kiln_kept.xy;\n"
    "    kiln_source_size = kiln_unpack(move.zw).yw;\n"
    "#elif kiln_trimmed\n"
    "    kiln_cell += vec4(-65536.0, -65536.0, 65536.0, 65536.0);\n"
    "#endif\n"
    "    vec4 lies = kiln_kept + kiln_shift.xyxy;\n"
    "    kiln_margins = vec4(lies.xy, kiln_size - lies.zw) * kiln_clamped;\n"
    "    kiln_margins = mix(kiln_margins, vec4(-1e30), equal(kiln_margins, vec4(0.0)));\n"
    "}\n";

/* Each level is clamped by itself, to the centres of the texels that no margin touches; see
 * kiln_limit_level. One clamp for both would take the outline off art that is drawn just below its
 * size. Where there is no margin it is put out of reach, and the sampler clamps, or repeats. The
 * nudge settles a nearest read that falls between two texels.
 *
 * A level of detail is a whole number of 32nds, so that art at its own size is read from level 0
 * alone. The second level is a turn of a loop, since llvmpipe runs both sides of an `if`. */
static const char reading[] =
    "uniform highp sampler2D " KILN_DERIVED_IMAGE ";\n"
    "#if kiln_other_pages\n"
    "uniform highp sampler2D " KILN_DERIVED_PAGES "[kiln_other_pages];\n"
    "#define kiln_try(n) if ((kiln_how >> 30 & 3) == n + 1) return textureLod(" KILN_DERIVED_PAGES
    "[n], uv, level);\n"
    "#endif\n"
    "vec4 kiln_read_page(vec2 uv, float level) {\n"
    "#if kiln_other_pages > 0\n"
    "    kiln_try(0)\n"
    "#endif\n"
    "#if kiln_other_pages > 1\n"
    "    kiln_try(1)\n"
    "#endif\n"
    "#if kiln_other_pages > 2\n"
    "    kiln_try(2)\n"
    "#endif\n"
    "    return textureLod(" KILN_DERIVED_IMAGE ", uv, level);\n"
    "}\n"
    "vec2 kiln_centre(vec2 texel) { return floor(texel + 0.003) + 0.5; }\n"
    "float kiln_halve(int times) { return intBitsToFloat((127 - times) << 23); }\n"
    "vec2 kiln_level_size(vec2 size, int level) {\n"
    "    return max(floor(size * kiln_halve(level)), 1.0);\n"
    "}\n"
    "vec4 kiln_read_level(vec2 uv, int level, bool nearest) {\n"
    "    vec2 size = kiln_level_size(kiln_size, level);\n"
    "    vec4 inset = ceil(kiln_margins * kiln_halve(level)) + 0.5;\n"
    "    vec2 texel = nearest ? kiln_centre(uv * size) : uv * size;\n"
    "    texel = min(max(texel, inset.xy), size - inset.zw);\n"
    "    return kiln_read_page(texel * (1.0 / size), float(level));\n"
    "}\n"
    /* How much of a read's footprint was not trimmed away. */
    "float kiln_cover(vec2 at, int lod, bool nearest) {\n"
    "    float texel = nearest ? 1.0 : intBitsToFloat((127 << 23) + (lod << 18));\n"
    "    vec2 span = min(vec2(texel), kiln_cell.zw - kiln_cell.xy);\n"
    "    vec2 from = (nearest ? kiln_centre(at) : at) - 0.5 * span;\n"
    "    from = clamp(from, kiln_cell.xy, kiln_cell.zw - span);\n"
    "    vec2 part = max(min(from + span, kiln_kept.zw) - max(from, kiln_kept.xy), 0.0) / span;\n"
    "    return part.x * part.y;\n"
    "}\n"
    "vec4 kiln_read(vec2 uv, int lod, bool nearest) {\n"
    "    vec2 at = uv * kiln_source_size;\n"
    "#if kiln_moved\n"
    "    uv = (at + kiln_shift) * (1.0 / kiln_size);\n"
    "#endif\n"
    "#if kiln_one_level\n"
    "    vec4 color = kiln_read_level(uv, lod >> 5, nearest);\n"
    "#else\n"
    "    vec4 color = vec4(0.0);\n"
    "    int level = lod >> 5;\n"
    "    do {\n"
    "        float weight = float(32 - abs(lod - (level << 5))) / 32.0;\n"
    "        color += weight * kiln_read_level(uv, level, nearest);\n"
    "    } while (level++ << 5 < lod);\n"
    "#endif\n"
    "#if kiln_trimmed\n"
    "    float cover = kiln_cover(at, lod, nearest);\n"
    "    bool faded = kiln_premultiplied || any(equal(kiln_kept.xy, kiln_kept.zw));\n"
    "    color *= vec4(vec3(faded ? cover : 1.0), cover);\n"
    "#endif\n"
    "    return color;\n"
    "}\n"
    "vec4 kiln_finish(vec4 color) {\n"
    "    bool divided = kiln_straightened && color.a > 0.0;\n"
    "    return vec4(color.rgb * (divided ? 1.0 / color.a : 1.0), color.a);\n"
    "}\n";

static const char filtering[] =
    "int kiln_in_steps(float lod) { return int(floor(clamp(lod, -99.0, 99.0) * 32.0 + 0.5)); }\n"
    /* 2 and 1 are KILN_MIPMAPS_NONE and KILN_MIPMAPS_NEAREST. */
    "int kiln_limit(int lod) {\n"
    "    lod = clamp(lod, 0, kiln_mipmaps == 2 ? 0 : kiln_last_level << 5);\n"
    "    return kiln_mipmaps == 1 ? (lod + 15) & ~31 : lod;\n"
    "}\n"
    "vec4 kiln_filter(vec2 uv, int lod, ivec2 offset) {\n"
    "    bool nearest = kiln_nearest(kiln_one_level == 0 && lod > 0);\n"
    "    lod = kiln_one_level == 1 ? 0 : kiln_limit(lod);\n"
    "    if (offset != ivec2(0)) {\n"
    "        uv += vec2(offset) / kiln_level_size(kiln_source_size, lod >> 5);\n"
    "    }\n"
    "    return kiln_read(uv, lod, nearest);\n"
    "}\n"
    "vec2 kiln_squares(vec2 dx, vec2 dy) {\n"
    "    dx *= kiln_source_size;\n"
    "    dy *= kiln_source_size;\n"
    "    return vec2(dot(dx, dx), dot(dy, dy));\n"
    "}\n"
    /* A float's bits are its logarithm, exactly so at powers of two. */
    "int kiln_lod(vec2 squares) {\n"
    "    return (floatBitsToInt(max(squares.x, squares.y)) - (127 << 23) + (1 << 18)) >> 19;\n"
    "}\n"
    "vec4 kiln_by_lod(vec2 uv, float lod, ivec2 offset) {\n"
    "    return kiln_finish(kiln_filter(uv, kiln_in_steps(lod), offset));\n"
    "}\n"
    "vec4 kiln_by_slopes(vec2 uv, vec2 dx, vec2 dy, float bias, ivec2 offset) {\n"
    "    vec2 squares = kiln_squares(dx, dy);\n"
    "#if kiln_tilted\n"
    "    float ratio = sqrt(max(squares.x, squares.y) / max(min(squares.x, squares.y), 1.0));\n"
    "    float taps = clamp(floor(ratio + 0.5), 1.0, kiln_most_taps);\n"
    "    int lod = kiln_lod(squares) + kiln_in_steps(bias - log2(taps));\n"
    "    vec2 stride = (squares.x > squares.y ? dx : dy) / taps;\n"
    "    vec4 sum = vec4(0.0);\n"
    "    for (float tap = 0.5; tap < taps; tap += 1.0) {\n"
    "        sum += kiln_filter(uv + (tap - 0.5 * taps) * stride, lod, offset);\n"
    "    }\n"
    "    return kiln_finish(sum / taps);\n"
    "#else\n"
    "    return kiln_finish(kiln_filter(uv, kiln_lod(squares) + kiln_in_steps(bias), offset));\n"
    "#endif\n"
    "}\n"
    "vec2 kiln_project(vec2 p) { return p; }\n"
    "vec2 kiln_project(vec3 p) { return p.xy / p.z; }\n"
    "vec2 kiln_project(vec4 p) { return p.xy / p.w; }\n"
    "vec4 kiln_fetch(ivec2 p, int level) {\n"
    "    vec2 uv = (vec2(p) + 0.5) / kiln_level_size(kiln_source_size, level);\n"
    "    return kiln_finish(kiln_read(uv, clamp(level, 0, kiln_last_level) << 5, true));\n"
    "}\n"
    "vec4 kiln_gather(vec2 uv, ivec2 offset, int part) {\n"
    "    ivec2 p = ivec2(floor(uv * kiln_source_size - 0.5)) + offset;\n"
    "    return vec4(kiln_fetch(p + ivec2(0, 1), 0)[part], kiln_fetch(p + 1, 0)[part],\n"
    "                kiln_fetch(p + ivec2(1, 0), 0)[part], kiln_fetch(p, 0)[part]);\n"
    "}\n";

#define QUERY_LOD(name)                                                                            \
    "vec2 kiln_" name "(kiln_sheet s, vec2 p) {\n"                                                 \
    "    int lod = kiln_lod(kiln_squares(kiln_dx(p), kiln_dy(p)));\n"                              \
    "    return vec2(kiln_limit(lod), lod) / 32.0;\n"                                              \
    "}\n"

typedef struct stand_in {
    const char *name;
    const char *glsl; /* NULL where the name says all: see declare_filtered */
} stand_in;

static const stand_in reads[] = {
    {"texture", NULL},
    {"textureOffset", NULL},
    {"textureLod", NULL},
    {"textureLodOffset", NULL},
    {"textureGrad", NULL},
    {"textureGradOffset", NULL},
    {"textureProj", NULL},
    {"textureProjOffset", NULL},
    {"textureProjLod", NULL},
    {"textureProjLodOffset", NULL},
    {"textureProjGrad", NULL},
    {"textureProjGradOffset", NULL},
    {"texture2D", NULL},
    {"texture2DLod", NULL},
    {"texture2DProj", NULL},
    {"texture2DProjLod", NULL},
    {"texelFetch",
     "vec4 kiln_texelFetch(kiln_sheet s, ivec2 p, int level) { return kiln_fetch(p, level); }\n"},
    {"texelFetchOffset",
     "vec4 kiln_texelFetchOffset(kiln_sheet s, ivec2 p, int level, ivec2 offset) {\n"
     "    return kiln_fetch(p + offset, level);\n"
     "}\n"},
    {"textureSize", "ivec2 kiln_textureSize(kiln_sheet s, int level) {\n"
                    "    return ivec2(kiln_level_size(kiln_source_size, level));\n"
                    "}\n"},
    {"textureGather",
     "vec4 kiln_textureGather(kiln_sheet s, vec2 p) { return kiln_gather(p, ivec2(0), 0); }\n"
     "vec4 kiln_textureGather(kiln_sheet s, vec2 p, int part) {\n"
     "    return kiln_gather(p, ivec2(0), part);\n"
     "}\n"},
    {"textureGatherOffset",
     "vec4 kiln_textureGatherOffset(kiln_sheet s, vec2 p, ivec2 offset) {\n"
     "    return kiln_gather(p, offset, 0);\n"
     "}\n"
     "vec4 kiln_textureGatherOffset(kiln_sheet s, vec2 p, ivec2 offset, int part) {\n"
     "    return kiln_gather(p, offset, part);\n"
     "}\n"},
    {"textureQueryLod", QUERY_LOD("textureQueryLod")},
    {"textureQueryLOD", QUERY_LOD("textureQueryLOD")},
    {"textureQueryLevels",
     "int kiln_textureQueryLevels(kiln_sheet s) { return kiln_last_level + 1; }\n"},
};

uint32_t kiln_read_bit(const kiln_token *word) {
    for (size_t i = 0; word->text[0] == 't' && i < KILN_COUNT(reads); i++) {
        if (kiln_token_is(word, reads[i].name)) {
            return 1u << i;
        }
    }
    return 0;
}

static void declare_filtered(kiln_glsl_writer *writer, const char *name, const char *type,
                             bool biased) {
    bool by_lod = strstr(name, "Lod");
    bool by_slopes = strstr(name, "Grad");
    bool offset = strstr(name, "Offset");
    if (biased && (by_lod || by_slopes)) {
        return;
    }
    kiln_say(writer, "vec4 kiln_", name, "(kiln_sheet s, ", type, " p", by_lod ? ", float lod" : "",
             by_slopes ? ", vec2 dx, vec2 dy" : "", offset ? ", ivec2 offset" : "",
             biased ? ", float bias" : "", ") {\n    vec2 uv = kiln_project(p);\n    return ");
    if (by_lod) {
        kiln_say(writer, "kiln_by_lod(uv, lod");
    } else {
        kiln_say(writer, "kiln_by_slopes(uv, ", by_slopes ? "dx, dy" : "kiln_dx(uv), kiln_dy(uv)",
                 biased ? ", bias" : ", 0.0");
    }
    kiln_say(writer, offset ? ", offset" : ", ivec2(0)", ");\n}\n");
}

static void declare(kiln_glsl_writer *writer, const stand_in *wanted) {
    if (wanted->glsl) {
        kiln_say(writer, wanted->glsl);
        return;
    }
    for (int biased = 0; biased < 2; biased++) {
        if (strstr(wanted->name, "Proj")) {
            declare_filtered(writer, wanted->name, "vec3", biased);
            declare_filtered(writer, wanted->name, "vec4", biased);
        } else {
            declare_filtered(writer, wanted->name, "vec2", biased);
        }
    }
}

static void define(kiln_glsl_writer *writer, const char *name, bool value) {
    kiln_say(writer, "#define ", name, value ? " 1\n" : " 0\n");
}

void kiln_reads_declare(kiln_glsl_writer *writer, kiln_derivation derivation, bool vertex,
                        uint32_t wanted) {
    define(writer, "kiln_moved", derivation.cells == KILN_CELL_MOVED);
    define(writer, "kiln_trimmed", derivation.cells != KILN_CELL_IN_PLACE);
    kiln_say(writer, locating);
    if (!wanted) {
        return;
    }
    define(writer, "kiln_one_level", derivation.one_level);
    kiln_say(writer, "#define kiln_other_pages ",
             (char[]){(char)('0' + derivation.other_pages), '\0'}, "\n");
    define(writer, "kiln_tilted", derivation.tilted);
    kiln_say(writer, "#define kiln_dx(p) ", vertex ? "vec2(0.0)" : "dFdx(p)",
             "\n#define kiln_dy(p) ", vertex ? "vec2(0.0)" : "dFdy(p)", "\n", reading, filtering);
    for (size_t i = 0; i < KILN_COUNT(reads); i++) {
        if (wanted >> i & 1) {
            declare(writer, &reads[i]);
        }
    }
}
