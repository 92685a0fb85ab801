/* The whole path: a window, a device, a catalogue, and an animated sprite.
 * It shows the catalogue that make baked from examples/assets, or the one that it is given. */
#include <kiln/gl.h>
#include <kiln/kiln.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <string.h>

static bool draw(kiln_frame *frame, const kiln_generation *assets, int width, int height,
                 kiln_error *error) {
    const kiln_sheet *hero = kiln_generation_find_sheet(assets, kiln_id_of("world:hero"), error);
    const kiln_animation walk = {kiln_id_of("walk"), kiln_id_of("right"), glfwGetTime() * 1000};
    kiln_camera camera = kiln_camera_2d(width, height);
    const kiln_pass_options screen = {.camera = &camera,
                                      .clear = {KILN_CLEAR_COLOR, {0.43f, 0.69f, 0.31f, 1}}};
    const kiln_placement middle = {.x = (float)width / 2, .y = (float)height / 3, .scale = 8};

    kiln_frame_recycle(frame);
    kiln_pass *pass = hero ? kiln_frame_begin_pass(frame, &screen, error) : NULL;
    return pass && kiln_pass_add_animation(pass, hero, &walk, &middle, NULL, error) &&
           kiln_frame_play(frame, (uint32_t)width, (uint32_t)height, error);
}

static bool run(GLFWwindow *window, const char *path, kiln_error *error) {
    kiln_device *device =
        kiln_gl_device_create(&(kiln_gl_options){.get_proc_address = glfwGetProcAddress}, error);
    if (!device) {
        return false;
    }
    /* Add .watch = true, and the library follows what `manifestc watch` builds. */
    kiln_library *library =
        kiln_library_create(&(kiln_library_options){.device = device, .path = path}, error);
    kiln_frame *frame = library ? kiln_frame_create(device, error) : NULL;

    bool ok = frame != NULL;
    while (ok && !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        ok = draw(frame, kiln_library_update(library), width, height, error);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    kiln_frame_destroy(frame);
    kiln_library_destroy(library);
    kiln_device_destroy(device);
    return ok;
}

int main(int count, char **words) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        window = glfwCreateWindow(640, 480, "Kiln", NULL, NULL);
    }
    if (!window) {
        fputs("error: cannot open a window with OpenGL 3.3\n", stderr);
        glfwTerminate();
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    const char *slash = strrchr(words[0], strchr(words[0], '\\') ? '\\' : '/');
    char baked[4096];
    snprintf(baked, sizeof baked, "%.*s../examples/assets.kcat",
             slash ? (int)(slash - words[0]) + 1 : 0, words[0]);
    kiln_error error;
    bool ok = run(window, count > 1 ? words[1] : baked, &error);
    if (!ok) {
        fprintf(stderr, "error: %s\n", error.message);
    }
    glfwTerminate();
    return ok ? 0 : 1;
}
