#include "server/app/endpoints/history_queue.h"

#include "common/data_folder.h"
#include "common/history/history.h"
#include "common/memory.h"
#include "protocol/refusal.h"
#include "server/store/store.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_QUESTIONS = 256, MOST_FROM_ONE_ADDRESS = 32, MOST_DOWNLOADS = 4, WORKER_NICENESS = 10 };

#define SCRATCH_FILE "download.tmp"

typedef struct {
    net_request *request;
    bool is_backup;
    int64_t clip; // whose recording is wanted, or 0
} job;

// Runs one job at a time. Downloads have a lane of their own, so that an export holds up no question.
typedef struct {
    history_queue *queue;
    uv_work_t work;
    job jobs[MOST_QUESTIONS]; // the first is under way
    size_t count, limit;

    // The worker's, while a job is under way:
    job current;
    atomic_bool cancelled; // the loop may set it
    history *history;
    net_response response; // without a content type if it failed
    int file;
    failure why;
} lane;

struct history_queue {
    uv_loop_t *loop;
    const char *folder;
    char *database, *scratch;
    lane questions, downloads;
};

bool history_queue_is_download(const char *path) {
    return strcmp(path, "/api/export") == 0 || strcmp(path, "/api/backup") == 0;
}

static const char *answer(lane *self, FILE *out) {
    const net_request *request = self->current.request;
    history_parameter parameters[NET_MAX_PARAMETERS];
    for (size_t i = 0; i < request->parameter_count; i++)
        parameters[i] = (history_parameter){request->parameters[i].name, request->parameters[i].value};
    history_question question = {request->path, parameters, request->parameter_count};
    if (!self->history) self->history = history_open(self->queue->database, &self->why);
    if (!self->history) return NULL;
    history_cancel_when(self->history, &self->cancelled);
    return history_answer(self->history, &question, out, &self->why);
}

static void refuse_for_errno(lane *self) {
    self->response.content_type = NULL;
    fail(&self->why, errno == ENOSPC || errno == EDQUOT ? FAILURE_STORAGE_FULL : FAILURE_UNAVAILABLE,
         "cannot write the answer: %s", strerror(errno));
}

static void answer_in_memory(lane *self) {
    char *text = NULL;
    FILE *out = open_memstream(&text, &self->response.size);
    if (out) self->response.content_type = answer(self, out);
    if (!out || fclose(out) != 0) refuse_for_errno(self);
    self->response.bytes = text;
    self->response.owns_bytes = true;
}

static void export_to_scratch(lane *self) {
    FILE *out = fopen(self->queue->scratch, "wxe");
    if (out) self->response.content_type = answer(self, out);
    bool spoilt = out && ferror(out);
    if (!out || fclose(out) != 0 || spoilt) refuse_for_errno(self);
}

// The file loses its name at once, so that its room comes back when the download ends, however that happens.
static void answer_in_file(lane *self) {
    const history_queue *owner = self->queue;
    unlink(owner->scratch);
    if (!self->current.is_backup) {
        export_to_scratch(self);
    } else if (store_backup(owner->folder, owner->scratch, &self->why)) {
        self->response.content_type = "application/vnd.sqlite3";
        self->response.file_name = "shoal-backup.db";
    }
    if (self->response.content_type && (self->file = open(owner->scratch, O_RDONLY | O_CLOEXEC)) < 0)
        refuse_for_errno(self);
    unlink(owner->scratch);
}

static void open_recording(lane *self) {
    self->file = store_open_recording(self->queue->folder, self->current.clip, &self->why);
    if (self->file >= 0) self->response.content_type = "application/vnd.msgpack";
}

static void run_job(uv_work_t *work) {
    lane *self = work->data;
    setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS); // on Linux, of this thread alone
    self->response = (net_response){.status = 200};
    self->file = -1;
    if (self == &self->queue->downloads)
        answer_in_file(self);
    else if (self->current.clip)
        open_recording(self);
    else
        answer_in_memory(self);
}

