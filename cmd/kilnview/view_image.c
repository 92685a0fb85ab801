/* An image, whole. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/capture.h"

static badge choose_badge(const void *info) {
    (void)info;
    return (badge){"image", 0x6CB8DCFF};
}

static void draw_image(browser *self, ui *ui, box canvas, const void *info) {
    const kiln_image_info *image = info;
    if (image->cube) {
        canvas_say(ui, canvas, "A cube has no flat picture. manifestc extract writes its faces.");
    } else {
        canvas_draw_image(self, ui, canvas, image->id, &(box){0});
    }
}

static void describe_image(const browser *self, ui *ui, box *rest, const void *info) {
    (void)self;
    const kiln_image_info *image = info;
    ui_label(ui, inspector_row(ui, rest, "size"), COLOR_TEXT, "%u × %u px%s", image->width,
             image->height, image->cube ? ", a cube" : "");
    ui_label(ui, inspector_row(ui, rest, "levels"), COLOR_TEXT, "%u", image->level_count);
    ui_label(ui, inspector_row(ui, rest, "alpha"), COLOR_TEXT, "%s",
             kiln_name(&kiln_alpha_kind_names, image->alpha));
    ui_label(ui, inspector_row(ui, rest, "stored"), COLOR_TEXT, "%.1f KiB",
             (double)image->payload.size / 1024);
    ui_label(ui, inspector_row(ui, rest, "decoded"), COLOR_TEXT, "%.1f KiB",
             (double)kiln_image_size(image) / 1024);
}

static bool take_picture(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error) {
    const kiln_image_info *image = info;
    if (image->cube) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "\"%s\" is a cube map, and has no flat picture", image->id.text);
    }
    if (shot->viewer->cell != 0) {
        return kiln_fail(error, KILN_ERROR_NOT_FOUND,
                         "the image \"%s\" has no cell %u; it is drawn whole, as cell 0",
                         image->id.text, shot->viewer->cell);
    }
    subject subject;
    return subject_of_image(&subject, assets, image, shot->viewer->material, error) &&
           capture_subject(shot, &subject, error);
}

const kind_view image_view =
    KIND_VIEW(KILN_KIND_IMAGE, NO_SHEET, choose_badge, draw_image, describe_image, take_picture);
