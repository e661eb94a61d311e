"""The Files and Batch APIs of the simulated provider, at half price."""

import asyncio
import json
import secrets
import time
from collections import Counter

from tests.simulator.faults import ERRORS, SPOILED, Refused, error
from tests.simulator.model import Prompt
from tests.simulator.provider import Logged, respond

OPEN = ("validating", "in_progress", "cancelling")


class BatchApi:
    """Adds its routes to a provider. A batch moves one state on each time that it is looked at."""

    def __init__(self, provider):
        self.provider = provider
        self.files, self.batches = {}, {}
        self.is_held = False
        """Batches stay in progress."""
        self.caches = False
        """Whether the prompt cache serves batches. It gives gpt-4o-mini no further discount there."""
        self.finishing = []
        """The share of its calls that each next batch makes before it expires or is cancelled."""
        self.most_calls, self.most_bytes = 50_000, 200_000_000
        self.queue_bytes = None
        """Stands for the limit on queued tokens."""
        self.creation_faults = []
        """For each next submission: "hang" or "drop", before it takes effect; "hang after" or "drop after";
        or one of the provider's errors."""
        self.submissions = 0
        self.sizes = []
        """The calls of each accepted batch."""
        self.sent = Counter()
        """How often each id was in an accepted batch."""
        provider.routes = {"/files": self._files, "/batches": self._batches} | provider.routes

    async def _files(self, request):
        if request.method == "POST":
            form = await request.clone(client_max_size=2**30).multipart()
            parts = {part.name: await part.read() async for part in form}
            if len(parts["file"]) > self.most_bytes or parts["purpose"] != b"batch":
                raise Refused(413, error("File is too large."))
            return respond(200, self._about(self._save(bytes(parts["file"]))))
        file_id, _, action = request.path.partition("/files/")[2].partition("/")
        if file_id not in self.files:
            raise Refused(404, error(f"No such File object: {file_id}"))
        if request.method == "DELETE":
            del self.files[file_id]
            return respond(200, {"id": file_id, "object": "file", "deleted": True})
        return respond(200, self.files[file_id] if action == "content" else self._about(file_id))

    async def _batches(self, request):
        batch_id, _, action = request.path.partition("/batches/")[2].partition("/")
        if not batch_id:
            return await self._create(request) if request.method == "POST" else self._list(request.query)
        if not (batch := self.batches.get(batch_id)):
            raise Refused(404, error(f"No batch found with id '{batch_id}'."))
        if action != "cancel":
            self.advance(batch)
        elif batch["status"] in OPEN:
            batch["status"] = "cancelling"
        else:
            raise Refused(409, error(f"Cannot cancel a batch with status '{batch['status']}'."))
        return respond(200, _public(batch))

    async def _create(self, request):
        asked = json.loads(await request.content.read())
        fault = self.creation_faults.pop(0) if self.creation_faults else ""
        if fault in ERRORS:
            raise Refused(*ERRORS[fault])
        if fault not in ("hang", "drop"):
            batch = self.create(asked)
        self.submissions += 1
        while fault.startswith("hang") and request.transport:
            await asyncio.sleep(0.05)
        if fault:
            request.protocol.force_close()
            raise ConnectionError
        return respond(200, _public(batch))

    def create(self, asked):
        if (content := self.files.get(asked["input_file_id"])) is None:
            raise Refused(400, error(f"Cannot find file {asked['input_file_id']}.", param="file_id"))
        lines = [json.loads(line) for line in content.split(b"\n") if line]
        batch = asked | {"id": f"batch_{secrets.token_hex(8)}", "object": "batch", "status": "validating"}
        batch |= {"created_at": int(time.time()), "request_counts": {"total": 0, "completed": 0, "failed": 0}}
        batch |= {"_lines": lines, "_bytes": len(content), "_problem": self._problem(lines, len(content))}
        self.batches[batch["id"]] = batch
        if not batch["_problem"]:
            self.sizes.append(len(lines))
            self.sent.update(line["custom_id"] for line in lines)
        return batch

    def _problem(self, lines, size):
        taken = (one for one in self.batches.values() if one["status"] in OPEN and not one["_problem"])
        names = {line["body"]["model"] for line in lines}
        problems = {
            "empty_file": not lines,
            "too_many_tasks": len(lines) > self.most_calls,
            "duplicate_custom_id": len({line["custom_id"] for line in lines}) < len(lines),
            "model_mismatch": len(names) > 1,
            "model_not_found": self.provider.models is not None and not names <= set(self.provider.models),
            "token_limit_exceeded": self.queue_bytes
            and size + sum(one["_bytes"] for one in taken) > self.queue_bytes,
        }
        return next((code for code, is_so in problems.items() if is_so), None)

    def _list(self, query):
        ids = list(self.batches)[::-1]
        rest = ids[ids.index(query["after"]) + 1 :] if "after" in query else ids
        page = [_public(self.batches[one]) for one in rest[: int(query.get("limit", 20))]]
        return respond(200, {"object": "list", "data": page, "has_more": len(page) < len(rest)})

    def advance(self, batch):
        status = batch["status"]
        if code := batch["_problem"]:
            batch |= {"status": "failed", "errors": {"data": [{"code": code, "message": f"Failed: {code}."}]}}
        elif status == "validating":
            batch["status"] = "in_progress"
        elif status == "cancelling" or (status == "in_progress" and not self.is_held):
            share = self.finishing.pop(0) if self.finishing else float(status != "cancelling")
            self._end(batch, share, "cancelled" if status == "cancelling" else "expired")

    def _end(self, batch, share, ending):
        lines, made = batch["_lines"], round(share * len(batch["_lines"]))
        stopped = {"code": f"batch_{ending}", "message": "This request was not executed."}
        results = [(line, self._call(line["body"]), None) for line in lines[:made]]
        results += [(line, None, stopped) for line in lines[made:]]
        files = {"output_file_id": [], "error_file_id": []}
        for line, response, problem in reversed(results):
            written = {"custom_id": line["custom_id"], "response": response, "error": problem}
            is_good = response and response["status_code"] == 200
            files["output_file_id" if is_good else "error_file_id"].append(json.dumps(written).encode())
        batch |= {name: self._save(b"\n".join(written)) for name, written in files.items() if written}
        counts = dict(zip(("completed", "failed"), map(len, files.values()), strict=True))
        batch["request_counts"] = counts | {"total": len(lines)}
        batch["status"] = "completed" if share == 1 and ending == "expired" else ending

    def _call(self, body):
        provider, prompt = self.provider, Prompt(body)
        entry = Logged(prompt.stage, prompt.title, time.time(), body=body if provider.keeps_bodies else None)
        provider.log.append(entry)
        entry.fault = fault = provider._fault(prompt)
        try:
            if fault in ERRORS:
                raise Refused(*ERRORS[fault])
            draft = provider.draft(prompt, SPOILED.get(fault))
            if not self.caches:
                provider._cache.clear()
            reply, entry.cost = provider.settle(prompt, draft, 0.5)
            entry.status = 200
            entry.usable = fault not in SPOILED and reply["choices"][0]["finish_reason"] == "stop"
        except Refused as refused:
            entry.status = refused.status
            reply = refused.body.decode() if isinstance(refused.body, bytes) else refused.body
        return {"status_code": entry.status, "request_id": secrets.token_hex(4), "body": reply}

    def _save(self, content):
        self.files[file_id := f"file-{secrets.token_hex(8)}"] = content
        return file_id

    def _about(self, file_id):
        about = {"id": file_id, "object": "file", "filename": "batch.jsonl", "purpose": "batch"}
        return about | {
            "bytes": len(self.files[file_id]),
            "created_at": int(time.time()),
            "status": "processed",
        }


def _public(batch):
    return {name: value for name, value in batch.items() if not name.startswith("_")}
