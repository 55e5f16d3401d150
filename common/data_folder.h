// Where a world lives on disk, for the server and for a client on the same machine.
#pragma once

#define DATA_FOLDER_TOKEN_FILE "operator.token"

// $SHOAL_DATA, else $XDG_STATE_HOME/shoal, else ~/.local/state/shoal; NULL with no home. The caller frees it.
char *data_folder_default(void);
// FOLDER/NAME. The caller frees it.
char *data_folder_path(const char *folder, const char *name) __attribute__((returns_nonnull));
