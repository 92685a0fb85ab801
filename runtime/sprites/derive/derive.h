/* Deriving, from a material's own GLSL, the program that draws its quads.
 *
 * The derived program has no inputs. Vertex n is corner n % 4 of quad n / 4, which it reads
 * from a texture as packing.h has it, so one draw serves a whole run. And each read of the
 * sprite's image goes through one function, which keeps it within the cell. The runtime gives the
 * program to the driver; the compiler gives it to glslang, to tell the author beforehand. */
#ifndef KILN_SPRITES_DERIVE_H
#define KILN_SPRITES_DERIVE_H

#include "runtime/base/memory.h"
#include "runtime/materials/cells.h"

#include <kiln/shader.h>

/* The uniforms that it adds. */
#define KILN_DERIVED_INSTANCES "kiln_instances" /* usamplerBuffer or usampler2D, RGBA32UI */
#define KILN_DERIVED_FIRST "kiln_first"         /* int: the texel at which the run starts */
#define KILN_DERIVED_SHARED "kiln_shared"       /* uvec4, for spots: see packing.h */
#define KILN_DERIVED_IMAGE "kiln_image"         /* sampler2D, in place of the author's */
#define KILN_DERIVED_PAGES "kiln_pages"         /* sampler2D[], for the pages after that one */

#define KILN_DERIVED_ROW 1024 /* texels, in a 2D texture of quads */

/* How the image is read. The program chooses and blends levels itself, and takes the taps of an
 * anisotropic filter, so its sampler must do neither.
 *
 * It is packed to travel with the cutout from the vertex stage. llvmpipe fetches a fragment's
 * uniforms lane by lane, which would cost more than the reading does. */
typedef struct kiln_reading {
    uint32_t size; /* a kiln_pair */
    uint32_t how;  /* the level that a cutout's last is raised to, in its low byte, and these: */
} kiln_reading;

enum {
    KILN_READ_TAPS_SHIFT = 8,     /* the most that an anisotropic filter takes */
    KILN_READ_MIPMAPS_SHIFT = 16, /* a kiln_mipmaps */
    /* X and Y are halved, for a viewport of twice the size and a scissor. Quads across the edge are
     * then not clipped, which with no GPU would also slow all their neighbours. */
    KILN_READ_GUARDED = 1 << 23,
    KILN_READ_CLAMPED_ACROSS = 1 << 24, /* the sampler does not repeat */
    KILN_READ_CLAMPED_UP = 1 << 25,
    KILN_READ_NEAREST_MINIFIED = 1 << 26,
    KILN_READ_NEAREST_MAGNIFIED = 1 << 27,
    KILN_READ_STRAIGHTENED = 1 << 28, /* as in kiln_quad_image */
    KILN_READ_PREMULTIPLIED = 1 << 29,
    KILN_READ_PAGE_SHIFT = 30,
};

/* What all the quads of a draw are like. */
typedef enum kiln_quad_form {
    KILN_FORM_ANY,
    KILN_FORM_UNSTRETCHED,
    KILN_FORM_BARE,  /* they are only moved along X and Y: not turned, scaled, faded or tinted */
    KILN_FORM_SPOTS, /* bare, and they differ only as a kiln_spot says */
} kiln_quad_form;

/* Which of a material's derived programs. */
typedef struct kiln_derivation {
    uint32_t image; /* as kiln_quad_image's parameter */
    kiln_cell_kind cells;
    bool full_matrix; /* see instance.h */
    bool tilted;      /* anisotropy can help */
    bool one_level;   /* it has one filter and no mipmaps, and so needs no level of detail */
    bool unmerged;    /* what the placement gives stays in uniforms, to set for each quad */
    bool es;          /* there are no buffer textures, so quads lie in the rows of a 2D one */
    /* The rest only make it quicker. */
    kiln_quad_form form;
    bool upright; /* see kiln_camera_is_upright */
    uint8_t other_pages;
} kiln_derivation;

static inline bool kiln_derivation_is_general(kiln_derivation derivation) {
    return derivation.form == KILN_FORM_ANY && !derivation.upright && !derivation.other_pages;
}

typedef struct kiln_derived {
    kiln_buffer vertex; /* texts that end in a NUL */
    kiln_buffer fragment;
} kiln_derived;

/* Fails, with the reason, if the contract's programs must be derived `unmerged`. */
bool kiln_derive_check_merging(const kiln_contract *contract, kiln_error *error);

/* Fails with KILN_ERROR_INTERFACE, and the reason, if the shader cannot be converted. What this
 * does not understand it leaves in a form that cannot compile, so a program that links is right.
 * The caller frees `derived`, which starts zeroed, either way. */
bool kiln_derive(const kiln_program_info *program, const kiln_contract *contract,
                 kiln_derivation derivation, const kiln_allocator *allocator, kiln_derived *derived,
                 kiln_error *error);

/* The uniform that takes the parameter's value in a derived program. */
const char *kiln_derived_uniform(const kiln_contract *contract, kiln_derivation derivation,
                                 const kiln_parameter *parameter);

/* But a declaration can hide in a macro that only the driver can expand. This finds that in the
 * interface of the derived program, once it is linked. */
bool kiln_derive_check_linked(const kiln_contract *contract, kiln_derivation derivation,
                              const kiln_interface *reflection, kiln_error *error);

#endif
