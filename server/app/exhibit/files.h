// Finding and reading the files of an exhibit's folder, and never one outside it.
#pragma once

#include "server/app/settings/ini_file.h"
#include "server/store/folder.h"

#include <jansson.h>

// `folder` has no link or dots in it. Gives FOLDER/NAME if that is an ordinary file inside it, even after its links.
bool exhibit_file_find(const char *folder, const char *name, file_path *found, failure *why);

// Maps the INI files of a subfolder ("" for the top) from their names without ".ini" to their paths, in order. Letter
// case makes no difference, nor the ".txt" that Notepad adds. NULL for a refusal; empty if there is no such subfolder.
json_t *exhibit_files_list(const char *folder, const char *subfolder, failure *why);

// The value as text for people: the rest of the line, less a comment after " # " and any straight quotes round it. NULL
// for a refusal.
json_t *exhibit_text_of(const ini_pair *pair, failure *why);
// The value as a word or a number, without quotes or a comment after it.
char *exhibit_word_of(const ini_pair *pair);
// Refuses what `lines` has had before, and else notes it there.
bool exhibit_note_once(json_t *lines, const char *key, const ini_pair *pair, failure *why);
