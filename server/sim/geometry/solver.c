#include "server/sim/geometry/solver.h"

#include "common/memory.h"

#include <stdlib.h>

#define NO_PAIR UINT32_MAX
// An island whose deepest overlap is less than this is at rest.
#define RESTING_DEPTH 0.02f

// Islands are disjoint sets of bodies. The body with the lowest index is the root, and speaks for the island.
typedef struct {
    uint32_t parent;
    uint32_t first_pair;
    bool overlapping;
} island_member;

struct contact_solver {
    uint32_t body_capacity, pair_capacity;
    island_member *members;
    uint32_t *next_pair; // chains the pairs of one island
};

contact_solver *contact_solver_create(uint32_t body_capacity, uint32_t pair_capacity) {
    contact_solver *solver = memory_zeroed(1, sizeof *solver);
    solver->body_capacity = body_capacity;
    solver->pair_capacity = pair_capacity;
    solver->members = memory_zeroed(body_capacity, sizeof *solver->members);
    solver->next_pair = memory_zeroed(pair_capacity, sizeof *solver->next_pair);
    return solver;
}

void contact_solver_destroy(contact_solver *solver) {
    if (!solver) return;
    free(solver->members);
    free(solver->next_pair);
    free(solver);
}

static uint32_t root_of(island_member *members, uint32_t body) {
    while (members[body].parent != body) {
        members[body].parent = members[members[body].parent].parent;
        body = members[body].parent;
    }
    return body;
}

// How many of the two can move; none for a pair that is left out.
static int movers_in(const contact_problem *problem, body_pair pair) {
    if (max_u(pair.first, pair.second) >= problem->body_count) return 0;
    return (problem->inverse_masses[pair.first] > 0.0f) + (problem->inverse_masses[pair.second] > 0.0f);
}

// Near misses join an island too, since a push may close them.
static void join_islands(island_member *members, const contact_problem *problem) {
    for (uint32_t body = 0; body < problem->body_count; body++) members[body] = (island_member){body, NO_PAIR, false};
    for (uint32_t i = 0; i < problem->pair_count; i++) {
        if (movers_in(problem, problem->pairs[i]) < 2) continue;
        uint32_t first = root_of(members, problem->pairs[i].first);
        uint32_t second = root_of(members, problem->pairs[i].second);
        members[max_u(first, second)].parent = min_u(first, second);
    }
}

// Puts the pairs with that many movers at the front of their islands' chains, and returns how many overlap.
static uint32_t chain_pairs(contact_solver *solver, const contact_problem *problem, int movers) {
    uint32_t overlaps = 0;
    for (uint32_t i = problem->pair_count; i-- > 0;) {
        body_pair pair = problem->pairs[i];
        if (movers_in(problem, pair) != movers) continue;
        uint32_t mover = problem->inverse_masses[pair.first] > 0.0f ? pair.first : pair.second;
        island_member *root = &solver->members[root_of(solver->members, mover)];
        solver->next_pair[i] = root->first_pair;
        root->first_pair = i;
        if (!capsules_overlap(problem->shapes[pair.first], problem->shapes[pair.second])) continue;
        root->overlapping = true;
        overlaps++;
    }
    return overlaps;
}

static void shift(capsule *shape, vec2 direction, float distance) {
    shape->a = vec2_add_scaled(shape->a, direction, distance);
    shape->b = vec2_add_scaled(shape->b, direction, distance);
}

// Returns the depth that it removed.
static float part(const contact_problem *problem, body_pair pair) {
    capsule *first = &problem->shapes[pair.first], *second = &problem->shapes[pair.second];
    contact touch;
    if (!contact_between(*first, *second, &touch)) return 0.0f;
    float first_give = problem->inverse_masses[pair.first], second_give = problem->inverse_masses[pair.second];
    float push = touch.depth / (first_give + second_give);
    shift(first, touch.normal, -push * first_give);
    shift(second, touch.normal, push * second_give);
    return touch.depth;
}

static void settle_island(const contact_solver *solver, const contact_problem *problem, uint32_t first_pair) {
    for (uint32_t pass = 0; pass < problem->iterations; pass++) {
        float deepest = 0.0f;
        for (uint32_t i = first_pair; i != NO_PAIR; i = solver->next_pair[i])
            deepest = max_f(deepest, part(problem, problem->pairs[i]));
        if (deepest < RESTING_DEPTH) return;
    }
}

contact_summary contact_solver_run(contact_solver *solver, contact_problem problem) {
    problem.body_count = min_u(problem.body_count, solver->body_capacity);
    problem.pair_count = min_u(problem.pair_count, solver->pair_capacity);
    join_islands(solver->members, &problem);

    // Fixed bodies end each chain and so have the last word: a crowd is left overlapping itself, not a rock.
    contact_summary summary = {.contacts = chain_pairs(solver, &problem, 1)};
    summary.contacts += chain_pairs(solver, &problem, 2);

    for (uint32_t body = 0; body < problem.body_count; body++) {
        if (!solver->members[body].overlapping) continue;
        settle_island(solver, &problem, solver->members[body].first_pair);
        summary.islands++;
    }
    return summary;
}
