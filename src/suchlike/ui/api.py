"""The routes under `/api/`."""

from collections.abc import AsyncIterator

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from suchlike.ui.crew import Crew
from suchlike.ui.requests import AnyRequest
from suchlike.ui.shelf import Entry, Shelf

_MOST_JSON = 20_000_000  # bytes: a long history of corrections has a hundredth of that


class Api:
    def __init__(self, shelf: Shelf, crew: Crew, most_bytes: int) -> None:
        self._shelf, self._crew, self._most_bytes = shelf, crew, most_bytes
        self.routes = [
            Route("/documents", self._list),
            Route("/documents", self._upload, methods=["POST"]),
            Route("/documents/{key}", self._run, methods=["POST"]),
            Route("/documents/{key}", self._close, methods=["DELETE"]),
            Route("/documents/{key}/work", self._save, methods=["PUT"]),
            Route("/documents/{key}/progress", self._progress),
        ]

    async def _list(self, _: Request) -> Response:
        listed = [
            {"key": each.key, "name": each.file.name, "work": msgspec.Raw(each.work)}
            for each in self._shelf.entries.values()
        ]
        content = msgspec.json.encode({"documents": listed, "most_bytes": self._most_bytes})
        return Response(content, media_type="application/json")

    async def _upload(self, request: Request) -> Response:
        entry = await self._shelf.receive(request.query_params.get("name", ""), _body(request, self._most_bytes))
        return JSONResponse({"key": entry.key, "name": entry.file.name})

    async def _run(self, request: Request) -> Response:
        entry, job = self._entry(request), msgspec.json.decode(await _json(request), type=AnyRequest)
        entries = [entry, *(self._shelf[key] for key in job.others)]
        result = await self._crew.run(job, entries, request.is_disconnected)
        return Response(result, media_type="application/octet-stream")

    async def _close(self, request: Request) -> Response:
        entry = self._entry(request)
        entry.failure = f"{entry.file.name} was closed."
        self._crew.dismiss(entry.key)
        self._shelf.remove(entry.key)
        return Response(status_code=204)

    async def _save(self, request: Request) -> Response:
        msgspec.json.decode(work := await _json(request))
        self._entry(request).work = work
        return Response(status_code=204)

    async def _progress(self, request: Request) -> Response:
        return JSONResponse(self._crew.progress(self._entry(request).key))

    def _entry(self, request: Request) -> Entry:
        return self._shelf[request.path_params["key"]]


async def _body(request: Request, most: int) -> AsyncIterator[bytes]:
    too_large = HTTPException(413, f"That is over {most / 1e6:g} MB, which is the limit here.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        if (most := most - len(chunk)) < 0:
            raise too_large
        yield chunk


async def _json(request: Request) -> bytes:
    return b"".join([chunk async for chunk in _body(request, _MOST_JSON)])
