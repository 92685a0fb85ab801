#include "runtime/sprites/derive/reads.h"

#include "runtime/base/checked.h"

/* The cell, and what is kept of it, are in the source's pixels; margins are in the texture's. */
static const char locating[] =
    "struct kiln_sheet { int unused; };\n"
    "uniform vec4 " KILN_DERIVED_READING "[3];\n"
    "#define kiln_size " KILN_DERIVED_READING "[0].xy\n"
    "#define kiln_clamped " KILN_DERIVED_READING "[0].zwzw\n"
    "#define kiln_nearest " KILN_DERIVED_READING "[1].xy\n"
    "#define kiln_mipmaps " KILN_DERIVED_READING "[1].z\n"
    "#define kiln_least_level " KILN_DERIVED_READING "[1].w\n"
    "#define kiln_straightened " KILN_DERIVED_READING "[2].x\n"
    "#define kiln_premultiplied " KILN_DERIVED_READING "[2].y\n"
    "#define kiln_most_taps " KILN_DERIVED_READING "[2].z\n"
    "vec4 kiln_cell, kiln_kept, kiln_margins;\n"
    "vec2 kiln_source_size, kiln_shift;\n"
    "float kiln_last_level;\n"
    "vec4 kiln_unpack(uvec2 words) { return vec4(ivec4(words & 65535u, words >> 16)); }\n"
    "void kiln_locate(uvec3 cutout, uvec4 move) {\n"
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
    "    kiln_last_level = max(float(int(cutout.z)), kiln_least_level);\n"
    "}\n";

/* Each level is clamped by itself, to the centres of the texels that no margin touches; see
 * kiln_limit_level. One clamp for both would take the outline off art that is drawn just below its
 * size. Where there is no margin the sampler clamps, or repeats. The nudge settles a nearest read
 * that falls between two texels. */
static const char reading[] =
    "uniform highp sampler2D " KILN_DERIVED_IMAGE ";\n"
    "vec2 kiln_centre(vec2 texel) { return floor(texel + 0.003) + 0.5; }\n"
    "float kiln_halve(float times) { return intBitsToFloat((127 - int(times)) << 23); }\n"
    "vec2 kiln_level_size(vec2 size, float level) {\n"
    "    return max(floor(size * kiln_halve(level)), 1.0);\n"
    "}\n"
    "vec4 kiln_read_level(vec2 uv, float level, bool nearest) {\n"
    "    vec2 size = kiln_level_size(kiln_size, level);\n"
    "    vec4 inset = ceil(kiln_margins * kiln_halve(level));\n"
    "    vec2 texel = nearest ? kiln_centre(uv * size) : uv * size;\n"
    "    texel = mix(texel, max(texel, inset.xy + 0.5), greaterThan(inset.xy, vec2(0.0)));\n"
    "    texel = mix(texel, min(texel, size - inset.zw - 0.5), greaterThan(inset.zw, vec2(0.0)));\n"
    "    return textureLod(" KILN_DERIVED_IMAGE ", texel / size, level);\n"
    "}\n"
    /* How much of a read's footprint was not trimmed away. */
    "float kiln_cover(vec2 at, float lod, bool nearest) {\n"
    "    vec2 span = min(vec2(nearest ? 1.0 : exp2(lod)), kiln_cell.zw - kiln_cell.xy);\n"
    "    vec2 from = (nearest ? kiln_centre(at) : at) - 0.5 * span;\n"
    "    from = clamp(from, kiln_cell.xy, kiln_cell.zw - span);\n"
    "    vec2 part = max(min(from + span, kiln_kept.zw) - max(from, kiln_kept.xy), 0.0) / span;\n"
    "    return part.x * part.y;\n"
    "}\n"
    "vec4 kiln_read(vec2 uv, float lod, bool nearest) {\n"
    "    vec2 at = uv * kiln_source_size;\n"
    "#if kiln_moved\n"
    "    uv = (at + kiln_shift) / kiln_size;\n"
    "#endif\n"
    "    float level = floor(lod);\n"
    "    vec4 color = kiln_read_level(uv, level, nearest);\n"
    "    if (lod > level) {\n"
    "        color = mix(color, kiln_read_level(uv, level + 1.0, nearest), lod - level);\n"
    "    }\n"
    "#if kiln_trimmed\n"
    "    float cover = kiln_cover(at, lod, nearest);\n"
    "    bool faded = kiln_premultiplied > 0.0 || any(equal(kiln_kept.xy, kiln_kept.zw));\n"
    "    color *= vec4(vec3(faded ? cover : 1.0), cover);\n"
    "#endif\n"
    "    return color;\n"
    "}\n"
    "vec4 kiln_finish(vec4 color) {\n"
    "    bool divided = kiln_straightened > 0.0 && color.a > 0.0;\n"
    "    return vec4(color.rgb * (divided ? 1.0 / color.a : 1.0), color.a);\n"
    "}\n";

