"""From a choice of model to a loaded embedder."""

from aria_cli.errors import Remedy
from aria_cli.listener import Listener
from aria_cli.models import hub, runtime
from aria_cli.models.embedding import onnx, transformers
from aria_cli.models.embedding.embedder import Choice, Embedder, EmbeddingError


def is_at_hand(choice: Choice) -> bool:
    """Whether the model can be loaded without a download."""
    if choice.backend == "ollama":
        return True
    return (onnx.find if choice.backend == "onnx" else transformers.find)(choice.model) is not None


def discard_damaged(choice: Choice, *, afresh: bool = False) -> bool:
    """Delete the downloaded files of the model that are damaged, and tell whether any was."""
    if choice.backend == "ollama" or hub.is_folder(choice.model):
        return False
    if choice.backend == "onnx":
        files = list(onnx.find(choice.model) or ())
    else:
        files = list(filter(None, [transformers.find(choice.model)]))
    return bool(files) and hub.discard_damaged(files, afresh=afresh)


def begin(choice: Choice) -> None:
    """Start on the part of loading that another core can do."""
    if choice.backend == "onnx" and (files := onnx.find(choice.model)):
        runtime.begin(files[1])


def load(choice: Choice, url: str, listener: Listener) -> Embedder:
    """The model, downloaded first if need be. Raises `EmbeddingError` if it cannot be had."""
    if hub.is_folder(choice.model) and not is_at_hand(choice):
        raise EmbeddingError(f"There is no embedding model in {choice.model}.", "Check embedding.model.")
    try:
        if discard_damaged(choice):
            listener.notice(f"The embedding model {choice.model} is damaged, so aria downloads it again.")
        return _load(choice, url, listener)
    except OSError as error:
        cause = f"The embedding model {choice.model} cannot be read: {error.strerror}."
        raise EmbeddingError(cause, "Check the permissions of the Hugging Face cache.") from error
    except hub.DownloadError as error:
        remedy = error.remedy or Remedy.CHECK_EMBEDDER
        raise EmbeddingError(f"The embedding model {choice.model} {error.cause}", remedy) from error


def _load(choice: Choice, url: str, listener: Listener) -> Embedder:
    if choice.backend == "onnx":
        tokenizer, graph = onnx.find(choice.model) or onnx.download(choice.model, listener)
        return onnx.OnnxEmbedder(choice.model, tokenizer, graph)
    if choice.backend == "sentence-transformers":
        weights = transformers.find(choice.model) or transformers.download(choice.model, listener)
        return transformers.TransformersEmbedder(weights)
    from aria_cli.models.embedding.ollama import OllamaEmbedder

    return OllamaEmbedder(choice.model, url)
