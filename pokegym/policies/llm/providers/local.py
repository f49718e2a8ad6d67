"""A transformers model in this process, for text or for text and pictures."""

import io
import json
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from pokegym.errors import SetupError, StateError, UsageError, needs_extra
from pokegym.files import read_file
from pokegym.images import encoded
from pokegym.policies.llm.provider import CUT, Answer, Provider, Request, Usage
from pokegym.wrappers.heads.replies import Call, InvalidReplyError
from pokegym.wrappers.heads.tool import signature
from pokegym.wrappers.text_lines import clip

_HOW_TO_CALL = (
    'To call a tool, write JSON: {"name": "press_buttons", "arguments": {"buttons": ["a"]}}'
)
_PREFILL, _UNPROMPTED_MASS = "Answer:", 0.5
_CACHED_PROMPTS = 1024
# Of `generate`'s keywords. Others can name code to run.
_SAMPLING = "top_p", "top_k", "min_p", "typical_p", "repetition_penalty", "no_repeat_ngram_size"


class Completion(NamedTuple):
    """An answer, and the ids of the prompt, of what was written, and of each letter's spellings."""

    answer: Answer
    prompt: list[int]
    written: list[int]
    letters: dict[str, int]


class Local(Provider):
    """`hf:MODEL`: a name on the Hugging Face Hub, or a folder. It decodes greedily by default."""

    name = "hf"
    probabilities_from = "tokens"
    free = True
    max_workers = 1
    adapter: Path | None = None  # a folder with LoRA weights

    def check(self) -> None:
        if unknown := [name for name in self.settings.extra_body if name not in _SAMPLING]:
            raise UsageError.unknown("key of extra_body for hf", unknown[0], _SAMPLING)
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
            prompt += _PREFILL if prompt[-1:].isspace() else f" {_PREFILL}"
        return {
            "model": self.model,
            "prompt": prompt,
            "pictures": list(map(encoded, request.pictures)),
            "max_new_tokens": request.max_tokens,
            "temperature": self.settings.temperature or 0,
        }

    def answer(self, request: Request) -> Answer:
        return self.complete(request).answer

    def complete(self, request: Request) -> Completion:
        """Returns an answer with its tokens, for training."""
        _ = self._network  # it names a missing extra
        prompt = self.body(request)["prompt"]
        import torch

        with torch.inference_mode(), torch.random.fork_rng():
            torch.manual_seed(request.seed)
            if prompt.endswith(_PREFILL) and request.letters:
                found: Completion = self._cached_weigh(prompt, request.pictures, request.letters)
            else:
                found = self._write(prompt, request)
        usage = Usage(len(found.prompt), max(len(found.written), 1))
        return found._replace(answer=replace(found.answer, usage=usage, model=self._version))

    def parts(self) -> tuple[Any, Any]:
        """Returns the network and the tokenizer."""
        return self._network, self._tokenizer

    def use(self, network: Any) -> None:
        """Answers with a network that is being trained."""
        vars(self)["_network"] = network
        self._cached_weigh.cache_clear()

    def _inputs(self, prompt: str, pictures: tuple[bytes, ...]) -> Any:
        keywords: dict[str, Any] = {"add_special_tokens": False, "return_tensors": "pt"}
        if pictures:
            images = [Image.open(io.BytesIO(png)).convert("RGB") for png in pictures]
            keywords |= {"images": [images], **self.settings.processor}
        return self._processor(text=[prompt], **keywords).to(self._network.device)

    @cached_property
    def _cached_weigh(self) -> Any:
        """Nothing is drawn for a letter's probabilities, and short prompts come again often."""
        return lru_cache(_CACHED_PROMPTS)(self._weigh)

    def _weigh(
        self, prompt: str, pictures: tuple[bytes, ...], letters: tuple[str, ...]
    ) -> Completion:
        """Reads the letters after the prefill, unless the model begins with one unprompted.

        A model that was tuned on bare letters does, and is so asked as it was trained.
        """
        whole, bare = (
            len(self._tokenizer.encode(text, add_special_tokens=False))
            for text in (prompt, prompt.removesuffix(_PREFILL).rstrip(" "))
        )
        inputs = self._inputs(prompt, pictures)
        logits = self._network(**inputs, logits_to_keep=whole - bare + 1).logits[0].float()
        ids, read = self._letter_ids(letters), inputs["input_ids"][0].tolist()
        first, last = logits[bare - whole - 1].softmax(-1), logits[-1].softmax(-1)
        if first[list(ids.values())].sum() > _UNPROMPTED_MASS:
            last, read = first, read[: bare - whole]
        tokens = {spelling: float(last[token]) for spelling, token in ids.items()}
        text = self._tokenizer.decode([int(last.argmax())], skip_special_tokens=True)
        return Completion(
            Answer(text, tokens=tokens, raw={"text": text, "tokens": tokens}), read, [], ids
        )

    def _write(self, prompt: str, request: Request) -> Completion:
        inputs = self._inputs(prompt, request.pictures)
        network, temperature = self._network, self.settings.temperature
        sampling = ({"temperature": temperature} if temperature else {}) | self.settings.extra_body
        read = inputs["input_ids"][0].tolist()
        output = network.generate(
            **inputs, max_new_tokens=request.max_tokens, do_sample=bool(temperature), **sampling
        )
        written = output[0, len(read) :].tolist()
        text = self._tokenizer.decode(written, skip_special_tokens=True)
        ends = network.generation_config.eos_token_id
        ended = written[-1] in (ends if isinstance(ends, list) else [ends])
        said = Answer(f"<think>{text}" if _opens_thought(prompt) else text)
        said = said if request.letters else self._parse(written, prompt, request) or said
        tokens: Any = {} if request.letters else None  # it is thinking, so no letter has any
        answer = replace(said, tokens=tokens, fault="" if ended else CUT, raw={"text": text})
        return Completion(answer, read, written, {})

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

    def _letter_ids(self, letters: tuple[str, ...]) -> dict[str, int]:
        spellings = {}  # by id, for some tokenizers spell both alike
        for spelling in (space + letter for letter in letters for space in ("", " ")):
            if len(ids := self._tokenizer.encode(spelling, add_special_tokens=False)) == 1:
                spellings[ids[0]] = spelling
        return {spelling: token for token, spelling in spellings.items()}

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
        network = self._load(kind, **keywords)
        return network if self.adapter is None else _with_adapter(network, self.adapter)

    def _load(self, kind: str, **keywords: Any) -> Any:
        try:
            loader = getattr(_transformers(), kind)
            return loader.from_pretrained(self.model, trust_remote_code=False, **keywords)
        except (OSError, ValueError, ImportError, RuntimeError, AssertionError) as error:
            raise SetupError(f"Cannot load {self.model}: {clip(str(error), 300)}") from None


