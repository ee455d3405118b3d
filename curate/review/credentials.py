"""Where the Label Studio server is, and the token for it. Neither is ever stored in a workspace."""

import json
import os
import re
import secrets
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from curate.errors import InputError
from curate.files.atomic import replacing
from curate.files.folders import config_folder

ADMINISTRATOR = re.compile(r"curate-[0-9a-f]{6}@localhost")


@dataclass(frozen=True)
class Credentials:
    url: str
    public_url: str
    """The address that reviewers open."""
    token: str = field(repr=False)
    email: str = ""
    password: str = field(default="", repr=False)


def credentials_file() -> Path:
    return config_folder() / "label-studio.json"


def find_credentials() -> Credentials:
    """The server that the environment names, or else the one that `curate review serve` last started."""
    url, token = (os.environ.get(name, "").strip() for name in ("LABEL_STUDIO_URL", "LABEL_STUDIO_API_KEY"))
    if url and token:
        if not url.startswith(("http://", "https://")):
            raise InputError(f"LABEL_STUDIO_URL must begin with http:// or https://, but it is '{url}'.")
        return Credentials(url.rstrip("/"), url.rstrip("/"), token)
    saved = _saved()
    if token or (url and not (saved and url.rstrip("/") in (saved.url, saved.public_url))):
        raise InputError("Set both LABEL_STUDIO_URL and LABEL_STUDIO_API_KEY, or neither.")
    if saved is None:
        raise InputError(
            "There is no Label Studio yet. Start one with `curate review serve`, "
            "or set LABEL_STUDIO_URL and LABEL_STUDIO_API_KEY to use your own."
        )
    return saved


def administrator(url: str, public_url: str) -> Credentials:
    """The saved account, or a new one, for a server at this address."""
    if saved := _saved():
        return replace(saved, url=url, public_url=public_url)
    # The address is new too, so that a database restored without this file gains an administrator.
    email = f"curate-{secrets.token_hex(3)}@localhost"
    return Credentials(url, public_url, secrets.token_hex(20), email, secrets.token_urlsafe(18))


def save(credentials: Credentials) -> None:
    with replacing(credentials_file()) as partial:
        partial.touch(mode=0o600)
        partial.write_text(json.dumps(asdict(credentials), indent=2) + "\n", encoding="utf-8")


def _saved() -> Credentials | None:
    try:
        return Credentials(**json.loads(credentials_file().read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError) as error:
        raise InputError(
            f"{credentials_file()} is damaged. Delete it, and `curate review serve` makes a new account; "
            "the server's projects stay."
        ) from error
