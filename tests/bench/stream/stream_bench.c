// What the stream costs without its sockets: bytes for some views, and processor time for a crowd.
// Usage: bench_stream [FISH]
#include "common/clock.h"
#include "common/memory.h"
#include "tests/rig/rig.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { SETTLING_TICKS = 1800, JOINING_SECONDS = 3, SECONDS = 10, CROWD = 1000, SAMPLE_COLUMNS = 8, SAMPLE_ROWS = 8 };

// Clusters never straddle the edge of such an area, so they can be counted exactly.
static rect whole_tiles_of(watcher *who) {
    const held_tiles *held = frame_decoder_tiles(who->decoder);
    rect all = tile_area(held->tiles[0].key);
    for (size_t i = 1; i < held->count && tile_layer_of(held->tiles[i].key) != TILE_SCENERY; i++) {
        rect next = tile_area(held->tiles[i].key);
        all = (rect){min_f(all.left, next.left), min_f(all.top, next.top), max_f(all.right, next.right),
                     max_f(all.bottom, next.bottom)};
    }
    return all;
}

static void report_view(const rig *sea, const char *name, watcher *who) {
    const scene *seen = frame_decoder_scene(who->decoder);
    size_t near = 0;
    for (size_t i = 0; i < seen->animal_count; i++) near += seen->animals[i].near;
    printf("%-18s %9.0f %9.1f %8zu %8zu %9zu %8.2f%%\n", name, who->view.budget / 1e3,
           (double)who->bytes / SECONDS / 1e3, near, seen->animal_count - near, seen->cluster_count,
           100 * rig_share_shown(sea, who, whole_tiles_of(who)));
}

static void report_coarse_sea(const whole_sea *sea) {
    size_t sizes[2] = {0};
    for (uint32_t part = 0; part < COARSE_PARTS; part++) sizes[part >= COARSE_BANDS] += sea->coarse[part].bytes.size;
    printf("bytes: land %zu, sights %zu, bands %zu, strips %zu\n\n", sea->notices[NOTICE_LAND].bytes.size,
           sea->notices[NOTICE_SIGHTS].bytes.size, sizes[0], sizes[1]);
}

static void measure_views(rig *sea) {
    double whole = sim_summarise(sea->world).width;
    const struct {
        const char *name;
        double width, budget;
    } views[] = {{"zoom 2", 960, 64000},      {"zoom 1", 1920, 64000},    {"zoom 1", 1920, 8000},
                 {"zoom 1", 1920, 4e6},       {"zoom 0.25", 7680, 64000}, {"whole sea", whole, 8000},
                 {"whole sea", whole, 64000}, {"whole sea", whole, 4e6}};
    for (size_t i = 0; i < COUNT_OF(views); i++) rig_watch(sea, rig_whole_sea(sea, views[i].budget));
    rig_update(sea);
    scene_sight shoal = rig_largest_sight(sea->watchers);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        vec2 centre = views[i].width < whole ? shoal.position : rig_centre(sea);
        rig_look(&sea->watchers[i], rig_view(centre, views[i].width, views[i].budget));
    }
    rig_run(sea, JOINING_SECONDS);
    for (size_t i = 0; i < COUNT_OF(views); i++) sea->watchers[i].bytes = 0;
    rig_run(sea, SECONDS);
    uint64_t sent[COUNT_OF(views)];
    for (size_t i = 0; i < COUNT_OF(views); i++) sent[i] = sea->watchers[i].bytes;
    sea->speed = 0; // so that every tile comes to show the same moment
    rig_run(sea, 3);
    printf("%-18s %9s %9s %8s %8s %9s %9s\n", "view", "budget", "kB/s", "near", "middle", "clusters", "shown");
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        sea->watchers[i].bytes = sent[i];
        report_view(sea, views[i].name, &sea->watchers[i]);
    }
    printf("(the sea has %u animals, and the shoal in view %u)\n", sim_summarise(sea->world).population, shoal.count);
    report_coarse_sea(stream_source(sea->stream)->whole_sea);
}

typedef struct {
    stream_viewer *viewer;
    stream_view view;
    vec2 pan; // units an update
    uint64_t frames, bytes;
} member;

typedef struct {
    stream *stream;
    member members[CROWD];
    size_t count;
    uint64_t now_ns;
} crowd;

static member *join(crowd *self, stream_view view) {
    member *joiner = &self->members[self->count++];
    *joiner = (member){.viewer = stream_add_viewer(self->stream), .view = view};
    stream_set_view(joiner->viewer, &view, NULL);
    return joiner;
}

