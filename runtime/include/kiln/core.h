/* What every part of Kiln shares: errors, IDs, points, memory and lifetimes.
 *
 * Conventions, for every header:
 * - A function that can fail returns false or NULL and fills its last argument, a kiln_error,
 *   which may be NULL. It then leaves its other arguments as they were.
 * - The NULL of a failed call can be passed straight on. The next call fails too, and keeps the
 *   error that says why; a `get` gives NULL.
 * - In an options struct zero means the default. Options are read during the call, not kept.
 * - Shared objects are immutable and use kiln_retain and kiln_release. A `create` or `open` gives
 *   the caller one reference. A `find` or `get` lends a pointer for as long as its owner lives.
 * - Objects with one owner have a `destroy`, and are used by one thread at a time.
 * - A function may run on any thread unless its comment says "GL thread". */
#ifndef KILN_CORE_H
#define KILN_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KILN_VERSION "0.2.0"

#ifdef __cplusplus
#define KILN_LINKAGE extern "C"
#else
#define KILN_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define KILN_API KILN_LINKAGE __attribute__((visibility("default")))
#else
#define KILN_API KILN_LINKAGE
#endif

/* A name and its 64-bit hash: an asset's ID, an image's path, a clip's name or a parameter's key.
 * Only the hash is compared. The text is borrowed, and lets errors say what was meant.
 * A zeroed kiln_id means "none". Headers written by `manifestc --header` define this type too. */
#ifndef KILN_ID_DEFINED
#define KILN_ID_DEFINED
typedef struct kiln_id {
    uint64_t hash;
    const char *text;
} kiln_id;
#endif

/* Hashes `text`, which the result borrows. NULL and "" give the zeroed ID. */
KILN_API kiln_id kiln_id_of(const char *text);

typedef struct kiln_point {
    float x, y;
} kiln_point;

typedef enum kiln_code {
    KILN_OK,
    KILN_ERROR_MEMORY,        /* the allocator or the GPU ran out */
    KILN_ERROR_ARGUMENT,      /* an argument is null, out of range or inconsistent */
    KILN_ERROR_LIMIT,         /* past a limit of Kiln or of the driver */
    KILN_ERROR_IO,            /* a file or source could not be read */
    KILN_ERROR_DAMAGED,       /* not a catalogue, or one that was cut, changed or overwritten */
    KILN_ERROR_VERSION,       /* needs a newer Kiln, or a newer OpenGL */
    KILN_ERROR_NOT_FOUND,     /* no such asset, cell, clip or other named thing */
    KILN_ERROR_AMBIGUOUS,     /* several things fit, and the caller must choose */
    KILN_ERROR_NOT_RESIDENT,  /* the asset exists, but has not been acquired */
    KILN_ERROR_SHADER,        /* the driver refused to compile or link GLSL */
    KILN_ERROR_CONTRACT,      /* parameters, layout or state contradict themselves */
    KILN_ERROR_INTERFACE,     /* a contract and its program disagree */
    KILN_ERROR_UNKNOWN_KEY,   /* a value for a parameter that the contract lacks */
    KILN_ERROR_WRONG_TYPE,    /* a value of another type than its parameter */
    KILN_ERROR_SEMANTIC,      /* a value for a parameter that the engine supplies */
    KILN_ERROR_MISSING_VALUE, /* nothing supplies a required value, or an image is null */
    KILN_ERROR_SAMPLING,      /* texture units collide, or a sampler needs absent mips */
    KILN_ERROR_GEOMETRY,      /* layout, topology or range do not fit */
    KILN_ERROR_CONSTRAINT,    /* the pass does not allow the draw's state */
    KILN_ERROR_FEEDBACK,      /* a draw samples the target that it draws to */
    KILN_ERROR_DEVICE,        /* the device is another one or gone, or its context failed */
    KILN_ERROR_CONTEXT_LOST,  /* make a new device, and load the library again */
} kiln_code;

/* Why a call failed. It is the caller's, and holds no pointer. Over-long text is cut. */
typedef struct kiln_error {
    kiln_code code;
    uint32_t line;      /* in `file`, or 0 */
    char asset[256];    /* the asset or object at fault, or "" */
    char key[128];      /* the parameter at fault, or "" */
    char file[256];     /* the author's source file, or "" */
    char message[1024]; /* the cause, with all of the above: the one field to print */
} kiln_error;

/* Both functions or neither (malloc and free). They are called from every thread that uses the
 * instance, and until the last object made through it is released. */
typedef struct kiln_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as by malloc; NULL on failure */
    void (*free)(void *user, void *block);
    void *user;
} kiln_allocator;

/* Receives what is worth knowing but is no failure, such as a driver's warnings. */
typedef struct kiln_log {
    void (*write)(void *user, const char *message);
    void *user;
} kiln_log;

/* Add and drop a reference to a shared object. NULL is allowed. The last release may happen on any
 * thread; GL objects then wait for the GL thread. kiln_retain returns `object`. */
KILN_API void *kiln_retain(const void *object);
KILN_API void kiln_release(const void *object);

/* The shared objects. In C11 and C++, retaining or releasing a pointer to any other type but void
 * does not compile. */
#define KILN_SHARED_TYPES(X)                                                                       \
    X(kiln_catalogue)                                                                              \
    X(kiln_generation)                                                                             \
    X(kiln_program)                                                                                \
    X(kiln_pipeline)                                                                               \
    X(kiln_material)                                                                               \
    X(kiln_texture)                                                                                \
    X(kiln_sampler)                                                                                \
    X(kiln_geometry)                                                                               \
    X(kiln_target)                                                                                 \
    X(kiln_sheet)                                                                                  \
    X(kiln_map)                                                                                    \
    X(kiln_font)

#define KILN_DECLARE_SHARED(type) struct type;
KILN_SHARED_TYPES(KILN_DECLARE_SHARED)

// clang-format off
#if defined(__cplusplus)
extern "C++" {
template <class T> struct kiln_must_be_shared;
#define KILN_ALLOW_SHARED(type) template <> struct kiln_must_be_shared<type> {};
KILN_SHARED_TYPES(KILN_ALLOW_SHARED)
inline const void *kiln_shared(const void *object) { return object; }
template <class T> const void *kiln_shared(const T *object) {
    return (void)kiln_must_be_shared<T>(), object;
}
}
/* Macros and not overloads, so that each name is still one function, which can be a deleter. */
#define kiln_retain(...) kiln_retain(kiln_shared(__VA_ARGS__))
#define kiln_release(...) kiln_release(kiln_shared(__VA_ARGS__))
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
/* The conditional gives every spelling of a null pointer the type void *. */
#define KILN_ALLOW_SHARED(type) struct type *: 0, const struct type *: 0,
#define KILN_MUST_BE_SHARED(object) \
    (void)_Generic(1 ? (object) : (void *)0, KILN_SHARED_TYPES(KILN_ALLOW_SHARED) \
                   void *: 0, const void *: 0)
#define kiln_retain(object) kiln_retain((KILN_MUST_BE_SHARED(object), (const void *)(object)))
#define kiln_release(object) kiln_release((KILN_MUST_BE_SHARED(object), (const void *)(object)))
#endif
// clang-format on

#endif
