"""A stand-in for the calls of aristotlelib that the adapter makes. It keeps its state on disk."""

import io
import json
import tarfile
import uuid
from pathlib import Path
from types import SimpleNamespace


class ServiceError(Exception):
    def __init__(self, message, status_code=None):
        super().__init__(message)
        self.status_code = status_code


def archive(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(f"run_aristotle/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


class Service:
    """Stands where the module would."""

    AgentQuestionsSetting = SimpleNamespace(DISABLED="disabled")

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True)
        self.Project = self
        self.faults = {}  # by moment: before_create, after_create, report, download

    def _maybe_fail(self, moment):
        if moment in self.faults:
            raise self.faults[moment]

    @property
    def runs(self):
        return {file.stem: json.loads(file.read_text()) for file in self.folder.glob("*.json")}

    def end(self, run, status="COMPLETE", files=None, raw=None, project="IDLE"):
        (self.folder / f"{run}.json").write_text(
            json.dumps(self.runs[run] | {"task": status, "project": project})
        )
        (self.folder / f"{run}.result").write_bytes(archive(files or {}) if raw is None else raw)

    async def create_from_directory(self, prompt, folder, agent_questions_setting):
        assert agent_questions_setting == "disabled"
        self._maybe_fail("before_create")
        run = str(uuid.uuid4())
        uploads = {file.name: file.read_text() for file in Path(folder).iterdir()}
        record = {"prompt": prompt, "uploads": uploads, "task": "QUEUED", "project": "RUNNING"}
        (self.folder / f"{run}.json").write_text(json.dumps(record))
        self._maybe_fail("after_create")
        return SimpleNamespace(project_id=run)

    async def from_id(self, run):
        self._maybe_fail("report")
        if run not in self.runs:
            raise ServiceError("no such project", 404)
        record = self.runs[run]

        async def get_tasks(limit):
            return [
                SimpleNamespace(status=SimpleNamespace(name=record["task"]), output_summary="All done.")
            ], None

        async def get_files():
            self._maybe_fail("download")
            assert record["project"] == "IDLE", "before the run ends, this is only the upload"
            saved = self.folder / f"{run}.tar.gz"
            saved.write_bytes((self.folder / f"{run}.result").read_bytes())
            return saved

        status = SimpleNamespace(name=record["project"])
        return SimpleNamespace(project_id=run, status=status, get_tasks=get_tasks, get_files=get_files)
