#include "bench/support/swarm.h"

#include "compiler/support/memory.h"

#include <kiln/camera.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_SIZE = SWARM_WIDTH * SWARM_HEIGHT * 4
};

const char swarm_vertex[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 in_Position;\n"
    "layout(location = 1) in vec2 in_Texcoord;\n"
    "uniform mat4 projection;\n"
    "uniform mat4 view;\n"
    "uniform mat4 model;\n"
    "uniform float scale;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = in_Texcoord;\n"
    "    gl_Position = projection * view * model * vec4(in_Position * scale, 1.0);\n"
    "}\n";

const char swarm_fragment[] = "#version 330 core\n"
                              "uniform sampler2D image;\n"
                              "uniform float alpha;\n"
                              "in vec2 uv;\n"
                              "out vec4 color;\n"
                              "void main() {\n"
                              "    color = texture(image, uv) * vec4(1.0, 1.0, 1.0, alpha);\n"
                              "}\n";

static void paint_sheet(swarm *self) {
    for (int y = 0; y < SHEET_SIDE; y++) {
        for (int x = 0; x < SHEET_SIDE; x++) {
            int across = 2 * (x % CELL_SIDE) - CELL_SIDE + 1;
            int down = 2 * (y % CELL_SIDE) - CELL_SIDE + 1;
            bool inside = across * across + down * down < CELL_SIDE * CELL_SIDE;
            const uint8_t color[] = {(uint8_t)(x * 8), (uint8_t)(y * 8), 160, inside ? 255 : 0};
            memcpy(self->sheet[y][x], color, sizeof color);
        }
    }
}

swarm *swarm_open(void) {
    swarm *self = must(calloc(1, sizeof *self));
    kiln_error error;
    self->host = host_open(&(host_options){true, .size = {SWARM_WIDTH, SWARM_HEIGHT}}, &error);
    if (!self->host || !kiln_gl_load(&self->gl, host_get_proc_address)) {
        bench_fail("%s", self->host ? "cannot load GL" : error.message);
    }
    self->camera = kiln_camera_2d(SWARM_WIDTH, SWARM_HEIGHT);
    paint_sheet(self);
    uint32_t random = 1;
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        random = random * 1664525 + 1013904223;
        self->motes[i] =
            (mote){(float)((random >> 8) % (SWARM_WIDTH - CELL_SIDE)),
                   (float)((random >> 12) * 31 % (SWARM_HEIGHT - CELL_SIDE)), random >> 28};
    }
    return self;
}

void swarm_step(swarm *self) {
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        mote *moving = &self->motes[i];
        moving->x = (float)(((uint32_t)moving->x + 1 + i % 3) % (SWARM_WIDTH - CELL_SIDE));
        moving->y = (float)(((uint32_t)moving->y + 1 + i % 2) % (SWARM_HEIGHT - CELL_SIDE));
        moving->cell = (moving->cell + 1) % CELL_COUNT;
    }
}

void swarm_clear(const swarm *self) {
    self->gl.Disable(GL_RASTERIZER_DISCARD);
    self->gl.ClearColor(0, 0, 0, 1);
    self->gl.Clear(GL_COLOR_BUFFER_BIT);
    if (self->discard) {
        self->gl.Enable(GL_RASTERIZER_DISCARD);
    }
    self->gl.Finish();
}

void swarm_compare(const swarm *self, const contender *contenders, size_t count) {
    uint8_t *pictures = must(calloc(2, PICTURE_SIZE));
    for (size_t i = 0; i < count; i++) {
        const contender *runner = &contenders[i];
        uint8_t *picture = pictures + (i > 0 ? PICTURE_SIZE : 0);
        runner->before(runner->user);
        runner->run(runner->user);
        self->gl.ReadPixels(0, 0, SWARM_WIDTH, SWARM_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture);
        if (memcmp(picture, pictures, PICTURE_SIZE) != 0) {
            bench_fail("%s draws another picture than %s", runner->name, contenders[0].name);
        }
        if (runner->after) {
            runner->after(runner->user);
        }
    }
    free(pictures);
}

void swarm_print(const contender *contenders, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%18.2f ms  %s\n", contenders[i].median_ms, contenders[i].name);
    }
}

void swarm_cell_vertices(uint32_t cell, float vertices[4][5]) {
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t right = corner & 1;
        uint32_t top = corner >> 1;
        uint32_t column = cell % SHEET_COLUMNS + right;
        uint32_t row = cell / SHEET_COLUMNS + 1 - top;
        const float vertex[] = {(float)(right * CELL_SIDE), (float)(top * CELL_SIDE), 0,
                                (float)column / SHEET_COLUMNS, (float)row / SHEET_COLUMNS};
        memcpy(vertices[corner], vertex, sizeof vertex);
    }
}

static GLuint link_program(const GladGLContext *gl, const char *vertex, const char *fragment) {
    GLuint program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = gl->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, 1, i ? &fragment : &vertex, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(program, shader);
    }
    GLint linked = GL_FALSE;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        bench_fail("a hand-written program does not link");
    }
    return program;
}

by_hand by_hand_create(const swarm *scene, const char *vertex, const char *fragment) {
    const GladGLContext *gl = &scene->gl;
    by_hand self = {scene, .program = link_program(gl, vertex, fragment)};
    self.model = gl->GetUniformLocation(self.program, "model");
    gl->UseProgram(self.program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(self.program, "projection"), 1, GL_FALSE,
                         scene->camera.projection);
    gl->UniformMatrix4fv(gl->GetUniformLocation(self.program, "view"), 1, GL_FALSE,
                         scene->camera.view);
    gl->Uniform1f(gl->GetUniformLocation(self.program, "scale"), 1);
    gl->Uniform1f(gl->GetUniformLocation(self.program, "alpha"), 1);

    gl->GenTextures(1, &self.texture);
    gl->BindTexture(GL_TEXTURE_2D, self.texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SHEET_SIDE, SHEET_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   scene->sheet);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->GenVertexArrays(1, &self.vertex_array);
    gl->BindVertexArray(self.vertex_array);
    gl->GenBuffers(1, &self.buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, self.buffer);
    return self;
}

void by_hand_bind(const by_hand *self) {
    const GladGLContext *gl = &self->swarm->gl;
    gl->Viewport(0, 0, SWARM_WIDTH, SWARM_HEIGHT);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->UseProgram(self->program);
    gl->BindTexture(GL_TEXTURE_2D, self->texture);
    gl->BindVertexArray(self->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, self->buffer);
}

by_hand one_by_one_create(const swarm *scene) {
    const GladGLContext *gl = &scene->gl;
    by_hand self = by_hand_create(scene, swarm_vertex, swarm_fragment);
    float cells[CELL_COUNT][4][5];
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        swarm_cell_vertices(cell, cells[cell]);
    }
    gl->BufferData(GL_ARRAY_BUFFER, sizeof cells, cells, GL_STATIC_DRAW);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof cells[0][0], NULL);
    gl->VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof cells[0][0],
                            (void *)(3 * sizeof(float)));
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    return self;
}

void one_by_one_draw(void *user) {
    const by_hand *self = user;
    const GladGLContext *gl = &self->swarm->gl;
    float model[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    by_hand_bind(self);
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        const mote *sprite = &self->swarm->motes[i];
        model[12] = sprite->x;
        model[13] = sprite->y;
        gl->UniformMatrix4fv(self->model, 1, GL_FALSE, model);
        gl->DrawArrays(GL_TRIANGLE_STRIP, (GLint)sprite->cell * 4, 4);
    }
    gl->Finish();
}
