#include "client/terminal/watch/panes/child.h"

#include "client/terminal/text/output.h"
#include "common/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_OUTPUT = 1 << 20, READ_BYTES = 16384 };

struct child {
    child_done *done; // NULL once nobody waits for it
    void *context;
    uv_process_t process;
    uv_pipe_t pipe;
    int open_handles;
    buffer output;
};

static void on_closed(uv_handle_t *handle) {
    child *self = handle->data;
    if (--self->open_handles > 0) return;
    buffer_printf(&self->output, "%s", self->output.size ? "" : "Done.\n");
    if (self->done)
        self->done(self->context, self->output);
    else
        buffer_free(&self->output);
    free(self);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal_number) {
    (void)status, (void)signal_number;
    uv_close((uv_handle_t *)process, on_closed);
}

static void lend_space(uv_handle_t *handle, size_t wanted, uv_buf_t *space) {
    (void)wanted;
    *space = uv_buf_init((char *)buffer_reserve(&((child *)handle->data)->output, READ_BYTES), READ_BYTES);
}

static void on_output(uv_stream_t *pipe, ssize_t size, const uv_buf_t *space) {
    (void)space;
    child *self = pipe->data;
    if (size > 0) self->output.size += (size_t)size;
    if (self->output.size > LONGEST_OUTPUT) buffer_printf(&self->output, "\n… Run it in a shell for the rest.\n");
    if (size < 0 || self->output.size > LONGEST_OUTPUT) uv_close((uv_handle_t *)pipe, on_closed);
}

static void add_word(buffer *words, const char *word) { buffer_append(words, &word, sizeof word); }

static void add_flag(buffer *words, const char *flag, const char *value) {
    if (!value) return;
    add_word(words, flag);
    add_word(words, value);
}

static int spawn(child *self, uv_loop_t *loop, char **words, uv_file output) {
    uv_stdio_container_t streams[] = {
        {.flags = UV_IGNORE}, {UV_INHERIT_FD, {.fd = output}}, {UV_INHERIT_FD, {.fd = output}}};
    // This path still works after an upgrade has replaced the program's file.
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = "/proc/self/exe",
                                    .args = words,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    int error = uv_spawn(loop, &self->process, &options);
    self->process.data = self;
    self->open_handles++;
    if (error) uv_close((uv_handle_t *)&self->process, on_closed);
    close(output);
    return error;
}

child *child_start(uv_loop_t *loop, const invocation *parent, char *const *words, int columns, child_done *done,
                   void *context) {
    buffer all = {0};
    add_word(&all, "shoal");
    add_flag(&all, "--url", parent->url);
    add_flag(&all, "--token-file", parent->token_file);
    add_flag(&all, "--ca-file", parent->ca_file);
    for (; *words; words++) add_word(&all, *words);
    add_word(&all, NULL);

    char width[16];
    snprintf(width, sizeof width, "%d", columns);
    setenv(OUTPUT_COLUMNS_VARIABLE, width, true);
    setenv("CLICOLOR_FORCE", "1", true);

    child *self = memory_zeroed(1, sizeof *self);
    *self = (child){.done = done, .context = context, .open_handles = 1};
    uv_pipe_init(loop, &self->pipe, 0);
    self->pipe.data = self;
    uv_file ends[2];
    int error = uv_pipe(ends, 0, 0);
    if (!error) {
        uv_pipe_open(&self->pipe, ends[0]);
        error = spawn(self, loop, (char **)all.bytes, ends[1]);
    }
    if (error) {
        buffer_printf(&self->output, "Cannot run it: %s\n", uv_strerror(error));
        uv_close((uv_handle_t *)&self->pipe, on_closed);
    } else {
        uv_read_start((uv_stream_t *)&self->pipe, lend_space, on_output);
    }
    buffer_free(&all);
    return self;
}

void child_abandon(child *self) {
    if (uv_is_active((uv_handle_t *)&self->process)) uv_process_kill(&self->process, SIGTERM);
    self->done = NULL;
}
