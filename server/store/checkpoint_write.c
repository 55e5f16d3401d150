#include "common/buffer.h"
#include "common/memory.h"
#include "server/store/checkpoint.h"
#include "server/store/folder.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { SLICE_BYTES = 1 << 17, COMPRESSION_LEVEL = 1 };

struct checkpoint_writer {
    file_path file;
    FILE *stream;
    ZSTD_CCtx *compressor;
    XXH3_state_t *hash;
    const sim_column *columns;
    size_t count, column; // `column` and `row` are the next to write
    uint32_t row;
    buffer slice;
    uint64_t bytes;
    bool failed;
    failure why;
};

checkpoint_writer *checkpoint_write_begin(const char *file, const sim_column *columns, size_t count, failure *why) {
    FILE *stream = fopen(path_with(file, PARTIAL_SUFFIX).text, "wbe");
    if (!stream) {
        file_failure(why, "write", file);
        return NULL;
    }
    checkpoint_writer *self = memory_zeroed(1, sizeof *self);
    *self = (checkpoint_writer){.file = path_with(file, ""), .stream = stream, .columns = columns, .count = count};
    self->compressor = memory_required(ZSTD_createCCtx());
    self->hash = memory_required(XXH3_createState());
    ZSTD_CCtx_setParameter(self->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    XXH3_64bits_reset(self->hash);
    const uint32_t header[] = {CHECKPOINT_FORMAT, (uint32_t)count};
    buffer_append(&self->slice, CHECKPOINT_MAGIC, strlen(CHECKPOINT_MAGIC));
    buffer_append(&self->slice, header, sizeof header);
    return self;
}

static void fill_slice(checkpoint_writer *self) {
    while (self->column < self->count && self->slice.size < SLICE_BYTES) {
        const sim_column *column = &self->columns[self->column];
        if (self->row == 0) {
            const uint8_t type = (uint8_t)column->type;
            const uint32_t shape[] = {column->rows, column->width};
            buffer_append(&self->slice, column->name, strlen(column->name) + 1);
            buffer_append(&self->slice, &type, sizeof type);
            buffer_append(&self->slice, shape, sizeof shape);
        }
        size_t row_bytes = column->width * sim_column_type_size(column->type);
        uint32_t rows = min_u(column->rows - self->row, (uint32_t)(SLICE_BYTES / 4 / (row_bytes + 1) + 1));
        uint8_t *to = buffer_reserve(&self->slice, rows * row_bytes);
        for (size_t i = 0; i < rows; i++)
            memcpy(to + i * row_bytes, (const uint8_t *)column->data + (self->row + i) * column->stride, row_bytes);
        self->slice.size += rows * row_bytes;
        self->row += rows;
        if (self->row < column->rows) continue;
        self->column++;
        self->row = 0;
    }
}

static bool compress_slice(checkpoint_writer *self, ZSTD_EndDirective directive) {
    ZSTD_inBuffer in = {self->slice.bytes, self->slice.size, 0};
    self->slice.size = 0;
    for (;;) {
        uint8_t compressed[1 << 16];
        ZSTD_outBuffer out = {compressed, sizeof compressed, 0};
        size_t unflushed = ZSTD_compressStream2(self->compressor, &out, &in, directive);
        if (ZSTD_getErrorCode(unflushed) == ZSTD_error_memory_allocation) memory_exhausted();
        if (ZSTD_isError(unflushed))
            return fail(&self->why, FAILURE_UNAVAILABLE, "cannot compress: %s", ZSTD_getErrorName(unflushed));
        if (fwrite(compressed, 1, out.pos, self->stream) != out.pos)
            return file_failure(&self->why, "write", self->file.text);
        XXH3_64bits_update(self->hash, compressed, out.pos);
        self->bytes += out.pos;
        if (directive == ZSTD_e_end ? unflushed == 0 : in.pos == in.size) return true;
    }
}

bool checkpoint_write_more(checkpoint_writer *self) {
    fill_slice(self);
    bool more = self->column < self->count;
    self->failed = !compress_slice(self, more ? ZSTD_e_continue : ZSTD_e_end);
    return more && !self->failed;
}

bool checkpoint_write_end(checkpoint_writer *self, checkpoint *written, failure *why) {
    assert(self->failed || self->column == self->count);
    if (fclose(self->stream) != 0 && !self->failed) self->failed = !file_failure(&self->why, "write", self->file.text);
    bool finished = file_finish_partial(self->file.text, !self->failed, &self->why);
    if (!finished) *why = self->why;
    written->bytes = self->bytes;
    written->checksum = XXH3_64bits_digest(self->hash);
    ZSTD_freeCCtx(self->compressor);
    XXH3_freeState(self->hash);
    buffer_free(&self->slice);
    free(self);
    return finished;
}

void checkpoint_write_cancel(checkpoint_writer *self) {
    self->failed = true;
    checkpoint_write_end(self, &(checkpoint){0}, &(failure){0});
}
