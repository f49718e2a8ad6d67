"""Jev, which writes nothing and returns probabilities."""

from typing import Any

from pokegym.policies.llm.provider import Answer, Request, Usage
from pokegym.policies.llm.providers.remote import Remote, count, plain_call
from pokegym.wrappers.heads.choice import FAINT


class Jev(Remote):
    """`jev:MODEL`. The openai SDK only carries its requests."""

    name = "jev"
    key_variable = "TYPESAFE_API_KEY"
    default_url = "https://api.typesafe.ai"
    probabilities_from = "native"
    price = 0.042, 0.0
    max_workers = 1  # its free tier allows few calls at a time

    def check(self) -> None:
        _ = self._client  # no call is free, so a wrong key shows at the first turn

    def _body(self, request: Request) -> dict[str, Any]:
        questions = {
            question.name: {"type": "noul", "instructions": question.text}
            if question is FAINT
            else {
                "type": "choice",
                "instructions": f"{request.system} {question.text}",
                "criteria": dict(zip(question.ids, question.options.values(), strict=True)),
            }
            for question in request.questions
        }
        return {"model": self.model, "state": request.text, "questions": questions}

    def _post(self, client: Any, body: dict[str, Any]) -> Any:
        return plain_call(client.post, "/v1/systemone", body=body)

    def _read(self, raw: dict[str, Any], request: Request) -> Answer:
        probabilities = {}
        for question in request.questions:
            answer = raw["answers"].get(question.name) or {}
            if answer.get("noul") is not None:
                probabilities[question.name] = {"A": answer["noul"], "B": 1 - answer["noul"]}
            elif "probabilities" in answer:
                letters = dict(zip(question.ids, question.options, strict=True))
                chances = answer["probabilities"].items()
                probabilities[question.name] = {letters.get(key, key): p for key, p in chances}
        used = raw.get("usage")
        usage = Usage(count(used, "input_tokens"), count(used, "output_tokens")) if used else None
        return Answer(probabilities=probabilities, usage=usage)
