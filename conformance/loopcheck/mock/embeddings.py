"""The route /embeddings. A text's vector counts each of the scenario's topics in it."""

from typing import Any

from loopcheck.basics import Object, as_list
from loopcheck.protocols import delivery
from loopcheck.transcript import Transmission


def embed(request: Object, wishes: Object, embedded: list[Any]) -> Transmission:
    """Adds the texts to `embedded`. The rows come last first, as nothing promises their order."""
    texts = as_list(request.get("input")) or [request.get("input")]
    if not (request.get("model") and all(isinstance(text, str) and text for text in texts)):
        return delivery.error(400, "Embeddings need a model, and texts as their input.", "input")
    embedded.append(texts)
    if len(embedded) in wishes.get("failing", []):
        return delivery.error(400, "The model is not loaded.")
    if len(texts) > (most := wishes.get("most", len(texts))):
        return delivery.error(400, f"The batch size should not be larger than {most}.", "input")
    vectors = [[*map(text.count, wishes.get("topics", [])), 0.125] for text in texts]
    rows = [{"object": "embedding", "index": n, "embedding": v} for n, v in enumerate(vectors)]
    usage = {"prompt_tokens": 0, "total_tokens": 0}
    return delivery.as_json(
        {"object": "list", "data": rows[::-1], "model": request["model"], "usage": usage}
    )
