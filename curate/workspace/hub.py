"""Fetching a release from the Hugging Face Hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
from huggingface_hub import HfApi, constants, errors

from curate.errors import CurateError, InputError


@contextmanager
def hub_errors(repo: str, then: str = "") -> Iterator[None]:
    """Turn the client's errors into ours. `then` is what to do after a passing fault."""
    try:
        yield
    except errors.HFValidationError as error:
        raise InputError(f"'{repo}' is no Hub id. Write OWNER/NAME.") from error
    except errors.RevisionNotFoundError as error:
        raise InputError(f"{repo} has no such version on the Hub. Its tag starts with v, as in @v1.0.0.") from error
    except errors.RepositoryNotFoundError as error:
        raise InputError(f"The Hub has no dataset {repo} that you may see. For a private one, set HF_TOKEN.") from error
    except errors.HfHubHTTPError as error:
        status = error.response.status_code
        if status in (401, 403):
            raise CurateError(
                f"The Hub refused access to {repo} ({status}). Set HF_TOKEN to a token that has it."
            ) from error
        said = f": {error.server_message}" if error.server_message else ""
        raise CurateError(f"The Hub answered {status} for {repo}{said}. {then}".strip()) from error
    except (httpx2.HTTPError, errors.LocalEntryNotFoundError, errors.OfflineModeIsEnabled, RuntimeError) as error:
        raise CurateError(f"The transfer of {repo} to or from the Hub failed: {error}. {then}".strip()) from error


def download(repo: str, revision: str) -> Path:
    """The folder of a tagged version. The client's own cache is made of links, which a release may not have."""
    api = HfApi()
    with hub_errors(repo):
        commit = api.dataset_info(repo, revision=revision).sha
        folder = Path(constants.HF_HOME) / "curate" / f"{repo.replace('/', '--')}--{commit}"
        api.snapshot_download(repo, repo_type="dataset", revision=commit, local_dir=folder)
    return folder
