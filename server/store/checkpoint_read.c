#include "common/buffer.h"
#include "common/memory.h"
#include "server/store/checkpoint.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    PIECE_BYTES = 1 << 16,
    MOST_COLUMNS = 1 << 14,
    // What a file may unpack to: more than the largest world holds, and no more than a real one compresses by.
    MOST_MEGABYTES = 2048,
    MOST_EXPANSION = 1000,
};

bool checkpoint_matches(FILE *stream, const checkpoint *expected, failure *why) {
    XXH3_state_t *hash = memory_required(XXH3_createState());
    XXH3_64bits_reset(hash);
    uint8_t piece[PIECE_BYTES];
    uint64_t bytes = 0;
    for (size_t size; (size = fread(piece, 1, sizeof piece, stream)) > 0; bytes += size)
        XXH3_64bits_update(hash, piece, size);
    int error = ferror(stream) ? errno : 0;
    uint64_t checksum = XXH3_64bits_digest(hash);
    XXH3_freeState(hash);
    rewind(stream);
    if (error) return fail(why, FAILURE_UNAVAILABLE, "reading it fails: %s", strerror(error));
    if (bytes != expected->bytes)
        return fail(why, FAILURE_UNAVAILABLE, "it has %llu bytes instead of %llu", (unsigned long long)bytes,
                    (unsigned long long)expected->bytes);
    return checksum == expected->checksum || fail(why, FAILURE_UNAVAILABLE, "its checksum is wrong");
}

static bool decompress(FILE *stream, ZSTD_DCtx *decompressor, buffer *contents, failure *why) {
    uint8_t piece[PIECE_BYTES];
    ZSTD_inBuffer in = {piece, 0, 0};
    for (size_t taken = 0;;) {
        if (in.pos == in.size) {
            in = (ZSTD_inBuffer){piece, fread(piece, 1, sizeof piece, stream), 0};
            taken += in.size;
        }
        ZSTD_outBuffer out = {buffer_reserve(contents, PIECE_BYTES), PIECE_BYTES, 0};
        size_t wanted = ZSTD_decompressStream(decompressor, &out, &in);
        contents->size += out.pos;
        if (ZSTD_getErrorCode(wanted) == ZSTD_error_memory_allocation) memory_exhausted(); // which is no damage
        if (ZSTD_isError(wanted))
            return fail(why, FAILURE_UNAVAILABLE, "it does not decompress: %s", ZSTD_getErrorName(wanted));
        if (wanted == 0) return true;
        if (in.size == 0 && out.pos == 0) return fail(why, FAILURE_UNAVAILABLE, "it is cut short");
        if (contents->size >> 20 > MOST_MEGABYTES || contents->size > (taken + PIECE_BYTES) * MOST_EXPANSION)
            return fail(why, FAILURE_UNAVAILABLE, "it unpacks to more than a world could hold");
    }
}

sim_world *checkpoint_read(FILE *stream, failure *why) {
    ZSTD_DCtx *decompressor = memory_required(ZSTD_createDCtx());
    buffer contents = {0};
    bool whole = decompress(stream, decompressor, &contents, why);
    ZSTD_freeDCtx(decompressor);
    sim_world *world = whole ? checkpoint_parse(contents.bytes, contents.size, why) : NULL;
    buffer_free(&contents);
    return world;
}

typedef struct {
    const uint8_t *at;
    size_t left;
} cursor;

// NULL if fewer than `size` bytes are left.
static const void *skip(cursor *from, size_t size) {
    if (size > from->left) return NULL;
    from->at += size;
    from->left -= size;
    return from->at - size;
}

static bool take(cursor *from, void *value, size_t size) {
    const void *bytes = skip(from, size);
    if (bytes) memcpy(value, bytes, size);
    return bytes != NULL;
}

static bool take_column(cursor *from, sim_column *column) {
    uint8_t type;
    column->name = skip(from, strnlen((const char *)from->at, from->left) + 1);
    if (!column->name || !take(from, &type, sizeof type) || type >= SIM_COLUMN_TYPE_COUNT) return false;
    if (!take(from, &column->rows, sizeof column->rows) || !take(from, &column->width, sizeof column->width))
        return false;
    column->type = type;
    column->stride = column->width * sim_column_type_size(column->type);
    size_t size;
    if (__builtin_mul_overflow(column->stride, column->rows, &size)) return false;
    column->data = skip(from, size);
    return column->data != NULL;
}

static bool take_header(cursor *from, uint32_t *column_count, failure *why) {
    const void *magic = skip(from, strlen(CHECKPOINT_MAGIC));
    uint32_t format;
    if (!magic || memcmp(magic, CHECKPOINT_MAGIC, strlen(CHECKPOINT_MAGIC)) != 0 ||
        !take(from, &format, sizeof format) || !take(from, column_count, sizeof *column_count))
        return fail(why, FAILURE_UNAVAILABLE, "it is not a checkpoint");
    if (format > CHECKPOINT_FORMAT) return fail(why, FAILURE_UNAVAILABLE, "it comes from a newer Shoal");
    return *column_count <= MOST_COLUMNS || fail(why, FAILURE_UNAVAILABLE, "it claims %u columns", *column_count);
}

sim_world *checkpoint_parse(const uint8_t *contents, size_t size, failure *why) {
    cursor from = {contents, size};
    uint32_t count = 0, taken = 0;
    if (!take_header(&from, &count, why)) return NULL;
    sim_column *columns = memory_zeroed(count + 1, sizeof *columns);
    while (taken < count && take_column(&from, &columns[taken])) taken++;
    sim_world *world = NULL;
    if (taken == count && from.left == 0)
        world = sim_restore(columns, count, why);
    else
        fail(why, FAILURE_UNAVAILABLE, "it is malformed after %u of its %u columns", taken, count);
    free(columns);
    return world;
}
