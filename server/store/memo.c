#include "server/store/memo.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static size_t count_of(const buffer *list) { return list->size / sizeof(memo); }

static void drop(buffer *list, size_t first, size_t count) {
    if (count == 0) return;
    memo *memos = (memo *)list->bytes;
    for (size_t i = first; i < first + count; i++) {
        free(memos[i].key);
        free(memos[i].text);
    }
    memmove(memos + first, memos + first + count, (count_of(list) - first - count) * sizeof(memo));
    list->size -= count * sizeof(memo);
}

const memo *memo_find(const buffer *list, const char *key) {
    const memo *memos = (const memo *)list->bytes;
    uint64_t hash = XXH3_64bits(key, strlen(key));
    for (size_t i = count_of(list); i-- > 0;)
        if (memos[i].hash == hash && strcmp(memos[i].key, key) == 0) return &memos[i];
    return NULL;
}

void memo_put(buffer *list, const char *key, const char *text, int64_t unix_time, uint64_t ticket) {
    const memo *old = memo_find(list, key);
    size_t old_index = old ? (size_t)(old - (const memo *)list->bytes) : 0;
    if (text) {
        memo added = {XXH3_64bits(key, strlen(key)), memory_text_copy(key), memory_text_copy(text), unix_time, ticket};
        buffer_append(list, &added, sizeof added);
    }
    drop(list, old_index, old ? 1 : 0);
}

void memo_expire(buffer *list, int64_t unix_time, size_t most) {
    const memo *memos = (const memo *)list->bytes;
    size_t count = count_of(list), expired = count > most ? count - most : 0;
    while (expired < count && memos[expired].unix_time < unix_time) expired++;
    drop(list, 0, expired);
}

void memo_free(buffer *list) {
    drop(list, 0, count_of(list));
    buffer_free(list);
}
