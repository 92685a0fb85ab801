#include "cmd/common/outcome.h"

#include "cmd/common/reporting.h"
#include "compiler/inspect/overview.h"
#include "compiler/os/terminal.h"
#include "compiler/support/amount.h"
#include "compiler/support/text.h"
#include "runtime/base/os.h"

#include <string.h>

/* A build that is over sooner shows no progress. */
#define PROGRESS_INTERVAL_MS 100
#define ERASE_LINE "\r\033[K"

static void show_progress(void *user, uint32_t done, uint32_t total) {
    static const char bar[] = "########################";
    outcome *view = user;
    double now_ms = kiln_now_ms();
    if (now_ms < view->next_progress_ms || total == 0) {
        return;
    }
    view->next_progress_ms = now_ms + PROGRESS_INTERVAL_MS;
    view->progress_shown = true;
    int width = (int)strlen(bar);
    int filled = (int)((double)done / total * width);
    fprintf(stderr, ERASE_LINE "[%-*.*s] %u of %u images", width, filled, bar, done, total);
}

void outcome_begin(outcome *view, const invocation *call, compile_options *options) {
    *view = (outcome){.call = call, .output = options->output, .start_ms = kiln_now_ms()};
    view->next_progress_ms = view->start_ms + PROGRESS_INTERVAL_MS;
    if (stream_takes_escapes(stderr)) {
        options->progress = show_progress;
        options->user = view;
    }
}

static const char *summarize(kiln_arena *arena, const outcome *view, const compile_result *result,
                             diagnostics list) {
    const char *warnings = amount_if_any(arena, list.warning_count, "warning");
    if (!result->ok) {
        const char *verdict =
            view->output ? arena_format(arena, "did not write %s", view->output) : "check failed";
        return arena_format(arena, "%s: %s%s", verdict, amount_of(arena, list.error_count, "error"),
                            warnings);
    }
    const char *assets = overview_of_assets(arena, &result->contents);
    if (!view->output) {
        return arena_format(arena, "checked %s%s", assets, warnings);
    }
    const bake_summary *output = &result->output;
    const char *size = amount_of_bytes(arena, output->size);
    if (output->outcome == BAKE_UNCHANGED) {
        return arena_format(arena, "wrote nothing new to %s: %s%s, %s", view->output, assets,
                            warnings, size);
    }
    const char *reused =
        output->reused_count ? arena_format(arena, " (%u reused)", output->reused_count) : "";
    return arena_format(arena, "wrote %s: %s%s%s, %s", view->output, assets, reused, warnings,
                        size);
}

void outcome_print(outcome *view, const compile_result *result) {
    if (view->progress_shown) {
        fputs(ERASE_LINE, stderr);
    }
    diagnostics list = report_finish(result->report);
    reporting_print(view->call, list);

    kiln_arena arena = {0};
    fprintf(stderr, "%s: %s, %s\n", view->call->program->name,
            text_printable(&arena, summarize(&arena, view, result, list)),
            amount_of_time(&arena, kiln_now_ms() - view->start_ms));
    kiln_arena_free(&arena);
}