static void begin_job(lane *self);

static void finish_job(uv_work_t *work, int status) {
    (void)status;
    lane *self = work->data;
    if (!self->response.content_type) {
        free((void *)self->response.bytes);
        net_refuse(self->current.request, &self->why);
    } else if (self->file >= 0) {
        net_respond_file(self->current.request, self->response, self->file);
    } else {
        net_respond(self->current.request, self->response);
    }
    memmove(self->jobs, self->jobs + 1, --self->count * sizeof self->jobs[0]);
    if (self->count > 0) begin_job(self);
}

static void begin_job(lane *self) {
    self->current = self->jobs[0];
    self->cancelled = false;
    self->work.data = self;
    uv_queue_work(self->queue->loop, &self->work, run_job, finish_job);
}

static void turn_away(net_request *request, const char *reason) {
    failure why;
    fail(&why, FAILURE_UNAVAILABLE, "%s; try again shortly", reason);
    refuse_as(&why, "busy");
    net_refuse(request, &why);
}

static size_t count_jobs_from(const lane *self, const char *address) {
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++) count += strcmp(self->jobs[i].request->address, address) == 0;
    return count;
}

static void on_abandoned(void *context, net_request *request) {
    lane *self = context;
    size_t index = 0;
    while (index < self->count && self->jobs[index].request != request) index++;
    assert(index < self->count);
    if (index == 0) {
        self->cancelled = true;
        return;
    }
    memmove(self->jobs + index, self->jobs + index + 1, (--self->count - index) * sizeof self->jobs[0]);
    turn_away(request, "its client has gone");
}

static void queue_job(lane *self, job wanted) {
    // A backup may go one over the limit, so that no number of exports can prevent it.
    if (self->count >= self->limit + wanted.is_backup ||
        count_jobs_from(self, wanted.request->address) == MOST_FROM_ONE_ADDRESS) {
        turn_away(wanted.request, "too many questions about the history are waiting");
        return;
    }
    wanted.request->abandoned = on_abandoned;
    wanted.request->abandoned_context = self;
    self->jobs[self->count++] = wanted;
    if (self->count == 1) begin_job(self);
}

void history_queue_ask(history_queue *self, net_request *request) {
    queue_job(history_queue_is_download(request->path) ? &self->downloads : &self->questions,
              (job){.request = request});
}

void history_queue_back_up(history_queue *self, net_request *request) {
    queue_job(&self->downloads, (job){request, .is_backup = true});
}

void history_queue_send_recording(history_queue *self, net_request *request, int64_t clip) {
    queue_job(&self->questions, (job){request, .clip = clip});
}

size_t history_queue_length(const history_queue *self) { return self->questions.count + self->downloads.count; }

history_queue *history_queue_create(uv_loop_t *loop, const char *folder) {
    setenv("UV_THREADPOOL_SIZE", "2", false); // a thread for each lane; libuv would start four
    history_queue *self = memory_zeroed(1, sizeof *self);
    self->loop = loop;
    self->folder = folder;
    self->database = data_folder_path(folder, STORE_DATABASE_NAME);
    self->scratch = data_folder_path(folder, SCRATCH_FILE);
    self->questions.queue = self->downloads.queue = self;
    self->questions.limit = MOST_QUESTIONS;
    self->downloads.limit = MOST_DOWNLOADS;
    unlink(self->scratch); // a power cut may have left one
    return self;
}

static void empty_lane(lane *self) {
    while (self->count > 1) turn_away(self->jobs[--self->count].request, "the server is stopping");
}

void history_queue_stop(history_queue *self) {
    empty_lane(&self->questions);
    empty_lane(&self->downloads);
}

void history_queue_destroy(history_queue *self) {
    if (self->questions.history) history_close(self->questions.history);
    if (self->downloads.history) history_close(self->downloads.history);
    free(self->database);
    free(self->scratch);
    free(self);
}
