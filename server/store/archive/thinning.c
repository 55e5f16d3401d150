#include "server/store/archive/thinning.h"

#include "common/memory.h"

#include <string.h>

// In seconds.
enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WEEK = 7 * DAY, YEAR = 53 * WEEK };

// From each age on, moments may be so far apart. Every one of the last day is kept.
static const struct {
    double age, spacing;
} ladder[] = {{30 * DAY, WEEK}, {WEEK, DAY}, {2 * DAY, 6 * HOUR}, {DAY, HOUR}};

static double world_seconds(const kept_moment *from, const kept_moment *to) {
    return (double)(to->saved.tick - from->saved.tick) / SIM_TICKS_PER_SECOND;
}

// By the longer of the two clocks, so that a world that rests at night still has a moment of every week.
static double gap_between(const kept_moment *from, const kept_moment *to) {
    return fmax(world_seconds(from, to), (double)(to->unix_time - from->unix_time));
}

static double spacing_at(double age) {
    for (size_t i = 0; i < COUNT_OF(ladder); i++)
        if (age >= ladder[i].age) return ladder[i].spacing;
    return -1;
}

// What matters most: ten minutes through the last day, and a week through the last year.
static double needed_spacing_at(double age) { return age < DAY ? 10 * MINUTE : WEEK * fmax(1, age / YEAR); }

static void drop(kept_moment *all, size_t *kept, size_t index) {
    kept_moment dropped = all[index];
    memmove(all + index, all + index + 1, (--*kept - index) * sizeof *all);
    all[*kept] = dropped;
}

// The one whose loss leaves the least gap for its age. The oldest goes last but one, and the newest last.
static size_t least_needed(const kept_moment *all, size_t count) {
    size_t least = 0;
    double least_loss = INFINITY;
    for (size_t i = 1; i + 1 < count; i++) {
        double loss =
            gap_between(&all[i - 1], &all[i + 1]) / needed_spacing_at(world_seconds(&all[i + 1], &all[count - 1]));
        if (loss >= least_loss) continue;
        least = i;
        least_loss = loss;
    }
    return least;
}

size_t moments_thin(kept_moment *all, size_t count, uint64_t room) {
    for (size_t i = 1; i + 1 < count;) {
        if (gap_between(&all[i - 1], &all[i + 1]) <= spacing_at(world_seconds(&all[i + 1], &all[count - 1])))
            drop(all, &count, i);
        else
            i++;
    }
    uint64_t used = 0;
    for (size_t i = 0; i < count; i++) used += archived_room(all[i].saved.bytes);
    while (used > room) {
        drop(all, &count, least_needed(all, count));
        used -= archived_room(all[count].saved.bytes);
    }
    return count;
}
