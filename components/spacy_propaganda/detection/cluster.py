"""Label chunks of records on Ray Data, with one pipeline a worker."""

import logging
import os
import pickle
import secrets
import site
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..bundled import BUNDLED
from ..errors import InputError
from ..records import Record
from .detector import Detector, Settings, chunks

LOCAL_RAY = "local"


class RayDetector(Detector):
    """Hands the records to workers. Its own pipeline only checks the settings and tokenises."""

    def __init__(self, settings: Settings, address: str) -> None:
        own = settings._replace(gpu_id=-1)
        if settings.model not in BUNDLED and Path(settings.model).is_dir():
            # Workers start in another folder.
            settings = settings._replace(model=str(Path(settings.model).resolve()))
        elif settings.model in BUNDLED and settings.gpu_id >= 0:
            # By its name it would be exported for the CPU, which no worker needs.
            own = own._replace(model=str(BUNDLED[str(settings.model)].folder))
        super().__init__(own.load())
        self.settings, self.address = settings, address

    def label(self, records: Iterable[Record]) -> Iterator[Record]:
        for chunk in label_on_ray(chunks(records), self.settings, self.address):
            yield from chunk


def label_on_ray(
    work: Iterable[list[Record]], settings: Settings, address: str
) -> Iterator[list[Record]]:
    """The chunks wait in Ray's object store, which spills to disk, so workers need no input files.

    Ray hands the chunk of a worker that dies to another, and yields each chunk once, in order.
    """
    if not (find_spec("ray") and find_spec("pandas")):
        raise InputError("--ray needs Ray. In the project's folder, run: pip install '.[ray]'")
    with _connected(address) as ray:
        import pyarrow

        # Pickled, since the user's columns need not have one type throughout.
        blocks = [ray.put(pyarrow.table({"chunk": [pickle.dumps(chunk)]})) for chunk in work]
        if not blocks:
            return
        resource = "GPU" if settings.gpu_id >= 0 else "CPU"
        workers = min(int(ray.cluster_resources().get(resource, 0)), len(blocks))
        if not workers:
            raise InputError(f"The Ray cluster has no {resource} for a worker.")
        dataset = ray.data.from_arrow_refs(blocks).map_batches(
            _Worker,
            # Ray shows each worker its own GPU as number 0.
            fn_constructor_args=[settings._replace(gpu_id=min(settings.gpu_id, 0))],
            compute=ray.data.ActorPoolStrategy(size=workers),
            batch_size=1,
            batch_format="pyarrow",
            num_cpus=1,
            num_gpus=int(resource == "GPU"),
        )
        try:
            for row in dataset.iter_rows():
                yield pickle.loads(row["chunk"])
        except ray.exceptions.RayError as error:
            raise InputError(f"A Ray worker failed: {str(error).splitlines()[-1]}") from None


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self.detector = Detector(settings.load())

    def __call__(self, table: Any) -> Any:
        work = map(pickle.loads, table["chunk"].to_pylist())
        labelled = [pickle.dumps(self.detector.label_chunk(chunk)) for chunk in work]
        return table.from_pydict({"chunk": labelled})


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    with _private_instance() if address == LOCAL_RAY else nullcontext():
        import ray

        try:
            ray.init(
                address, logging_level=logging.ERROR, log_to_driver=False, include_dashboard=False
            )
        except (ConnectionError, ValueError) as error:
            raise InputError(f"Cannot reach Ray at {address}: {error}") from None
        try:
            import ray.data

            logging.getLogger("ray.data").setLevel(logging.ERROR)
            context = ray.data.DataContext.get_current()
            context.execution_options.preserve_order = True
            context.enable_progress_bars = False
            yield ray
        finally:
            ray.shutdown()


@contextmanager
def _private_instance() -> Iterator[None]:
    """Settings for a Ray that listens on loopback, for this run alone, and calls nobody."""
    from huggingface_hub.constants import HF_HOME

    with tempfile.TemporaryDirectory() as home:
        # Without this file, Ray asks the cloud metadata services where it runs, even when
        # usage statistics are off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        with _environment(
            HOME=home,
            USERPROFILE=home,
            HF_HOME=HF_HOME,  # the user's backbones and exports
            PYTHONUSERBASE=site.getuserbase(),
            RAY_USAGE_STATS_ENABLED="0",
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # loopback only, on Linux too
            RAY_AUTH_MODE="token",
            RAY_AUTH_TOKEN=secrets.token_hex(32),
        ):
            yield


@contextmanager
def _environment(**variables: str) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)
