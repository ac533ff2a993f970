/// An asset folder that is being edited. It gives the last good version of each file.
#ifndef HERALD_HOST_RELOAD_LIVE_ASSETS_H
#define HERALD_HOST_RELOAD_LIVE_ASSETS_H

#include "assets/assets.h"

/// In bytes, for one folder. Files beyond it are read from the disk as they are, good or not.
#define HR_MAX_KEPT_ASSETS (512 << 20)

typedef struct hr_live_assets hr_live_assets;

/// Reads the folder, which need not exist yet.
hr_live_assets *hr_live_assets_create(const char *folder);
/// After the catalogues that it is mounted in.
void hr_live_assets_free(hr_live_assets *live);

hr_asset_source hr_live_assets_source(hr_live_assets *live);

/// Whether files have changed, and have since been left alone for a moment.
bool hr_live_assets_poll(hr_live_assets *live);

/// Whether the file at `path` is worse among the assets `after` than it was `before`.
typedef bool hr_asset_judge(void *user, hr_assets *before, hr_assets *after, const char *path,
                            hr_error *error);

/// Takes each change that the judge has nothing against; the others are tried again next time. No
/// other thread may be reading, and the catalogues must then forget their files. False, with the
/// complaints, if a change was left out.
bool hr_live_assets_update(hr_live_assets *live, hr_asset_judge *is_worse, void *user,
                           hr_error *error);

#endif
