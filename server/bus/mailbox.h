// A bounded queue of messages from one thread to another.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef enum { MAIL_MESSAGE, MAIL_CONNECTED, MAIL_DISCONNECTED, MAIL_STOP } mail_kind;

// One allocation, which its taker frees.
typedef struct mail {
    STAILQ_ENTRY(mail) queue;
    mail_kind kind;
    double posted_at;
    const char *subject;
    size_t size;
    uint8_t bytes[];
} mail;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t arrived;
    STAILQ_HEAD(, mail) queue;
    size_t backlog; // bytes
} mailbox;

void mailbox_init(mailbox *self);
void mailbox_free(mailbox *self);

// Copies both. Returns false, and drops the message, if too much is waiting.
bool mailbox_post(mailbox *self, const char *subject, const void *bytes, size_t size);
// Posts any other kind than a message. It is never dropped.
void mailbox_signal(mailbox *self, mail_kind kind);
// The oldest, or NULL if none has come within that time.
mail *mailbox_take(mailbox *self, uint32_t wait_ms);
