#include "segment_walk.h"

#include "host.h"

typedef struct walk {
    const task *what;
    const uint32_t *offsets;
    void (*visit)(void *user, segment part);
    void *user;
} walk;

static uint64_t start_of(const walk *self, uint64_t number) {
    return self->what->width ? number * self->what->width : self->offsets[number];
}

/* Chunks are cut by elements, so that a few long segments still use all cores. */
static void walk_chunk(void *user, chunk range) {
    const walk *self = user;
    const uint64_t segments = self->what->segments;
    const uint64_t elements = start_of(self, segments);
    for (uint64_t i = range.begin * segments / elements; i < range.end * segments / elements; i++)
        self->visit(self->user, (segment){i, start_of(self, i), start_of(self, i + 1)});
}

void for_each_segment(const task *what, const uint32_t *offsets,
                      void (*visit)(void *user, segment part), void *user) {
    walk self = {what, offsets, visit, user};
    for_each_chunk(start_of(&self, what->segments), walk_chunk, &self);
}
