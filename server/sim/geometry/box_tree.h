// A bounding-box tree over capsules that seldom move: the broad phase for scenery, and line of sight.
// Its shape, and so the order of every answer, follows from the array it was last built from and nothing else.
// Queries change nothing, so any number of threads may ask at once.
#pragma once

#include "common/maths.h"

typedef struct box_tree box_tree;

box_tree *box_tree_create(uint32_t capacity);
void box_tree_destroy(box_tree *tree);

// Copies the shapes; those beyond the capacity are left out.
void box_tree_rebuild(box_tree *tree, const capsule *shapes, uint32_t count);

// Writes the indices of the shapes whose bounds meet `area`, at most `limit` of them, and returns how many it wrote.
uint32_t box_tree_query(const box_tree *tree, rect area, uint32_t *found, uint32_t limit);

// Calls `visit` for each shape whose bounds meet `area`, until it returns false.
typedef bool box_tree_visitor(void *context, uint32_t index, capsule shape);
void box_tree_visit(const box_tree *tree, rect area, box_tree_visitor *visit, void *context);

// Whether the whole segment stays at least `clearance` from every shape.
bool box_tree_line_is_clear(const box_tree *tree, vec2 from, vec2 to, float clearance);
