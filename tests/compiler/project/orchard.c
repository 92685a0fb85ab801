#include "tests/compiler/project/orchard.h"

#include "compiler/support/path.h"

#include <cJSON.h>

scratch orchard_copy(void) {
    scratch folder = scratch_new();
    assert_status(run_program("cp", "-R", "fixtures/orchard/graphics", folder.path), 0);
    return folder;
}

static cJSON *child_of(const cJSON *parent, const char *step) {
    return cJSON_IsArray(parent) ? cJSON_GetArrayItem(parent, (int)strtol(step, NULL, 10))
                                 : cJSON_GetObjectItemCaseSensitive(parent, step);
}

void orchard_edit(scratch folder, const char *file, const char *pointer, const char *value) {
    cJSON *root = cJSON_Parse(scratch_read(folder, file, NULL));
    cJSON *parent = root;
    char *rest = scratch_format("%s", pointer + 1);
    const char *step = strsep(&rest, "/");
    for (; rest; step = strsep(&rest, "/")) {
        parent = child_of(parent, step);
    }
    require(parent, "%s has no %s", file, pointer);
    cJSON *old = child_of(parent, step);
    cJSON *new = value ? cJSON_CreateRaw(json_quotes(value)) : NULL;
    if (!new) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, old));
    } else if (!old) {
        cJSON_AddItemToObject(parent, step, new);
    } else {
        new->string = old->string ? strdup(old->string) : NULL;
        cJSON_ReplaceItemViaPointer(parent, old, new);
    }
    char *text = cJSON_Print(root);
    scratch_write(folder, file, text);
    free(text);
    cJSON_Delete(root);
}

findings findings_of(report *report) {
    findings found = {"", ""};
    diagnostics list = report_finish(report);
    for (const diagnostic *item = list.items; item < list.items + list.count; item++) {
        found.places = scratch_format("%s%s %s%s%s\n", found.places, code_table[item->code].name,
                                      path_name(item->file), item->pointer ? "#" : "",
                                      item->pointer ? item->pointer : "");
        found.messages = scratch_format("%s%s\n%s%s", found.messages, item->message,
                                        item->hint ? item->hint : "", item->hint ? "\n" : "");
    }
    return found;
}

findings orchard_check_with(scratch folder, compile_options options) {
    options.root = options.root ? options.root : folder.path;
    compile_result result = compile(&options);
    findings found = findings_of(result.report);
    compile_free(&result);
    return found;
}
