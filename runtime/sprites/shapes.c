/* Each shape is quads of the device's shape material, whose alpha says how to cut them. */
#include <kiln/shapes.h>

#include "runtime/base/length.h"
#include "runtime/sprites/quads.h"

/* A circle's quad is larger than it, so that the smooth edge fits. */
#define CIRCLE_QUAD 1.25f

typedef struct shape_writer {
    kiln_quads quads;
    const kiln_placement *placement;
    kiln_pose pose; /* at the shape's first point */
} shape_writer;

static bool check_shape(const kiln_ink *ink, const kiln_paint *paint, float sum_of_numbers,
                        kiln_error *error) {
    if (paint->material) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "a shape takes no material; draw the device's white texture with it");
    }
    if (!(ink->width >= 0)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "an ink's width cannot be %g",
                         (double)ink->width);
    }
    return isfinite(sum_of_numbers + ink->width) ||
           kiln_fail(error, KILN_ERROR_ARGUMENT, "a shape's place and size must be finite");
}

/* `size` is only checked. */
static bool begin(shape_writer *self, kiln_pass *pass, float x, float y, float size,
                  const kiln_ink *ink, const kiln_paint *paint, kiln_error *error) {
    if (!kiln_quads_begin(&self->quads, pass, ink, "the ink", paint, error) ||
        !check_shape(ink, self->quads.paint, x + y + size, error)) {
        return false;
    }
    const kiln_placement *placement = ink->placement ? ink->placement : &kiln_plain_placement;
    const kiln_quad_source source = {pass->device->white, .material = pass->device->shape_material};
    if (!kiln_quads_use(&self->quads, &source, error) ||
        !kiln_quads_check_z(&self->quads, placement, error)) {
        return false;
    }
    kiln_pose *pose = &self->pose;
    self->placement = placement;
    kiln_pose_set(pose, pass->pipeline, placement);
    kiln_pose_move(pose, placement->flip_x ? -x : x, placement->flip_y ? -y : y);
    pose->ground = ink->placement ? pose->ground : y;
    for (int i = 0; i < 4; i++) {
        pose->tint[i] *= ink->color[i];
    }
    pose->tint[3] *= pose->instance.alpha;
    pose->instance.alpha = 0;
    return true;
}

static bool add_quad(const shape_writer *self, const float across[2], const float up[2],
                     kiln_error *error) {
    if (!(across[0] < across[1] && up[0] < up[1])) {
        return true;
    }
    kiln_instance *instance =
        kiln_pass_push(self->quads.pass, &self->pose, self->quads.paint, error);
    if (instance) {
        kiln_instance_stretch(instance, kiln_cutout_of((kiln_rect){0, 0, 1, 1}, 1, 0, 0, 0), across,
                              up, self->placement);
    }
    return instance != NULL;
}

/* Eight quads, not four: a corner that lay along another quad's edge would leave cracks. */
static bool add_outline(const shape_writer *self, const float across[2], const float up[2],
                        float width, kiln_error *error) {
    const float xs[] = {across[0], across[0] + width, across[1] - width, across[1]};
    const float ys[] = {up[0], up[0] + width, up[1] - width, up[1]};
    kiln_mark mark = kiln_pass_mark(self->quads.pass);
    for (int i = 0; i < 9; i++) {
        if (i != 4 && !add_quad(self, &xs[i % 3], &ys[i / 3], error)) {
            return kiln_pass_undo(self->quads.pass, mark);
        }
    }
    return true;
}

bool kiln_pass_add_rectangle(kiln_pass *pass, float x, float y, float width, float height,
                             const kiln_ink *ink, const kiln_paint *paint, kiln_error *error) {
    shape_writer self;
    if (!begin(&self, pass, x, y, width + height, ink, paint, error)) {
        return false;
    }
    const float across[] = {fminf(width, 0), fmaxf(width, 0)};
    const float up[] = {fminf(height, 0), fmaxf(height, 0)};
    bool hollow = ink->width > 0 && 2 * ink->width < fminf(fabsf(width), fabsf(height));
    return hollow ? add_outline(&self, across, up, ink->width, error)
                  : add_quad(&self, across, up, error);
}

bool kiln_pass_add_line(kiln_pass *pass, float from_x, float from_y, float to_x, float to_y,
                        const kiln_ink *ink, const kiln_paint *paint, kiln_error *error) {
    shape_writer self;
    float length = kiln_length(to_x - from_x, to_y - from_y);
    if (!begin(&self, pass, from_x, from_y, length, ink, paint, error)) {
        return false;
    }
    if (length == 0) {
        return true;
    }
    float cosine = (to_x - from_x) / length;
    float sine = (to_y - from_y) / length;
    float half = ink->width > 0 ? ink->width / 2 : 0.5f;
    kiln_pose_turn(&self.pose, (float[]){cosine, sine, -sine, cosine}, self.placement);
    return add_quad(&self, (float[]){0, length}, (float[]){-half, half}, error);
}

bool kiln_pass_add_circle(kiln_pass *pass, float x, float y, float radius, const kiln_ink *ink,
                          const kiln_paint *paint, kiln_error *error) {
    shape_writer self;
    if (!begin(&self, pass, x, y, radius, ink, paint, error)) {
        return false;
    }
    if (radius <= 0) {
        return true;
    }
    float hole = ink->width > 0 ? fmaxf(1 - ink->width / radius, 0) : 0;
    const float quad[] = {-CIRCLE_QUAD, CIRCLE_QUAD};
    self.pose.instance.alpha = ink->crisp ? -1 - hole : 1 + hole;
    kiln_pose_turn(&self.pose, (float[]){radius, 0, 0, radius}, self.placement);
    return add_quad(&self, quad, quad, error);
}
