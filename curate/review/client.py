"""The few things that we ask of a Label Studio server, with its faults as our errors."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from curate.errors import CurateError, import_extra
from curate.review.credentials import Credentials, find_credentials

_SECONDS_PER_CALL = 1800
_NOTHING_LOST = "Nothing is lost: run the command again once that is mended."


class ServerFault(CurateError):
    """The server failed on a request that may succeed later, as when its database is busy."""


@dataclass(frozen=True)
class RemoteProject:
    id: int
    created: str
    description: str


class Studio:
    def __init__(self, credentials: Credentials | None = None) -> None:
        self._credentials = credentials or find_credentials()
        sdk = import_extra("label_studio_sdk", "review")
        with self._asking("sign in"):
            # No retries: the SDK would send an import again whose reply was lost, and make duplicates.
            self._sdk = sdk.LabelStudio(
                base_url=self._credentials.url,
                api_key=self._credentials.token,
                timeout=_SECONDS_PER_CALL,
                max_retries=0,
            )
            self.own_account: int = self._sdk.users.whoami(request_options={"timeout_in_seconds": 60}).id
            if not isinstance(self.own_account, int):  # the SDK fills its records from any JSON
                raise ValueError("no account")

    def link(self, path: str) -> str:
        return self._credentials.public_url + path

    def accounts(self) -> dict[int, str]:
        with self._asking("list its users"):
            return {user.id: user.email.lower() for user in self._sdk.users.list() if user.email}

    def invitation(self, *, reset: bool = False) -> str:
        with self._asking("give its invitation link"):
            reply = self._request("POST", "api/invite/reset-token") if reset else self._request("GET", "api/invite")
            return self.link(f"/user/signup/?token={reply['token']}")

    def projects(self) -> list[RemoteProject]:
        with self._asking("list its projects"):
            return [_remote(project) for project in self._sdk.projects.list(include="id,created_at,description")]

    def create_project(self, settings: Mapping[str, Any]) -> RemoteProject:
        with self._asking(f"create the project '{settings['title']}'"):
            return _remote(self._sdk.projects.create(**settings))

    def update_project(self, project: int, settings: Mapping[str, Any]) -> None:
        with self._asking(f"update the project '{settings['title']}'"):
            self._request("PATCH", f"api/projects/{project}/", settings)

    def add_tasks(self, project: int, tasks: Sequence[Mapping[str, Any]]) -> None:
        with self._asking(f"import tasks into project {project}"):
            reply = self._request("POST", f"api/projects/{project}/import", tasks)
            job = reply.get("import")  # the paid editions import in the background
            deadline = time.monotonic() + _SECONDS_PER_CALL
            while job and (status := self._sdk.tasks.create_many_status(project, job).status) != "completed":
                if status == "failed" or time.monotonic() > deadline:
                    raise CurateError(f"Import {job} into project {project} is '{status}'. {_NOTHING_LOST}")
                time.sleep(1)

    def delete_tasks(self, project: int, tasks: Sequence[int]) -> None:
        if tasks:
            with self._asking(f"delete tasks of project {project}"):
                selected = {"all": False, "included": list(tasks)}
                self._sdk.actions.create(id="delete_tasks", project=project, selected_items=selected)

    def export(self, project: int) -> list[Any]:
        with self._asking(f"export project {project}"):
            tasks: list[Any] = self._sdk.projects.exports.as_json(project, timeout=_SECONDS_PER_CALL)
            return tasks

    def _request(self, method: str, path: str, body: object = None) -> Any:
        """With the SDK's sign-in but not its models, which have no call for the invitation and slow an import."""
        reply = self._sdk._client_wrapper.httpx_client.request(path, method=method, json=body)
        return reply.raise_for_status().json()

    @contextmanager
    def _asking(self, what: str) -> Iterator[None]:
        import httpx
        from label_studio_sdk.core.api_error import ApiError

        server = f"Label Studio at {self._credentials.url}"
        try:
            yield
        except (httpx.RequestError, httpx.InvalidURL) as error:
            raise CurateError(
                f"{server} does not answer ({error or type(error).__name__}). Start it with `curate review serve`, "
                f"or check LABEL_STUDIO_URL. {_NOTHING_LOST}"
            ) from error
        except (ApiError, httpx.HTTPStatusError) as error:
            if isinstance(error, httpx.HTTPStatusError):
                is_json = "json" in error.response.headers.get("content-type", "")
                status, body = error.response.status_code, error.response.json() if is_json else None
            else:
                status, body = error.status_code or 0, error.body
            detail = str(body.get("validation_errors") or body.get("detail") or body) if isinstance(body, dict) else ""
            if status in (401, 403) or "refresh" in detail:
                raise CurateError(
                    f"{server} refused the token ({detail[:300] or status}). Set LABEL_STUDIO_API_KEY to a token from "
                    f"its page Account & Settings. {_NOTHING_LOST}"
                ) from error
            fault = ServerFault if status >= 500 else CurateError
            cause = detail[:300] or "is that Label Studio's address?"
            raise fault(f"{server} failed to {what} (HTTP {status}: {cause}). {_NOTHING_LOST}") from error
        except ValueError as error:
            raise CurateError(f"{server} gave a reply that is not Label Studio's. {_NOTHING_LOST}") from error


def _remote(project: Any) -> RemoteProject:
    return RemoteProject(project.id, str(project.created_at), project.description or "")


def invite(*, reset: bool = False) -> str:
    """The link at which reviewers sign up. With `reset`, a new one, and the old one stops working."""
    return Studio().invitation(reset=reset)
