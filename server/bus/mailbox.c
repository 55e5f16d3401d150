#include "server/bus/mailbox.h"

#include "common/clock.h"
#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_BACKLOG = 64 << 20 };

void mailbox_init(mailbox *self) {
    *self = (mailbox){.lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&self->arrived, &steady);
    pthread_condattr_destroy(&steady);
    STAILQ_INIT(&self->queue);
}

void mailbox_free(mailbox *self) {
    for (mail *unread; (unread = mailbox_take(self, 0));) free(unread);
    pthread_cond_destroy(&self->arrived);
    pthread_mutex_destroy(&self->lock);
}

static bool add(mailbox *self, mail_kind kind, const char *subject, const void *bytes, size_t size) {
    mail *item = memory_resized(NULL, sizeof *item + size + strlen(subject) + 1, 1);
    *item = (mail){.kind = kind, .posted_at = clock_seconds(), .size = size};
    if (size) memcpy(item->bytes, bytes, size);
    item->subject = memcpy(item->bytes + size, subject, strlen(subject) + 1);
    pthread_mutex_lock(&self->lock);
    bool fits = kind != MAIL_MESSAGE || self->backlog < LARGEST_BACKLOG;
    if (fits) {
        STAILQ_INSERT_TAIL(&self->queue, item, queue);
        self->backlog += sizeof *item + size;
    }
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->arrived);
    if (!fits) free(item);
    return fits;
}

bool mailbox_post(mailbox *self, const char *subject, const void *bytes, size_t size) {
    return add(self, MAIL_MESSAGE, subject, bytes, size);
}

void mailbox_signal(mailbox *self, mail_kind kind) { add(self, kind, "", NULL, 0); }

mail *mailbox_take(mailbox *self, uint32_t wait_ms) {
    double end = clock_seconds() + wait_ms / 1e3;
    struct timespec deadline = {(time_t)end, (long)((end - (double)(time_t)end) * 1e9)};
    pthread_mutex_lock(&self->lock);
    for (bool waiting = wait_ms > 0; waiting && STAILQ_EMPTY(&self->queue);)
        waiting = pthread_cond_timedwait(&self->arrived, &self->lock, &deadline) == 0;
    mail *oldest = STAILQ_FIRST(&self->queue);
    if (oldest) {
        STAILQ_REMOVE_HEAD(&self->queue, queue);
        self->backlog -= sizeof *oldest + oldest->size;
    }
    pthread_mutex_unlock(&self->lock);
    return oldest;
}
