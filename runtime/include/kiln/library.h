/* A library turns catalogues into generations, and holds the current one.
 *
 *     library = kiln_library_create(
 *         &(kiln_library_options){.device = device, .path = "game.kcat", .watch = true}, &error);
 *
 *     const kiln_generation *assets = kiln_library_update(library); // once a frame
 *     const kiln_sheet *hero = kiln_generation_find_sheet(assets, hero_id, &error);
 *
 * A request, or a watched file that changes, leads to a candidate. It is prepared (read, checked
 * and decoded) on any thread, built on the GL thread, and then published whole or refused whole.
 * For a library with no device, "GL thread" means any one thread at a time. Under Emscripten a
 * library starts no threads: `workers` is ignored, and each update does the watching. */
#ifndef KILN_LIBRARY_H
#define KILN_LIBRARY_H

#include <kiln/generation.h>

typedef struct kiln_library kiln_library;

/* One catalogue of a library. Give one of `path` and `catalogue`. */
typedef struct kiln_layer {
    const char *path;                /* opened anew by each reload, and watched */
    const kiln_catalogue *catalogue; /* from kiln_catalogue_open, of any source; it is retained */
    bool keep_existing;              /* adds what earlier layers lack, and replaces nothing */
} kiln_layer;

/* As `workers`: one for each core but the GL thread's, and at least one. */
#define KILN_SPARE_CORES UINT32_MAX
/* As `workers`: none, even while create or finish waits. */
#define KILN_NO_WORKERS (UINT32_MAX - 1)

typedef struct kiln_library_options {
    kiln_device *device; /* or NULL, for descriptions, pixels and changes alone */

    /* One path, or layers with later ones over earlier ones, or neither for now. */
    const char *path;
    const kiln_layer *layers;
    uint32_t layer_count;

    bool watch;     /* starts a thread, which reloads when a layer's file changes */
    bool on_demand; /* only what is acquired is resident, instead of everything */

    /* Who prepares: the watching thread, `workers` threads of the library's own, and the jobs that
     * `schedule` starts. With none of them, kiln_library_update does. An update that finds work
     * calls `schedule`, which has kiln_library_prepare(library) run once, on any thread.
     * With no `workers` or `schedule`, and no allocator here or in a layer, create and finish also
     * decode on the spare cores, in threads that end before they return; and a short-lived thread
     * closes the large files that a reload leaves behind. */
    uint32_t workers;
    void (*schedule)(void *user, kiln_library *library);
    /* An update stops building after this long, and the next goes on. By default, no limit. It may
     * run over by one step: linking a program, uploading a texture, freeing the old generation, or
     * opening the files if no thread or job does that. */
    double budget_ms;
    /* For pixels that await the GL thread: 16 MiB by default, and at least the largest image. */
    size_t staging_bytes;

    /* Callbacks run on the GL thread, inside update, finish and create. They may make requests.
     * `accept` sees a complete candidate, and may fill `error` and return false to refuse it. */
    bool (*accept)(void *user, const kiln_generation *candidate, kiln_error *error);
    void (*published)(void *user, const kiln_generation *generation);
    void (*refused)(void *user, const kiln_error *error);
    void *user;

    kiln_allocator allocator;
} kiln_library_options;

/* GL thread. Loads the first generation before it returns, and fails if that is refused. A library
 * that watches then starts empty instead, and loads the files once they are good. The caller
 * destroys it, before or after the device. */
KILN_API kiln_library *kiln_library_create(const kiln_library_options *options, kiln_error *error);

/* GL thread, but not a callback, once every scheduled job has ended. A load in progress is dropped,
 * and retained generations live on. NULL is allowed. */
KILN_API void kiln_library_destroy(kiln_library *library);

/* GL thread, once a frame. Builds what has been prepared, and publishes or refuses at most one
 * candidate. Lends the current generation, never NULL, until the next update or finish. */
KILN_API const kiln_generation *kiln_library_update(kiln_library *library);

/* GL thread, but not a callback. Carries out every request so far, however long that takes, and
 * lends the current generation likewise. NULL if it refused one that no later one put right; the
 * others may still have been published. */
KILN_API const kiln_generation *kiln_library_finish(kiln_library *library, kiln_error *error);

/* The current generation for a reader on any thread, who releases it. */
KILN_API kiln_generation *kiln_library_retain_generation(kiln_library *library);

/* GL thread. Why the files, or else a request, stand refused; NULL once all is put right. */
KILN_API const kiln_error *kiln_library_get_error(const kiln_library *library);

/* GL thread. What to show a developer, as lines of plain text: the report of `manifestc watch`
 * if its last build of a watched file failed, else the above error's message, else NULL. This and
 * the error are lent until the next update or finish. */
KILN_API const char *kiln_library_get_diagnostics(const kiln_library *library);

/* Prepares until nothing is left to do or `staging_bytes` are waiting. It never waits for the GL
 * thread, and several threads may share the work. */
KILN_API void kiln_library_prepare(kiln_library *library);

/* Requests. Any thread may make them, and they take effect in a later update or finish. */

/* Opens the layers' paths again. */
KILN_API void kiln_library_reload(kiln_library *library);

/* Replaces the list of layers, which it copies, and reloads. The list stays even if that is
 * refused. */
KILN_API bool kiln_library_set_layers(kiln_library *library, const kiln_layer *layers,
                                      uint32_t count, kiln_error *error);

/* With `on_demand`, makes resident the assets that `name` covers, now and after any reload, and all
 * that they refer to. It is a namespace ("forest"), an ID ("forest:owl"), an image's path or
 * "atlas:NAME", and is copied. A name that covers nothing, or what cannot be built, is refused by
 * itself: it stays acquired, holds nothing else up, and is tried again by each reload. It reads the
 * files that are already open; if one was overwritten in place, it waits for a good reload. */
KILN_API bool kiln_library_acquire(kiln_library *library, kiln_id name, kiln_error *error);

/* Undoes one acquisition. Fails if `name` has none. */
KILN_API bool kiln_library_release(kiln_library *library, kiln_id name, kiln_error *error);

/* Puts a manual material under `id`, above every layer and in place of the last one put there. It
 * is retained, and always resident. NULL takes it away. Fails if it is another device's, or if a
 * sheet or style that names `id` cannot use it. */
KILN_API bool kiln_library_set_material(kiln_library *library, kiln_id id,
                                        const kiln_material *material, kiln_error *error);

#endif
