// The first byte chooses what the rest is: a checkpoint file, its unpacked contents, or edits to a real checkpoint.
// Random bytes never get far into sim_restore, and edits do. A world that is accepted must also step.
#include "common/buffer.h"
#include "server/store/checkpoint.h"
#include "server/store/folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

enum { MOST_BYTES = 64 << 20, WARM_UP_TICKS = 200, STEPS = 3 };

typedef struct {
    uint16_t column, offset;
    uint8_t size, bytes[4];
} __attribute__((packed)) edit;

static buffer real, starts; // the contents, and the size_t offset of each column in them

static sim_snapshot *snapshot_of_busy_world(void) {
    sim_world_def def = sim_default_world_def();
    def.fish = SIM_MIN_FISH;
    sim_world *world = sim_create(&def, NULL);
    for (uint32_t tick = 0; tick < WARM_UP_TICKS; tick++) {
        sim_input input = {.kind = tick % SIM_INPUT_KIND_COUNT, .actor = 1, .placed = true, .position = {tick, 200}};
        if (input.kind == SIM_INPUT_EVENT && sim_event_kind_at(tick / 8))
            strcpy(input.name, sim_event_kind_at(tick / 8)->name);
        if (input.kind != SIM_INPUT_RELEASE) sim_apply(world, &input, NULL, NULL);
        sim_step(world);
    }
    sim_snapshot *snapshot = sim_snapshot_take(world, NULL);
    sim_destroy(world);
    return snapshot;
}

static void unpack(const char *file) {
    buffer packed = {0};
    FILE *stream = fopen(file, "rb");
    packed.size = fread(buffer_reserve(&packed, MOST_BYTES), 1, MOST_BYTES, stream);
    fclose(stream);
    real.size = ZSTD_decompress(buffer_reserve(&real, MOST_BYTES), MOST_BYTES, packed.bytes, packed.size);
    if (ZSTD_isError(real.size)) abort();
    buffer_free(&packed);
}

int LLVMFuzzerInitialize(void) {
    char file[] = P_tmpdir "/shoal-fuzz-XXXXXX";
    close(mkstemp(file));
    sim_snapshot *snapshot = snapshot_of_busy_world();
    size_t count, start = 0;
    const sim_column *columns = sim_snapshot_columns(snapshot, &count);
    failure why;
    checkpoint_writer *writer = checkpoint_write_begin(file, columns, count, &why);
    while (checkpoint_write_more(writer)) continue;
    if (!checkpoint_write_end(writer, &(checkpoint){0}, &why)) abort();
    unpack(file);
    unlink(file);
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(columns[i].name) + 1;
        start =
            (size_t)((uint8_t *)memmem(real.bytes + start, real.size - start, columns[i].name, length) - real.bytes) +
            length;
        buffer_append(&starts, &start, sizeof start);
    }
    buffer_append(&starts, &real.size, sizeof real.size);
    sim_snapshot_destroy(snapshot);
    return 0;
}

static sim_world *read_edited(const uint8_t *data, size_t size, failure *why) {
    buffer edited = {0};
    buffer_append(&edited, real.bytes, real.size);
    for (edit next; size >= sizeof next; data += sizeof next, size -= sizeof next) {
        memcpy(&next, data, sizeof next);
        const size_t *span = (const size_t *)starts.bytes + next.column % (starts.size / sizeof(size_t) - 1);
        size_t at = span[0] + next.offset % (span[1] - span[0]), length = 1 + next.size % sizeof next.bytes;
        if (at + length <= edited.size) memcpy(edited.bytes + at, next.bytes, length);
    }
    sim_world *world = checkpoint_parse(edited.bytes, edited.size, why);
    buffer_free(&edited);
    return world;
}

static sim_world *read_file(const uint8_t *data, size_t size, failure *why) {
    FILE *stream = fmemopen((void *)data, size, "rb");
    sim_world *world = checkpoint_read(stream, why);
    fclose(stream);
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    failure why;
    sim_world *world = (data[0] == 'F'   ? read_file
                        : data[0] == 'C' ? checkpoint_parse
                                         : read_edited)(data + 1, size - 1, &why);
    if (!world) return 0;
    for (int i = 0; i < STEPS; i++) sim_step(world);
    sim_destroy(world);
    return 0;
}