def _with_adapter(network: Any, folder: Path) -> Any:
    with needs_extra("finetune"):
        from peft import LoraConfig, get_peft_model, set_peft_model_state_dict
        from safetensors import SafetensorError
        from safetensors.torch import load_file

    # PEFT's own loader would fall back on a pickle, or on the Hub, and its config can name code.
    try:
        saved = json.loads(read_file(folder / "adapter_config.json", 1 << 20, StateError))
        lora = LoraConfig(**{key: saved[key] for key in ("r", "lora_alpha", "target_modules")})
        tuned = get_peft_model(network, lora)
        loaded = set_peft_model_state_dict(tuned, load_file(folder / "adapter_model.safetensors"))
        if loaded.unexpected_keys or any("lora_" in key for key in loaded.missing_keys):
            raise ValueError("it is of another model")
    except (OSError, ValueError, LookupError, TypeError, RuntimeError, SafetensorError) as error:
        raise StateError(f"{folder} is damaged: {clip(str(error), 200)}") from None
    return tuned.merge_and_unload().eval()


def _opens_thought(prompt: str) -> bool:
    return prompt.rstrip().endswith("<think>")


def _transformers() -> Any:
    with needs_extra("local"):
        import transformers

    transformers.logging.disable_progress_bar()
    return transformers