static void serve(member *self) {
    stream_frame frame = stream_take_frame(self->viewer);
    self->bytes += frame.size;
    self->frames += frame.size > 0;
    stream_ack(self->viewer, self->frames, NULL);
    if (self->pan.x == 0) return;
    self->view.x += self->pan.x;
    self->view.y += self->pan.y;
    stream_set_view(self->viewer, &self->view, NULL);
}

// Returns the processor seconds that the stream took.
static double run_crowd(crowd *self, sim_world *world, int seconds) {
    double spent = 0;
    for (int update = 0; update < seconds * STREAM_UPDATES_PER_SECOND; update++) {
        for (int tick = 0; tick < STREAM_TICKS_PER_UPDATE; tick++) sim_step(world);
        double began = clock_thread_seconds();
        stream_update(self->stream, world, 1, self->now_ns += 1000000000 / STREAM_UPDATES_PER_SECOND);
        for (size_t i = 0; i < self->count; i++) serve(&self->members[i]);
        spent += clock_thread_seconds() - began;
    }
    return spent;
}

static crowd *crowd_create(void) {
    crowd *self = memory_zeroed(1, sizeof *self);
    stream_def def = stream_default_def();
    self->stream = stream_create(&def);
    return self;
}

static void crowd_destroy(crowd *self) {
    stream_destroy(self->stream);
    free(self);
}

// Views lie wholly within the sea, and have water at their centre: an edge or land would flatter the mean.
static void measure_zoom_one(sim_world *world) {
    sim_summary sea = sim_summarise(world);
    sim_land ground = sim_land_of(world);
    crowd *all = crowd_create();
    for (int row = 0; row < SAMPLE_ROWS; row++) {
        for (int column = 0; column < SAMPLE_COLUMNS; column++) {
            vec2 centre = {mix_f(960, sea.width - 960, ((float)column + 0.5f) / SAMPLE_COLUMNS),
                           mix_f(540, sea.height - 540, ((float)row + 0.5f) / SAMPLE_ROWS)};
            uint32_t below = (uint32_t)(centre.x / sea.width * (float)(ground.count - 1));
            if (centre.y < ground.y[below]) join(all, rig_view(centre, 1920, 0));
        }
    }
    run_crowd(all, world, JOINING_SECONDS);
    for (size_t i = 0; i < all->count; i++) all->members[i].bytes = 0;
    run_crowd(all, world, SECONDS);
    double total = 0, most = 0;
    for (size_t i = 0; i < all->count; i++) {
        total += (double)all->members[i].bytes;
        most = fmax(most, (double)all->members[i].bytes);
    }
    printf("zoom 1 at %zu places: %.1f kB/s on average, %.1f at most\n", all->count,
           total / (double)all->count / SECONDS / 1e3, most / SECONDS / 1e3);
    crowd_destroy(all);
}

static double heap_bytes(void) { return (double)(mallinfo2().uordblks + mallinfo2().hblkhd); }

static void measure_crowd(sim_world *world) {
    static const double widths[] = {480, 960, 1920, 1920, 1920, 1920, 3840, 3840, 7680, 20000};
    sim_summary sea = sim_summarise(world);
    double heap_before = heap_bytes();
    crowd *all = crowd_create();
    random_stream dice = {1};
    for (size_t i = 0; i < CROWD; i++) {
        vec2 centre = random_in_rect(&dice, (rect){0, 0, sea.width, sea.height});
        member *joiner = join(all, rig_view(centre, widths[i % COUNT_OF(widths)], 0));
        if (random_chance(&dice, 0.2f)) joiner->pan = vec2_scale(random_direction(&dice), joiner->view.width / 200);
    }
    double joining = run_crowd(all, world, 1);
    stream_statistics before = stream_statistics_of(all->stream);
    double spent = run_crowd(all, world, SECONDS);
    stream_statistics after = stream_statistics_of(all->stream);
    double frames = (double)(after.frames - before.frames);
    printf("%d viewers at all zooms, a fifth of them panning: %.1f us and %.0f bytes a frame, %.1f kB of memory each\n",
           CROWD, spent / frames * 1e6, (double)(after.bytes - before.bytes) / frames,
           (heap_bytes() - heap_before) / CROWD / 1e3);
    printf("an update takes %.1f ms, and %.1f ms in the second that they all join\n",
           spent / SECONDS / STREAM_UPDATES_PER_SECOND * 1e3, joining / STREAM_UPDATES_PER_SECOND * 1e3);
    crowd_destroy(all);
}

int main(int argc, char **argv) {
    rig *sea = rig_of(argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 100000, 1);
    for (int tick = 0; tick < SETTLING_TICKS; tick++) sim_step(sea->world);
    measure_views(sea);
    measure_zoom_one(sea->world);
    measure_crowd(sea->world);
    rig_destroy(sea);
    return 0;
}
