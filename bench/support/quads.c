#include "bench/support/quads.h"

#include "compiler/support/memory.h"

#include <stdlib.h>

typedef struct vertex {
    float x, y, u, v;
} vertex;

enum {
    VERTICES_SIZE = SWARM_COUNT * 4 * sizeof(vertex),
    INDEX_COUNT = SWARM_COUNT * 6,
};

static const char *const stages[] = {
    "#version 330 core\n"
    "layout(location = 0) in vec4 corner;\n"
    "uniform vec2 half_screen;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = corner.zw;\n"
    "    gl_Position = vec4(corner.xy / half_screen - 1.0, 0.0, 1.0);\n"
    "}\n",

    "#version 330 core\n"
    "uniform sampler2D image;\n"
    "in vec2 uv;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = texture(image, uv);\n"
    "}\n",
};

static GLuint create_program(const GladGLContext *gl) {
    GLuint program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = gl->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, 1, &stages[i], NULL);
        gl->CompileShader(shader);
        gl->AttachShader(program, shader);
    }
    GLint linked = GL_FALSE;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        bench_fail("the hand-written program does not link");
    }
    gl->UseProgram(program);
    gl->Uniform2f(gl->GetUniformLocation(program, "half_screen"), SWARM_WIDTH / 2.0f,
                  SWARM_HEIGHT / 2.0f);
    return program;
}

/* The top row goes first, so V grows downwards. */
static GLuint create_texture(const swarm *scene) {
    const GladGLContext *gl = &scene->gl;
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SHEET_SIDE, SHEET_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   scene->sheet);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

/* Gives the bound vertex array two triangles for each quad. */
static void create_indices(const GladGLContext *gl) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    uint32_t *indices = must(calloc(INDEX_COUNT, sizeof *indices));
    for (uint32_t i = 0; i < INDEX_COUNT; i++) {
        indices[i] = i / 6 * 4 + corners[i % 6];
    }
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, INDEX_COUNT * sizeof *indices, indices, GL_STATIC_DRAW);
    free(indices);
}

quads quads_create(const swarm *scene) {
    const GladGLContext *gl = &scene->gl;
    quads self = {scene, .program = create_program(gl), .texture = create_texture(scene)};
    gl->GenVertexArrays(1, &self.vertex_array);
    gl->BindVertexArray(self.vertex_array);
    create_indices(gl);
    gl->GenBuffers(1, &self.vertices);
    gl->BindBuffer(GL_ARRAY_BUFFER, self.vertices);
    gl->BufferData(GL_ARRAY_BUFFER, VERTICES_SIZE, NULL, GL_STREAM_DRAW);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(vertex), NULL);
    gl->EnableVertexAttribArray(0);
    gl->BindVertexArray(0);
    return self;
}

static void write_quad(const mote *sprite, vertex corners[4]) {
    const float step = 1.0f / SHEET_COLUMNS;
    uint32_t column = sprite->cell % SHEET_COLUMNS;
    uint32_t row = sprite->cell / SHEET_COLUMNS;
    float x = sprite->x;
    float y = sprite->y;
    float u = (float)column * step;
    float v = (float)row * step;
    corners[0] = (vertex){x, y, u, v + step};
    corners[1] = (vertex){x + CELL_SIDE, y, u + step, v + step};
    corners[2] = (vertex){x, y + CELL_SIDE, u, v};
    corners[3] = (vertex){x + CELL_SIDE, y + CELL_SIDE, u + step, v};
}

void quads_draw(void *user) {
    const quads *self = user;
    const GladGLContext *gl = &self->swarm->gl;
    gl->Viewport(0, 0, SWARM_WIDTH, SWARM_HEIGHT);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->UseProgram(self->program);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindSampler(0, 0);
    gl->BindTexture(GL_TEXTURE_2D, self->texture);
    gl->BindVertexArray(self->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, self->vertices);
    vertex *vertices = must(gl->MapBufferRange(GL_ARRAY_BUFFER, 0, VERTICES_SIZE,
                                               GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
    for (size_t i = 0; i < SWARM_COUNT; i++) {
        write_quad(&self->swarm->motes[i], &vertices[4 * i]);
    }
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    gl->DrawElements(GL_TRIANGLES, INDEX_COUNT, GL_UNSIGNED_INT, NULL);
    gl->Finish();
}
