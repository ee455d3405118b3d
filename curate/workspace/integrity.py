"""A run is stored under its release's fingerprint, so it may read only the data that the fingerprint covers."""

from curate.core.manifest import fingerprint
from curate.core.release import Release
from curate.errors import CurateError
from curate.files.canonical import file_sha256


def check_data(release: Release, family: str) -> None:
    """Refuse a release in which a data file of the family's configs has changed. No row is read."""
    manifest = release.manifest
    if fingerprint(manifest.files) != manifest.fingerprint:
        raise _edited(release, "its fingerprint is not that of the checksums in manifest.json")
    for name, config in manifest.configs.items():
        if config.family != family:
            continue
        for split, listed in config.splits.items():
            if sorted(listed.files) != sorted(file for file in manifest.files if _is_of(file, name, split)):
                raise _edited(release, f"manifest.json gives other files for the {split} split of {name}")
            for file in listed.files:
                if file_sha256(release.path(file)) != manifest.files[file]:
                    raise _edited(release, f"{file} differs from its checksum")


def _is_of(file: str, config: str, split: str) -> bool:
    return file.startswith(f"data/{config}/{split}-")


def _edited(release: Release, how: str) -> CurateError:
    return CurateError(
        f"{release.folder} was changed after it was built: {how}. Its scores would pass for the original's. "
        "Fetch it again, or make a release of your own with `curate build`."
    )
