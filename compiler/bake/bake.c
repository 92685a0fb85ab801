#include "compiler/bake/bake.h"

#include "compiler/bake/oven.h"
#include "compiler/bake/uses.h"
#include "compiler/kinds/font/bake.h"
#include "compiler/os/jobs.h"

#include <stdlib.h>
#include <string.h>

/* Enough that small images seldom wait for their turn. */
#define LEAST_BACKLOG (4 << 20)

/* Images come first, and then each cube's faces. */
static void probe_one(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const project *project = user;
    uint32_t face = index - project->images.count;
    image_request *file =
        index < project->images.count
            ? project->images.items[index]
            : &project->cubes.items[face / CUBE_FACE_COUNT]->faces[face % CUBE_FACE_COUNT];
    kiln_error error;
    if (file->path && !image_probe(file->path, &file->width, &file->height, &error)) {
        report_bad_image(project->report, file, &error);
    }
}

void bake_probe(project *project) {
    jobs_run(project->jobs, project->images.count + project->cubes.count * CUBE_FACE_COUNT,
             probe_one, project);
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const kiln_image_info *)a)->id.text, ((const kiln_image_info *)b)->id.text);
}

/* Largest first: no core is left alone with a large image at the end, and no buffer grows twice. */
static int compare_work(const void *a, const void *b) {
    const kiln_image_info *left = &((const recipe *)a)->info;
    const kiln_image_info *right = &((const recipe *)b)->info;
    uint64_t left_size = (uint64_t)left->width * left->height * (left->cube ? CUBE_FACE_COUNT : 1);
    uint64_t right_size =
        (uint64_t)right->width * right->height * (right->cube ? CUBE_FACE_COUNT : 1);
    return left_size == right_size ? compare_ids(left, right) : left_size > right_size ? -1 : 1;
}

static writer *open_output(project *project, const char *path, recipe_list recipes) {
    size_t largest = recipes.count ? kiln_image_size(&recipes.items[0].info) : 0;
    kiln_error error;
    writer *output =
        writer_open(path, recipes.count, largest + LEAST_BACKLOG * (size_t)project->jobs, &error);
    if (!output) {
        report_unwritten(project->report, path, &error);
    }
    return output;
}

static kiln_contents gather_contents(project *project, recipe_list recipes) {
    kiln_image_info *images = arena_new(&project->arena, kiln_image_info, recipes.count);
    for (uint32_t i = 0; i < recipes.count; i++) {
        images[i] = recipes.items[i].info;
    }
    qsort(images, recipes.count, sizeof *images, compare_ids);
    kiln_contents contents = project_contents(project);
    contents.images = images;
    contents.image_count = recipes.count;
    return contents;
}

/* The review comes after all that is likely to fail, since it may write files of its own. */
static void conclude(project *project, const compile_options *options, writer *output,
                     compile_result *result) {
    report *report = project->report;
    kiln_error error;
    if (output && !report_failed(report) &&
        !writer_finish(output, &result->contents, project->jobs, &result->output_size, &error)) {
        report_unwritten(report, options->output, &error);
    }
    if (options->review && !report_failed(report)) {
        options->review(options->user, result);
    }
    if (output && report_failed(report)) {
        writer_discard(output);
    } else if (output && !writer_commit(output, options->durable, &error)) {
        report_unwritten(report, options->output, &error);
    }
}

void bake_catalogue(project *project, const compile_options *options, compile_result *result) {
    cache previous = {0};
    if (options->output && !options->no_cache) {
        previous = cache_open(&project->arena, options->output, options->codec);
    }
    recipe_list recipes = {0};
    recipes_plan(project, &recipes);
    fonts_plan(project, &previous, &recipes);
    list_sort(&recipes, compare_work);

    bool writing = options->output && !report_failed(project->report);
    writer *output = writing ? open_output(project, options->output, recipes) : NULL;
    oven_run(project, options, recipes, &previous, output);
    cache_close(&previous);
    for (uint32_t i = 0; i < recipes.count; i++) {
        if (recipes.items[i].made) {
            check_materials(project, &recipes.items[i]);
        }
        result->images_reused += recipes.items[i].reused;
    }

    if (!report_failed(project->report)) {
        result->contents = gather_contents(project, recipes);
    }
    conclude(project, options, output, result);
}
