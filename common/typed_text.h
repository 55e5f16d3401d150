// The first step in reading anything that a person typed or pasted from a document.
#pragma once

// A copy with every kind of space as one ASCII space and none at either end, every kind of dash as '-', full-width
// letters and digits as ASCII, and no invisible characters. Bytes that are not UTF-8 are copied as they are.
// The caller frees it.
char *typed_text_tidy(const char *text) __attribute__((returns_nonnull));
