/* A material, on the sheet that was selected last. */
#include "cmd/kilnview/browser.h"
#include "runtime/base/type.h"

static badge choose_badge(const void *info) {
    (void)info;
    return (badge){"material", 0xB9A4F5FF};
}

static void draw_material(browser *self, ui *ui, box canvas, const void *info) {
    (void)info;
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (sheet) {
        sheet_view.draw(self, ui, canvas, sheet);
    }
}

static void describe_material(const browser *self, ui *ui, box *rest, const void *info) {
    (void)self;
    const kiln_material_info *material = info;
    ui_label(ui, inspector_row(ui, rest, "program"), COLOR_TEXT, "%s", material->program.text);
    for (uint32_t i = 0; i < material->contract.parameter_count; i++) {
        const kiln_parameter *parameter = &material->contract.parameters[i];
        ui_label(ui, inspector_row(ui, rest, i ? "" : "takes"), COLOR_TEXT, "%s: %s",
                 parameter->key.text, kiln_type_name(parameter->type).text);
    }
}

const kind_view material_view =
    KIND_VIEW(KILN_KIND_MATERIAL, LAST_SHEET, choose_badge, draw_material, describe_material, NULL);
