#include "server/store/unsaved_creatures.h"

typedef struct {
    creature row;
    uint64_t ticket;
} entry;

void unsaved_creatures_note(unsaved_creatures *self, const creature *row, uint64_t ticket) {
    buffer_append(&self->entries, &(entry){*row, ticket}, sizeof(entry));
}

void unsaved_creatures_forget(unsaved_creatures *self, uint64_t durable_ticket) {
    entry *entries = (entry *)self->entries.bytes;
    size_t kept = 0;
    for (size_t i = 0; i < self->entries.size / sizeof(entry); i++)
        if (entries[i].ticket > durable_ticket) entries[kept++] = entries[i];
    self->entries.size = kept * sizeof(entry);
}

const creature *unsaved_creatures_find(const unsaved_creatures *self, uint32_t id) {
    const entry *entries = (const entry *)self->entries.bytes;
    for (size_t i = self->entries.size / sizeof(entry); i-- > 0;)
        if (entries[i].row.id == id) return &entries[i].row;
    return NULL;
}
