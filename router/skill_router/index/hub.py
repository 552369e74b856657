"""A model's files, from the Hugging Face hub or from its cache on this machine."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from skill_router.values.errors import RouterError


@dataclass(frozen=True, slots=True)
class PinnedModel:
    repository: str
    revision: str
    sizes: Mapping[str, int]  # of each file needed, in bytes, which tells a whole one from a part

    @property
    def name(self) -> str:
        return f"{self.repository}@{self.revision}"

    def files(self, download: bool) -> list[Path]:
        decline_telemetry()
        return [self._file(file, download) for file in self.sizes]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the tokenizer and the runtimes share no base class
            cause = f"the downloaded model is damaged: delete {self._folder()} to fetch it again"
            raise RouterError(cause) from error

    def _folder(self) -> Path:
        from huggingface_hub import constants

        # The hub's cache layout is documented; reading it directly saves importing the HTTP client.
        return Path(constants.HF_HUB_CACHE, f"models--{self.repository.replace('/', '--')}")

    def _file(self, file: str, download: bool) -> Path:
        path = self._folder() / "snapshots" / self.revision / file
        if path.is_file() and path.stat().st_size == self.sizes[file]:
            return path
        if not download:
            raise not_downloaded(self.repository)
        from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
        from huggingface_hub.errors import HfHubHTTPError

        with loading(self.repository):
            # With no network this fails at once, where the download would retry for half a minute.
            # Any answer from the server, even "busy", is left to the download and its retries.
            with suppress(HfHubHTTPError):
                url = hf_hub_url(self.repository, file, revision=self.revision)
                get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)
            again = path.exists()
            return Path(hf_hub_download(self.repository, file, revision=self.revision, force_download=again))


def decline_telemetry() -> None:
    """ONNX Runtime and the hub call home even for a model on disk, unless told not to before they load."""
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
        os.environ.setdefault(name, "1")


def not_downloaded(model: str) -> RouterError:
    return RouterError(f"the model {model} is not downloaded yet: run skill-router index")


@contextmanager
def loading(model: str) -> Iterator[None]:
    try:
        yield
    except RouterError:
        raise
    except Exception as error:  # the hub, its HTTP client and the runtimes share no base class
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        fix = "check its files" if os.path.isdir(model) else "check its name and the network"
        raise RouterError(f"cannot load the model {model} ({cause}): {fix}") from error
