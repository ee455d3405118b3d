"""Publishing a version on the Hugging Face Hub: one commit and one tag."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, errors

from curate.core.manifest import Manifest, read_manifest
from curate.errors import CurateError, InputError
from curate.progress import log
from curate.release.diff import diff_releases
from curate.release.licenses import check_license
from curate.release.verify import verify_release
from curate.workspace.hub import download, hub_errors
from curate.workspace.releases import OpenedRelease

_AGAIN = "Run the command again: it goes on from where it stopped."


@dataclass(frozen=True)
class Publication:
    repo: str
    tag: str
    private: bool
    uploads: list[str]
    deletions: list[str]
    """Files of the last version that this one lacks."""
    commit: str | None
    """The tagged commit. None in a dry run, unless the version is there already."""


def publish(
    release: Path | str, repo: str, *, public: bool = False, dry_run: bool = False, workers: int = 1
) -> Publication:
    """Verify a release, and put it on the Hub as the tag `vVERSION`. Repeating it is harmless."""
    opened = OpenedRelease(Path(release))
    manifest = opened.manifest
    if manifest.version is None:
        raise InputError(f"{release} is a draft. Build it with --version to publish it.")
    if repo.count("/") != 1:
        raise InputError(f"'{repo}' is no Hub id. Write OWNER/NAME.")
    if public and manifest.twin:
        log.warning("%s is a private twin. Once it is public, it no longer shows contamination.", release)
    check_license(manifest.license)
    verification = verify_release(opened, workers=workers)
    if not verification.ok:
        raise CurateError(f"Nothing was published.\n{verification.report}")
    with hub_errors(repo, _AGAIN):
        api = HfApi()
        planned, head = _plan(api, opened, repo, public)
        if dry_run or planned.commit:
            return planned
        if head is None:
            api.create_repo(repo, repo_type="dataset", private=planned.private, exist_ok=True)
        commit = head if head and not planned.uploads else _commit(api, opened, planned, head)
        try:
            api.create_tag(repo, tag=planned.tag, revision=commit, repo_type="dataset")
        except errors.HfHubHTTPError as error:
            if error.response.status_code != 409:
                raise
            commit = _tagged(api, repo, planned.tag, manifest) or commit
        return replace(planned, commit=commit)


def _plan(api: HfApi, release: OpenedRelease, repo: str, public: bool) -> tuple[Publication, str | None]:
    """What is left to do, and the head of the repository if there is one."""
    manifest, tag = release.manifest, f"v{release.manifest.version}"
    planned = Publication(repo, tag, not public, [*manifest.files, "manifest.json"], [], None)
    try:
        info = api.dataset_info(repo)
    except errors.RepositoryNotFoundError:
        return planned, None
    if not public and not info.private:
        raise InputError(f"{repo} is public, so this version would be too. Pass --public if that is meant.")
    if public and info.private:
        log.warning("%s is private and stays so. Its settings page on the Hub can make it public.", repo)
    planned = replace(planned, private=bool(info.private))
    if commit := _tagged(api, repo, tag, manifest):
        return replace(planned, uploads=[], commit=commit), info.sha
    present = {file.rfilename for file in info.siblings or ()}
    last = _manifest_at(api, repo, info.sha) if info.sha and "manifest.json" in present else None
    if last == manifest:  # the commit was made, and the tag was not
        return replace(planned, uploads=[]), info.sha
    if last and info.sha:
        same = manifest.previous and manifest.previous["fingerprint"] == last.fingerprint
        checked = same and manifest.previous and manifest.previous["version"] == last.version
        if not checked and (refusal := diff_releases(download(repo, info.sha), release).refusal):
            raise InputError(f"Nothing was published. {refusal}")
    ours = {name for name in present if name.startswith("data/") or (last and name in last.files)}
    return replace(planned, deletions=sorted(ours - manifest.files.keys())), info.sha


def _manifest_at(api: HfApi, repo: str, commit: str) -> Manifest | None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            api.hf_hub_download(repo, "manifest.json", repo_type="dataset", revision=commit, local_dir=folder)
        except errors.RemoteEntryNotFoundError:
            return None
        return read_manifest(Path(folder))


def _tagged(api: HfApi, repo: str, tag: str, manifest: Manifest) -> str | None:
    """The commit with this tag, which must hold this very release."""
    try:
        commit = api.dataset_info(repo, revision=tag).sha
    except errors.RevisionNotFoundError:
        return None
    if commit is None or _manifest_at(api, repo, commit) != manifest:
        raise CurateError(f"{repo} already has a different {tag}, and a tag is never moved. Build a higher version.")
    return commit


def _commit(api: HfApi, release: OpenedRelease, planned: Publication, head: str | None) -> str:
    operations: list[CommitOperationAdd | CommitOperationDelete] = [
        *(CommitOperationAdd(name, release.path(name)) for name in planned.uploads),
        *(CommitOperationDelete(name) for name in planned.deletions),
    ]
    message = f"Release {release.manifest.name} {planned.tag}"
    return api.create_commit(
        planned.repo, operations, commit_message=message, repo_type="dataset", parent_commit=head
    ).oid
