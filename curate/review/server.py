"""Running a private Label Studio: no telemetry, sign-up by invitation, and loopback unless asked otherwise."""

import errno
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from curate.errors import CurateError, InputError
from curate.files.folders import data_folder
from curate.progress import log
from curate.review.credentials import Credentials, administrator, save
from curate.review.installation import install

_SECONDS_TO_START = 1800

_PRIVATE = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
    "DISABLE_SIGNUP_WITHOUT_LINK": "true",
    "DEBUG": "false",
}

_OPEN_TO_THE_NETWORK = (
    "This server is open to your network. In Label Studio's Community edition anyone who has the invitation link can "
    "sign up, and then read, change or delete every project, other reviewers' answers included. Invite only people you "
    "trust, run `curate review pull` often, and put HTTPS in front of it: without that, passwords travel as plain text."
)


@dataclass(frozen=True)
class Server:
    credentials: Credentials
    data: Path
    process: "subprocess.Popen[bytes]"

    def wait(self) -> None:
        """Block for as long as the server runs."""
        if self.process.wait() > 0:
            raise _stopped(self.data)


@contextmanager
def serve(
    *, host: str = "127.0.0.1", port: int = 8080, public_url: str | None = None, data: Path | str | None = None
) -> Iterator[Server]:
    """Install Label Studio if need be, start it, yield once it answers, and stop it when the block ends."""
    if public_url and not public_url.startswith(("http://", "https://")):
        raise InputError(f"--public-url must begin with http:// or https://, but it is '{public_url}'.")
    _require_free(host, port)
    local = "127.0.0.1" if host == "0.0.0.0" else host
    public = public_url or f"http://{socket.gethostname() if host == '0.0.0.0' else host}:{port}"
    if public_url or not (host == "localhost" or host.startswith("127.")):
        log.warning(_OPEN_TO_THE_NETWORK)
    program = install()
    data = Path(data or data_folder() / "label-studio").resolve()
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    credentials = administrator(f"http://{local}:{port}", public.rstrip("/"))
    save(credentials)
    log.info("Starting Label Studio; the first start takes a minute or two")
    address = ["--internal-host", host, "--port", str(port)]
    with (data / "server.log").open("ab") as output:
        process = subprocess.Popen(
            [program, "start", "--no-browser", "--enable-legacy-api-token", *address],
            env=_environment(credentials, data, public_url),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not _healthy(local, port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise _stopped(data)
            time.sleep(0.5)
        yield Server(credentials, data, process)
    finally:
        process.terminate()
        process.wait()


def _environment(credentials: Credentials, data: Path, public_url: str | None) -> dict[str, str]:
    # Secrets go by environment, since any user of the machine can read a command line.
    settings = _PRIVATE | {
        "BASE_DATA_DIR": str(data),
        "USERNAME": credentials.email,
        "PASSWORD": credentials.password,
        "USER_TOKEN": credentials.token,
        "HOST": public_url or "",
    }
    if public_url:
        settings["CSRF_TRUSTED_ORIGINS"] = "{0.scheme}://{0.netloc}".format(urlsplit(public_url))
    inherited = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTHONHOME")}
    return inherited | {f"LABEL_STUDIO_{name}": value for name, value in settings.items()}


def _require_free(host: str, port: int) -> None:
    """Label Studio would move to the next port without a word, and leave us talking to whatever holds this one."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Is Label Studio running already? If not, set --port.") from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error}") from error


def _healthy(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=30)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status < 400
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _stopped(data: Path) -> CurateError:
    file = data / "server.log"
    last = "\n".join(file.read_text(encoding="utf-8", errors="replace").splitlines()[-15:])
    return CurateError(f"Label Studio is not running. The end of {file}:\n{last}")
