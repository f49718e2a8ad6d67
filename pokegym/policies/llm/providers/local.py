"""A transformers model in this process, for text or for text and pictures."""

import io
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from pokegym.errors import SetupError, UsageError, needs_extra
from pokegym.images import encoded
from pokegym.policies.llm.provider import CUT, Answer, Provider, Request, Usage
from pokegym.wrappers.heads.replies import Call, InvalidReplyError
from pokegym.wrappers.heads.toolbox import signature
from pokegym.wrappers.text_lines import clip

_HOW_TO_CALL = (
    'To call a tool, write JSON: {"name": "press_buttons", "arguments": {"buttons": ["a"]}}'
)


class Local(Provider):
    """`hf:MODEL`: a name on the Hugging Face Hub, or a folder. It decodes greedily by default."""

    name = "hf"
    probabilities_from = "tokens"
    free = True
    max_workers = 1

    def check(self) -> None:
        _ = self._network

    def body(self, request: Request) -> dict[str, Any]:
        system, tools = request.system, list(request.tools)
        if tools and "tools" not in str(self._processor.chat_template):
            system = "\n".join([system, "Tools:", *map(signature, tools), _HOW_TO_CALL])
            tools = []
        texts: list[Any] = [system, request.text]
        if self._sees:
            texts = [[{"type": "text", "text": text}] for text in texts]
            texts[1][:0] = [{"type": "image"} for _ in request.pictures]
        switches, effort = {}, self.settings.effort
        if "enable_thinking" in str(self._processor.chat_template) and (request.letters or effort):
            switches["enable_thinking"] = not request.letters and effort != "none"
        prompt = self._processor.apply_chat_template(
            [{"role": "system", "content": texts[0]}, {"role": "user", "content": texts[1]}],
            tools=[{"type": "function", "function": tool} for tool in tools] or None,
            add_generation_prompt=True,
            tokenize=False,
            **switches,
        )
        if request.letters and not _opens_thought(prompt):  # or a preamble may come first
            prompt += "Answer:" if prompt[-1:].isspace() else " Answer:"
        return {
            "model": self.model,
            "prompt": prompt,
            "pictures": list(map(encoded, request.pictures)),
            "max_new_tokens": request.max_tokens,
            "temperature": self.settings.temperature or 0,
        }

    def answer(self, request: Request) -> Answer:
        network, prompt = self._network, self.body(request)["prompt"]
        import torch

        keywords: dict[str, Any] = {"add_special_tokens": False, "return_tensors": "pt"}
        if request.pictures:
            pictures = [Image.open(io.BytesIO(png)).convert("RGB") for png in request.pictures]
            keywords |= {"images": [pictures], **self.settings.processor}
        inputs = self._processor(text=[prompt], **keywords).to(network.device)
        length, temperature = inputs["input_ids"].shape[1], self.settings.temperature
        sampling = {"temperature": temperature} if temperature else {}
        with torch.inference_mode(), torch.random.fork_rng():
            torch.manual_seed(request.seed)
            output = network.generate(
                **inputs,
                max_new_tokens=request.max_tokens,
                do_sample=bool(temperature),
                output_logits=bool(request.letters),
                return_dict_in_generate=True,
                **sampling,
            )
        written = output.sequences[0, length:].tolist()
        text = self._tokenizer.decode(written, skip_special_tokens=True)
        ends = network.generation_config.eos_token_id
        ended = written[-1] in (ends if isinstance(ends, list) else [ends])
        letters = request.letters
        tokens = self._letter_probabilities(output.logits[0][0], letters) if letters else None
        said = Answer(f"<think>{text}" if _opens_thought(prompt) else text)
        return replace(
            said if request.letters else self._parse(written, prompt, request) or said,
            tokens=tokens,
            fault="" if ended else CUT,
            usage=Usage(length, len(written)),
            model=self._version,
            raw={"text": text, "tokens": tokens},
        )

    def close(self) -> None:
        vars(self).pop("_network", None)

    def _parse(self, written: list[int], prompt: str, request: Request) -> Answer | None:
        """Returns a reply's parts, if transformers knows the model's format and it is followed."""
        from transformers.cli.serving.utils import get_response_template

        if (template := get_response_template(self._processor, self._config)) is None:
            return None
        tools = [{"type": "function", "function": tool} for tool in request.tools] or None
        try:
            parts = self._tokenizer.parse_response(written, template, prefix=prompt, tools=tools)
            calls = tuple(map(Call.of, parts.get("tool_calls") or ()))
        except (ValueError, LookupError, TypeError, InvalidReplyError):
            return None
        reasoning = parts.get("reasoning_content") or parts.get("thinking") or ""
        return Answer(parts.get("content") or "", calls=calls, reasoning=reasoning)

    def _letter_probabilities(self, logits: Any, letters: tuple[str, ...]) -> dict[str, float]:
        chances, tokens = logits.float().softmax(-1), {}
        for spelling in (space + letter for letter in letters for space in ("", " ")):
            ids = self._tokenizer.encode(spelling, add_special_tokens=False)
            if len(ids) == 1:
                tokens[ids[0]] = spelling  # by id, for some tokenizers spell both alike
        return {spelling: float(chances[token]) for token, spelling in tokens.items()}

    @property
    def _sees(self) -> bool:
        return hasattr(self._config, "vision_config")

    @property
    def _tokenizer(self) -> Any:
        return getattr(self._processor, "tokenizer", self._processor)

    @cached_property
    def _version(self) -> str:
        """The name, with the Hub's revision where it is from there."""
        from huggingface_hub import try_to_load_from_cache

        path = not Path(self.model).is_dir() and try_to_load_from_cache(self.model, "config.json")
        return f"{self.model}@{Path(path).parent.name}" if isinstance(path, str) else self.model

    @cached_property
    def _config(self) -> Any:
        return self._load("AutoConfig")

    @cached_property
    def _processor(self) -> Any:
        if self.settings.show != "text" and not self._sees:
            raise UsageError(f"{self.model} takes no pictures. Use --show text.")
        processor = self._load("AutoProcessor" if self._sees else "AutoTokenizer")
        if not processor.chat_template:
            raise UsageError(f"{self.model} has no chat template. Use an instruction-tuned model.")
        return processor

    @cached_property
    def _network(self) -> Any:
        _ = self._processor  # it fails sooner
        with needs_extra("local"):
            import torch
        device = self.settings.device or ("cuda" if torch.cuda.is_available() else "cpu")
        dtype = self.settings.dtype or ("float32" if device == "cpu" else "auto")
        keywords = {"device_map": device, "dtype": dtype}
        if self.settings.quantize:
            keywords["quantization_config"] = _transformers().BitsAndBytesConfig(
                load_in_4bit=True,
                bnb_4bit_quant_type=self.settings.quantize,
                bnb_4bit_use_double_quant=True,
                bnb_4bit_compute_dtype="bfloat16" if dtype == "auto" else dtype,
            )
        kind = "AutoModelForImageTextToText" if self._sees else "AutoModelForCausalLM"
        return self._load(kind, **keywords)

    def _load(self, kind: str, **keywords: Any) -> Any:
        try:
            loader = getattr(_transformers(), kind)
            return loader.from_pretrained(self.model, trust_remote_code=False, **keywords)
        except (OSError, ValueError, ImportError, RuntimeError, AssertionError) as error:
            raise SetupError(f"Cannot load {self.model}: {clip(str(error), 300)}") from None


def _opens_thought(prompt: str) -> bool:
    return prompt.rstrip().endswith("<think>")


def _transformers() -> Any:
    with needs_extra("local"):
        import transformers

    transformers.logging.disable_progress_bar()
    return transformers