/* A level of detail is kept in steps, so that art at its own size is read from level 0 alone. */
static const char filtering[] =
    "float kiln_in_steps(float lod) { return floor(lod * 32.0 + 0.5) / 32.0; }\n"
    /* 2 and 1 are KILN_MIPMAPS_NONE and KILN_MIPMAPS_NEAREST. */
    "float kiln_limit(float lod) {\n"
    "    lod = clamp(lod, 0.0, kiln_mipmaps == 2.0 ? 0.0 : kiln_last_level);\n"
    "    return kiln_mipmaps == 1.0 ? ceil(lod - 0.5) : lod;\n"
    "}\n"
    "vec4 kiln_filter(vec2 uv, float lod, ivec2 offset) {\n"
    "    bool nearest = (kiln_one_level == 0 && lod > 0.0 ? kiln_nearest.x : kiln_nearest.y) > "
    "0.0;\n"
    "    lod = kiln_one_level == 1 ? 0.0 : kiln_limit(lod);\n"
    "    uv += vec2(offset) / kiln_level_size(kiln_source_size, floor(lod));\n"
    "    return kiln_read(uv, lod, nearest);\n"
    "}\n"
    "vec2 kiln_squares(vec2 dx, vec2 dy) {\n"
    "    dx *= kiln_source_size;\n"
    "    dy *= kiln_source_size;\n"
    "    return max(vec2(dot(dx, dx), dot(dy, dy)), 1e-12);\n"
    "}\n"
    /* A float's bits are its logarithm, exactly so at powers of two. */
    "float kiln_lod(vec2 squares) {\n"
    "    return float(floatBitsToInt(max(squares.x, squares.y)) - (127 << 23)) / 16777216.0;\n"
    "}\n"
    "vec4 kiln_by_lod(vec2 uv, float lod, ivec2 offset) {\n"
    "    return kiln_finish(kiln_filter(uv, kiln_in_steps(lod), offset));\n"
    "}\n"
    "vec4 kiln_by_slopes(vec2 uv, vec2 dx, vec2 dy, float bias, ivec2 offset) {\n"
    "    vec2 squares = kiln_squares(dx, dy);\n"
    "#if kiln_tilted\n"
    "    float ratio = sqrt(max(squares.x, squares.y) / max(min(squares.x, squares.y), 1.0));\n"
    "    float taps = clamp(floor(ratio + 0.5), 1.0, kiln_most_taps);\n"
    "    float lod = kiln_in_steps(kiln_lod(squares) + bias - log2(taps));\n"
    "    vec2 stride = (squares.x > squares.y ? dx : dy) / taps;\n"
    "    vec4 sum = vec4(0.0);\n"
    "    for (float tap = 0.5; tap < min(taps, 16.0); tap += 1.0) {\n"
    "        sum += kiln_filter(uv + (tap - 0.5 * taps) * stride, lod, offset);\n"
    "    }\n"
    "    return kiln_finish(sum / taps);\n"
    "#else\n"
    "    return kiln_by_lod(uv, kiln_lod(squares) + bias, offset);\n"
    "#endif\n"
    "}\n"
    "vec2 kiln_project(vec2 p) { return p; }\n"
    "vec2 kiln_project(vec3 p) { return p.xy / p.z; }\n"
    "vec2 kiln_project(vec4 p) { return p.xy / p.w; }\n"
    "vec4 kiln_fetch(ivec2 p, int level) {\n"
    "    vec2 uv = (vec2(p) + 0.5) / kiln_level_size(kiln_source_size, float(level));\n"
    "    return kiln_finish(kiln_read(uv, clamp(float(level), 0.0, kiln_last_level), true));\n"
    "}\n"
    "vec4 kiln_gather(vec2 uv, ivec2 offset, int part) {\n"
    "    ivec2 p = ivec2(floor(uv * kiln_source_size - 0.5)) + offset;\n"
    "    return vec4(kiln_fetch(p + ivec2(0, 1), 0)[part], kiln_fetch(p + 1, 0)[part],\n"
    "                kiln_fetch(p + ivec2(1, 0), 0)[part], kiln_fetch(p, 0)[part]);\n"
    "}\n";

#define QUERY_LOD(name)                                                                            \
    "vec2 kiln_" name "(kiln_sheet s, vec2 p) {\n"                                                 \
    "    float lod = kiln_lod(kiln_squares(kiln_dx(p), kiln_dy(p)));\n"                            \
    "    return vec2(kiln_limit(lod), lod);\n"                                                     \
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
                    "    return ivec2(kiln_level_size(kiln_source_size, float(level)));\n"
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
     "int kiln_textureQueryLevels(kiln_sheet s) { return int(kiln_last_level) + 1; }\n"},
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
    define(writer, "kiln_tilted", derivation.tilted);
    kiln_say(writer, "#define kiln_dx(p) ", vertex ? "vec2(0.0)" : "dFdx(p)",
             "\n#define kiln_dy(p) ", vertex ? "vec2(0.0)" : "dFdy(p)", "\n", reading, filtering);
    for (size_t i = 0; i < KILN_COUNT(reads); i++) {
        if (wanted >> i & 1) {
            declare(writer, &reads[i]);
        }
    }
}
