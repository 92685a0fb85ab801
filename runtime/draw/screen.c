#include <kiln/screen.h>

#include "runtime/draw/frame.h"

#include <math.h>
#include <string.h>

static double scale_to_fit(const kiln_screen_options *options, double width, double height) {
    double most = fmin(options->window_width / width, options->window_height / height);
    if (most == 0) {
        return 1;
    }
    return options->fit == KILN_FIT_ANY || most < 1 ? most : floor(most);
}

static uint32_t picture_side(kiln_fit fit, uint32_t window, double scaled) {
    return fit == KILN_FIT_EXPAND ? window : (uint32_t)fmin(fmax(round(scaled), 1), window);
}

/* Where the centre may be, if the camera sees `reach` to each side of it. */
static double keep_within(double centre, double reach, float least, float most) {
    if (least == most) {
        return centre;
    }
    double from = (double)least + reach;
    double to = (double)most - reach;
    return from > to ? (from + to) / 2 : fmin(fmax(centre, from), to);
}

/* `zoom` is the window's pixels to a unit, and the camera moves by `step` of those pixels. */
static void aim(kiln_camera *camera, const kiln_screen_options *options, double zoom, double step) {
    double half_width = camera->width / 2.0;
    double half_height = camera->height / 2.0;
    double cosine = cos((double)options->rotation);
    double sine = sin((double)options->rotation);
    double x = half_width / zoom;
    double y = half_height / zoom;
    /* In a picture of an odd size the point goes on a pixel's corner, half of one off centre. */
    if (options->center) {
        x = (double)options->center->x + fmod(half_width, 1) / zoom;
        y = (double)options->center->y + fmod(half_height, 1) / zoom;
    }
    x = keep_within(x, (fabs(cosine) * half_width + fabs(sine) * half_height) / zoom, options->left,
                    options->right);
    y = keep_within(y, (fabs(sine) * half_width + fabs(cosine) * half_height) / zoom,
                    options->bottom, options->top);
    /* The world's origin goes on a pixel's corner. A half rounds against a sprite's own snapping,
     * so that one which the camera follows stays still. */
    double origin_x = half_width - zoom * (cosine * x + sine * y);
    double origin_y = half_height - zoom * (cosine * y - sine * x);
    const float view[16] = {
        [0] = (float)(zoom * cosine),
        [1] = (float)(zoom * -sine),
        [4] = (float)(zoom * sine),
        [5] = (float)(zoom * cosine),
        [10] = 1,
        [12] = (float)(floor(origin_x / step + 0.5 + 0.5 / 128) * step),
        [13] = (float)(floor(origin_y / step + 0.5 + 0.5 / 128) * step),
        [15] = 1,
    };
    kiln_camera_set_view(camera, view);
}

kiln_screen kiln_screen_of(const kiln_screen_options *options) {
    double width = fmax(options->width ? options->width : options->window_width, 1);
    double height = fmax(options->height ? options->height : options->window_height, 1);
    double scale = scale_to_fit(options, width, height);
    kiln_rect picture = {.width = picture_side(options->fit, options->window_width, width * scale),
                         .height =
                             picture_side(options->fit, options->window_height, height * scale)};
    picture.x = (int32_t)((options->window_width - picture.width) / 2);
    picture.y = (int32_t)((options->window_height - picture.height) / 2);

    kiln_screen screen = {kiln_camera_2d((int32_t)picture.width, (int32_t)picture.height), picture,
                          .scale = (float)scale};
    memcpy(screen.bar_color, options->bar_color, sizeof screen.bar_color);
    aim(&screen.camera, options, scale * (options->zoom > 0 ? (double)options->zoom : 1),
        options->coarse ? fmax(scale, 1) : 1);
    return screen;
}

kiln_pass *kiln_frame_begin_screen(kiln_frame *frame, const kiln_screen *screen,
                                   const kiln_pass_options *options, kiln_error *error) {
    if (!kiln_given(screen, "the screen", error)) {
        return NULL;
    }
    kiln_pass_options fitted = options ? *options : (kiln_pass_options){0};
    kiln_packet picture = {.clear = fitted.clear};
    bool barred = fitted.clear.buffers & KILN_CLEAR_COLOR &&
                  kiln_rect_is_zeroed(&fitted.clear.area) &&
                  (screen->viewport.width && screen->viewport.height);
    fitted.camera = &screen->camera;
    fitted.viewport = screen->viewport;
    if (barred) {
        memcpy(fitted.clear.color, screen->bar_color, sizeof screen->bar_color);
        fitted.clear.color[3] = 1;
        picture.clear.buffers = KILN_CLEAR_COLOR;
        picture.clear.area = screen->viewport;
    }
    kiln_pass *pass = kiln_frame_begin_pass(frame, &fitted, error);
    if (pass && barred && !kiln_pass_add(pass, &picture, 1, error)) {
        kiln_frame_cut(frame, pass->number);
        return NULL;
    }
    return pass;
}

kiln_point kiln_screen_from_world(const kiln_screen *screen, float x, float y) {
    const float *view = screen->camera.view;
    kiln_rect picture = screen->viewport;
    return (kiln_point){(float)picture.x + (view[0] * x + view[4] * y + view[12]),
                        (float)picture.y + (float)picture.height -
                            (view[1] * x + view[5] * y + view[13])};
}

kiln_point kiln_screen_to_world(const kiln_screen *screen, float x, float y) {
    const float *view = screen->camera.view;
    kiln_rect picture = screen->viewport;
    float across = x - (float)picture.x - view[12];
    float up = (float)picture.y + (float)picture.height - y - view[13];
    float determinant = view[0] * view[5] - view[1] * view[4];
    return (kiln_point){(view[5] * across - view[4] * up) / determinant,
                        (view[0] * up - view[1] * across) / determinant};
}
