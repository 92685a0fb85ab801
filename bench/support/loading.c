#include "bench/support/loading.h"

#include <kiln/gl.h>
#include <malloc.h>

loading loading_start(const char *name) {
    tree files = tree_of_art(name);
    tree_bake(&files);
    return loading_start_with(files);
}

loading loading_start_with(tree files) {
    loading scene = {.files = files};
    kiln_error error;
    scene.host = host_open(&(host_options){.headless = true, .size = {64, 64}}, &error);
    if (scene.host) {
        scene.device = kiln_gl_device_create(
            &(kiln_gl_options){.get_proc_address = host_get_proc_address}, &error);
    }
    if (!scene.device) {
        bench_fail("%s", error.message);
    }
    kiln_gl_load(&scene.gl, host_get_proc_address);
    return scene;
}

void loading_stop(loading *scene) {
    kiln_device_destroy(scene->device);
    host_close(scene->host);
    tree_free(&scene->files);
}

void loading_forget_memory(void) {
    malloc_trim(0);
}

kiln_library *loading_create_library(const loading *scene, bool watch) {
    const kiln_library_options options = {
        .device = scene->device,
        .path = scene->files.catalogue,
        .watch = watch,
    };
    kiln_error error;
    kiln_library *library = kiln_library_create(&options, &error);
    const kiln_error *refusal = library ? kiln_library_get_error(library) : &error;
    if (refusal) {
        bench_fail("%s", refusal->message);
    }
    scene->gl.Finish();
    return library;
}

static void load(void *user) {
    loading *scene = user;
    scene->library = loading_create_library(scene, false);
}

static void unload(void *user) {
    loading *scene = user;
    kiln_library_destroy(scene->library);
    scene->library = NULL;
    loading_forget_memory();
}

contender loading_everything(loading *scene) {
    return (contender){load, .after = unload, .user = scene};
}
