#include "server/store/keyed_texts.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static size_t count_of(const buffer *list) { return list->size / sizeof(keyed_text); }

static void drop(buffer *list, size_t first, size_t count) {
    if (count == 0) return;
    keyed_text *texts = (keyed_text *)list->bytes;
    for (size_t i = first; i < first + count; i++) {
        free(texts[i].key);
        free(texts[i].text);
    }
    memmove(texts + first, texts + first + count, (count_of(list) - first - count) * sizeof(keyed_text));
    list->size -= count * sizeof(keyed_text);
}

const keyed_text *keyed_texts_find(const buffer *list, const char *key) {
    const keyed_text *texts = (const keyed_text *)list->bytes;
    uint64_t hash = XXH3_64bits(key, strlen(key));
    for (size_t i = count_of(list); i-- > 0;)
        if (texts[i].hash == hash && strcmp(texts[i].key, key) == 0) return &texts[i];
    return NULL;
}

void keyed_texts_put(buffer *list, const char *key, const char *text, int64_t unix_time, uint64_t ticket) {
    const keyed_text *old = keyed_texts_find(list, key);
    size_t old_index = old ? (size_t)(old - (const keyed_text *)list->bytes) : 0;
    if (text) {
        keyed_text added = {XXH3_64bits(key, strlen(key)), memory_text_copy(key), memory_text_copy(text), unix_time,
                            ticket};
        buffer_append(list, &added, sizeof added);
    }
    drop(list, old_index, old ? 1 : 0);
}

void keyed_texts_expire(buffer *list, int64_t unix_time, size_t most) {
    const keyed_text *texts = (const keyed_text *)list->bytes;
    size_t count = count_of(list), expired = count > most ? count - most : 0;
    while (expired < count && texts[expired].unix_time < unix_time) expired++;
    drop(list, 0, expired);
}

void keyed_texts_free(buffer *list) {
    drop(list, 0, count_of(list));
    buffer_free(list);
}
