#include "server/sim/geometry/box_tree.h"

#include "common/memory.h"
#include "server/sim/geometry/narrow_phase.h"

#include <stdlib.h>

// Nodes lie in depth-first order, so a walk needs no stack: it steps to the next node to descend, and to `after` to
// skip a branch. A leaf holds one shape, and is the node whose `after` is the next one.
typedef struct {
    rect bounds;
    uint32_t after, shape;
} box_node;

struct box_tree {
    uint32_t capacity, node_count;
    capsule *shapes;
    uint32_t *order;
    box_node *nodes;
};

box_tree *box_tree_create(uint32_t capacity) {
    box_tree *tree = memory_zeroed(1, sizeof *tree);
    tree->capacity = capacity;
    tree->shapes = memory_zeroed(capacity, sizeof *tree->shapes);
    tree->order = memory_zeroed(capacity, sizeof *tree->order);
    tree->nodes = memory_zeroed(2 * (size_t)capacity, sizeof *tree->nodes);
    return tree;
}

void box_tree_destroy(box_tree *tree) {
    if (!tree) return;
    free(tree->shapes);
    free(tree->order);
    free(tree->nodes);
    free(tree);
}

static rect rect_union(rect a, rect b) {
    return (rect){min_f(a.left, b.left), min_f(a.top, b.top), max_f(a.right, b.right), max_f(a.bottom, b.bottom)};
}

static vec2 middle_of(capsule shape) { return vec2_mix(shape.a, shape.b, 0.5f); }

// Moves the shapes on one side of the group's middle to the front, and returns how many they are.
static uint32_t divide(const capsule *shapes, uint32_t *group, uint32_t count) {
    rect spread = rect_around(middle_of(shapes[group[0]]), 0.0f);
    for (uint32_t i = 1; i < count; i++) spread = rect_union(spread, rect_around(middle_of(shapes[group[i]]), 0.0f));
    bool wide = spread.right - spread.left >= spread.bottom - spread.top;
    float cut = wide ? mix_f(spread.left, spread.right, 0.5f) : mix_f(spread.top, spread.bottom, 0.5f);

    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = group[i];
        vec2 middle = middle_of(shapes[index]);
        if ((wide ? middle.x : middle.y) >= cut) continue;
        group[i] = group[front];
        group[front++] = index;
    }
    return front > 0 && front < count ? front : count / 2;
}

static rect build_branch(box_tree *tree, uint32_t *group, uint32_t count) {
    box_node *node = &tree->nodes[tree->node_count++];
    node->shape = group[0];
    if (count == 1) {
        node->bounds = capsule_bounds(tree->shapes[node->shape]);
    } else {
        uint32_t front = divide(tree->shapes, group, count);
        rect front_bounds = build_branch(tree, group, front);
        node->bounds = rect_union(front_bounds, build_branch(tree, group + front, count - front));
    }
    node->after = tree->node_count;
    return node->bounds;
}

void box_tree_rebuild(box_tree *tree, const capsule *shapes, uint32_t count) {
    count = min_u(count, tree->capacity);
    for (uint32_t i = 0; i < count; i++) {
        tree->shapes[i] = shapes[i];
        tree->order[i] = i;
    }
    tree->node_count = 0;
    if (count > 0) build_branch(tree, tree->order, count);
}

// The first leaf from `at` onward whose bounds meet `area`, or the node count.
static inline uint32_t next_leaf(const box_tree *tree, uint32_t at, rect area) {
    while (at < tree->node_count) {
        const box_node *node = &tree->nodes[at];
        if (!rect_meets(node->bounds, area))
            at = node->after;
        else if (node->after == at + 1)
            break;
        else
            at++;
    }
    return at;
}

uint32_t box_tree_query(const box_tree *tree, rect area, uint32_t *found, uint32_t limit) {
    uint32_t count = 0;
    for (uint32_t at = 0; count < limit && (at = next_leaf(tree, at, area)) < tree->node_count; at++)
        found[count++] = tree->nodes[at].shape;
    return count;
}

void box_tree_visit(const box_tree *tree, rect area, box_tree_visitor *visit, void *context) {
    for (uint32_t at = 0; (at = next_leaf(tree, at, area)) < tree->node_count; at++) {
        uint32_t index = tree->nodes[at].shape;
        if (!visit(context, index, tree->shapes[index])) return;
    }
}

// Whether the box lies wholly to one side of the line through `from`, more than `margin` away.
static bool box_is_beside(rect box, vec2 from, vec2 across, float margin) {
    vec2 half = {0.5f * (box.right - box.left), 0.5f * (box.bottom - box.top)};
    vec2 offset = {box.left - from.x + half.x, box.top - from.y + half.y};
    return fabsf(vec2_dot(offset, across)) > fabsf(across.x) * half.x + fabsf(across.y) * half.y + margin;
}

bool box_tree_line_is_clear(const box_tree *tree, vec2 from, vec2 to, float clearance) {
    capsule line = {from, to, clearance};
    rect area = capsule_bounds(line);
    vec2 across = vec2_with_length(vec2_perpendicular(vec2_sub(to, from)), 1.0f);
    float margin = clearance + 0.125f; // so that rounding never skips a box that the exact test would hit
    for (uint32_t at = 0; at < tree->node_count;) {
        const box_node *node = &tree->nodes[at];
        if (!rect_meets(node->bounds, area) || box_is_beside(node->bounds, from, across, margin))
            at = node->after;
        else if (node->after == ++at && capsules_overlap(line, tree->shapes[node->shape]))
            return false;
    }
    return true;
}
